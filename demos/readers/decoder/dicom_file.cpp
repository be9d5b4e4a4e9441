#include "readers/decoder/dicom.hpp"

#include <gdcmImage.h>
#include <gdcmJPEG2000Codec.h>
#include <gdcmJPEGCodec.h>
#include <gdcmJPEGLSCodec.h>
#include <gdcmReader.h>
#include <gdcmSequenceOfFragments.h>
#include <gdcmSequenceOfItems.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace demo::volume {
namespace {

using gdcm::DataSet;
using gdcm::Tag;

const Tag pixel_data{0x7FE0, 0x0010};

/// Floats and doubles each have an element of their own.
Tag pixels_tag(const DataSet& data) {
    for (const Tag& tag : {Tag{0x7FE0, 0x0008}, Tag{0x7FE0, 0x0009}}) {
        if (data.FindDataElement(tag)) return tag;
    }
    return pixel_data;
}

/// GDCM allocates and clears whatever length an element claims, so this limits `operator new` while
/// it parses a file.
std::size_t largest_allocation = SIZE_MAX;

/// GDCM fills the missing part of a truncated file with zeros, so this watches what it reads.
class WatchedFile : public std::filebuf {
public:
    explicit WatchedFile(const Path& path) { open(path, std::ios::in | std::ios::binary); }

    bool truncated = false;

protected:
    std::streamsize xsgetn(char* bytes, std::streamsize count) override {
        const std::streamsize got = std::filebuf::xsgetn(bytes, count);
        // The end of a whole file is found by trying to read one more tag of four bytes.
        truncated = truncated || (got < count && count > 4);
        return got;
    }
};

std::string_view bytes_of(const gdcm::DataElement& element) {
    const gdcm::ByteValue* value = element.GetByteValue();
    return value == nullptr ? "" : std::string_view{value->GetPointer(), value->GetLength()};
}

std::string_view bytes_of(const DataSet& data, const Tag& tag) {
    return data.FindDataElement(tag) ? bytes_of(data.GetDataElement(tag)) : "";
}

std::vector<DataSet> items_of(const DataSet& data, const Tag& tag) {
    std::vector<DataSet> items;
    if (!data.FindDataElement(tag)) return items;
    const auto sequence = data.GetDataElement(tag).GetValueAsSQ();
    for (std::size_t item = 1; sequence && item <= sequence->GetNumberOfItems(); ++item) {
        items.push_back(sequence->GetItem(item).GetNestedDataSet());
    }
    return items;
}

/// The attributes of one frame. An enhanced file nests them in the frame's own functional groups
/// or in the shared ones, and any other file has them at its top level.
struct Attributes {
    const DataSet& file;
    std::vector<const DataSet*> groups;

    [[nodiscard]] std::string text(const Tag& tag, const Tag& group = {}) const {
        constexpr std::string_view padding{" \0", 2};
        for (const DataSet* holder : groups) {
            for (const DataSet& item : items_of(*holder, group)) {
                if (const auto value = trim(bytes_of(item, tag), padding); !value.empty())
                    return std::string{value};
            }
        }
        return std::string{trim(bytes_of(file, tag), padding)};
    }
    [[nodiscard]] std::vector<double> numbers(const Tag& tag, const Tag& group = {}) const {
        const std::string value = text(tag, group);
        const std::vector<double> parsed = to_numbers(split(value, "\\"));
        const bool finite =
            std::ranges::all_of(parsed, [](double part) { return std::isfinite(part); });
        if (!value.empty() && (parsed.empty() || !finite))
            throw std::runtime_error{excerpt(value) + " in its header is not a number"};
        return parsed;
    }
    [[nodiscard]] double number(const Tag& tag, double otherwise, const Tag& group = {}) const {
        const std::vector<double> values = numbers(tag, group);
        return values.empty() ? otherwise : values.front();
    }
    [[nodiscard]] std::uint16_t unsigned_short(const Tag& tag) const {
        std::uint16_t value = 0;
        bytes_of(file, tag).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }
};

/// If the data set is deflated as a whole, checks that it is complete and returns its length.
std::optional<std::uint64_t> inflated_length(const Path& path) {
    InputFile file{path};
    const std::string start = file.read(144);  // It ends with the length of the file's meta group.
    std::uint32_t length = 0;
    if (start.size() == 144) std::memcpy(&length, &start[140], sizeof length);
    if (length > 4096 || file.read(length).find("1.2.840.10008.1.2.1.99") == std::string::npos)
        return std::nullopt;
    file.decode(Codec::bare_deflate);
    return file.skip(UINT64_MAX);
}

/// Parses a file, with or without its pixels. gdcm::ImageReader is avoided, because it interprets
/// much that is not needed here, and aborts where it finds that odd.
gdcm::SmartPointer<gdcm::File> parse_dicom(const Path& path, bool with_pixels) {
    WatchedFile file{path};
    std::istream stream{&file};
    gdcm::Reader reader;
    reader.SetStream(stream);
    const std::optional<std::uint64_t> inflated = inflated_length(path);
    largest_allocation = inflated.value_or(std::filesystem::file_size(path)) + (1U << 20U);
    const bool parsed =
        with_pixels || inflated ? reader.Read() : reader.ReadUpToTag(pixel_data, {pixel_data});
    largest_allocation = SIZE_MAX;
    if (!parsed || (file.truncated && !inflated))
        refuse(path, "truncated, damaged, or in a transfer syntax that GDCM cannot read");
    return &reader.GetFile();
}

/// Whether compressed data is of the image's size. GDCM would allocate that size whatever the data
/// says, and leave the pixels that it lacks undefined.
bool fills_image(const gdcm::SequenceOfFragments& fragments, const gdcm::Image& image,
                 std::size_t bytes) {
    constexpr std::size_t best_rle_ratio = 64;
    gdcm::TransferSyntax syntax = image.GetTransferSyntax();
    gdcm::JPEGCodec jpeg;
    gdcm::JPEGLSCodec jpeg_ls;
    gdcm::JPEG2000Codec jpeg_2000;
    for (gdcm::ImageCodec* codec : std::array<gdcm::ImageCodec*, 3>{&jpeg, &jpeg_ls, &jpeg_2000}) {
        if (!codec->CanDecode(syntax)) continue;
        std::stringstream data;
        codec->SetPixelFormat(image.GetPixelFormat());
        return fragments.WriteBuffer(data) && codec->GetHeaderInfo(data, syntax) &&
               std::ranges::equal(std::span{codec->GetDimensions(), 2},
                                  std::span{image.GetDimensions(), 2});
    }
    return bytes <= fragments.ComputeByteLength() * best_rle_ratio;
}

/// A frame may be split into several fragments.
std::unique_ptr<char[]> decompress_frame(const gdcm::File& file, const Slice& slice,
                                         std::size_t frame, std::size_t frames) {
    const Attributes attributes{file.GetDataSet()};
    const gdcm::SequenceOfFragments& all =
        *attributes.file.GetDataElement(pixel_data).GetSequenceOfFragments();
    const gdcm::SmartPointer<gdcm::SequenceOfFragments> own = new gdcm::SequenceOfFragments;
    const bool split = all.GetNumberOfFragments() != frames;
    for (std::size_t index = split ? 0 : frame, begun = index;
         index < all.GetNumberOfFragments() && begun <= frame + 1; ++index) {
        const std::string_view bytes = bytes_of(all.GetFragment(index));
        if (!split || index == 0 ||
            (frames > 1 &&
             (bytes.starts_with("\xFF\xD8\xFF") || bytes.starts_with("\xFF\x4F\xFF\x51"))))
            ++begun;
        if (begun == frame + 1) own->AddFragment(all.GetFragment(index));
    }
    gdcm::Image image;
    image.SetNumberOfDimensions(2);
    image.SetColumns(static_cast<unsigned>(slice.width));
    image.SetRows(static_cast<unsigned>(slice.height));
    const auto format = [&](std::uint16_t element) {
        return attributes.unsigned_short({0x0028, element});
    };
    image.SetPixelFormat(gdcm::PixelFormat{format(0x0002), format(0x0100), format(0x0101),
                                           format(0x0102), format(0x0103)});
    using Colours = gdcm::PhotometricInterpretation;
    image.SetPhotometricInterpretation(
        slice.samples == 1 ? Colours::MONOCHROME2
                           : Colours::GetPIType(attributes.text({0x0028, 0x0004}).c_str()));
    image.SetTransferSyntax(file.GetHeader().GetDataSetTransferSyntax());
    image.GetDataElement().SetValue(*own);
    if (own->GetNumberOfFragments() > 0 && image.GetBufferLength() == slice.bytes() &&
        fills_image(*own, image, slice.bytes())) {
        auto pixels = std::make_unique_for_overwrite<char[]>(slice.bytes());
        if (image.GetBuffer(pixels.get()) && image.GetBufferLength() == slice.bytes())
            return pixels;
    }
    refuse(
        slice.file,
        "its pixels are damaged, not of the size that it promises, or in an unknown compression");
}

/// Returns one frame. The last file that was parsed is kept for its other frames.
Samples decode_frame(const Slice& slice, std::size_t frame, std::size_t frames) {
    static std::pair<Path, gdcm::SmartPointer<gdcm::File>> last;
    if (last.first != slice.file) last = {slice.file, parse_dicom(slice.file, true)};
    const DataSet& data = last.second->GetDataSet();
    const std::string_view plain = bytes_of(data, pixels_tag(data));
    std::unique_ptr<char[]> pixels;
    if (data.FindDataElement(pixel_data) &&
        data.GetDataElement(pixel_data).GetSequenceOfFragments() != nullptr) {
        pixels = decompress_frame(*last.second, slice, frame, frames);
    } else {
        if (plain.size() / frames < slice.bytes())
            refuse(slice.file, "truncated: it holds fewer pixels than it promises");
        pixels = std::make_unique_for_overwrite<char[]>(slice.bytes());
        plain.copy(pixels.get(), slice.bytes(), frame * slice.bytes());
    }
    // The bits above BitsStored may hold an overlay, or lack the sign.
    const int unused = (8 * static_cast<int>(stored_bytes(slice.type))) -
                       Attributes{data}.unsigned_short({0x0028, 0x0101});
    with_stored_type(slice.type, [&]<class Stored>(Stored) {
        if constexpr (std::is_integral_v<Stored>) {
            if (unused <= 0 || unused >= 8 * int{sizeof(Stored)}) return;
            for (Stored& value : std::span{reinterpret_cast<Stored*>(pixels.get()),
                                           slice.bytes() / sizeof(Stored)}) {
                value = static_cast<Stored>(static_cast<Stored>(value << unused) >> unused);
            }
        }
    });
    return pixels;
}

void read_geometry(const Attributes& attributes, std::size_t index, DicomFrame& frame) {
    const Tag pixel_measures{0x0028, 0x9110};
    std::vector<double> cosines = attributes.numbers({0x0020, 0x0037}, {0x0020, 0x9116});
    if (cosines.size() != 6) cosines = {1, 0, 0, 0, 1, 0};
    std::vector<double> spacing = attributes.numbers({0x0028, 0x0030}, pixel_measures);
    if (spacing.size() != 2) spacing = attributes.numbers({0x0018, 0x1164});  // At the detector.
    if (spacing.size() != 2) spacing = {1, 1};
    const glm::dvec3 row = glm::normalize(glm::dvec3{cosines[0], cosines[1], cosines[2]});
    const glm::dvec3 column = glm::normalize(glm::dvec3{cosines[3], cosines[4], cosines[5]});
    const glm::dvec3 normal = glm::normalize(glm::cross(row, column));
    if (!spans_volume({row, column, normal}))
        frame.problem = "its ImageOrientationPatient is not two directions";
    const double thickness = attributes.number({0x0018, 0x0050}, 1.0, pixel_measures);
    // PixelSpacing gives the distance between rows first.
    frame.steps = {row * spacing[1], column * spacing[0],
                   normal * attributes.number({0x0018, 0x0088}, thickness, pixel_measures)};

    const std::vector<double> origin = attributes.numbers({0x0020, 0x0032}, {0x0020, 0x9113});
    if (origin.size() == 3) frame.position = {origin[0], origin[1], origin[2]};
    const std::vector<double> dose_offsets = attributes.numbers({0x3004, 0x000C});
    if (frame.position && index < dose_offsets.size())
        *frame.position += normal * (dose_offsets[index] - dose_offsets[0]);
}

DicomFrame describe_frame(const Path& file, const Attributes& attributes, std::size_t index) {
    const int bits = attributes.unsigned_short({0x0028, 0x0100});
    const char* integer = attributes.unsigned_short({0x0028, 0x0103}) != 0 ? "int" : "uint";
    const std::string name =
        (pixels_tag(attributes.file) == pixel_data ? integer : "float") + std::to_string(bits);
    const Tag transformation{0x0028, 0x9145};
    DicomFrame frame{
        .slice = {.file = file,
                  .width = attributes.unsigned_short({0x0028, 0x0011}),
                  .height = attributes.unsigned_short({0x0028, 0x0010}),
                  .type = type_named(name).value_or(VoxelType::uint8),
                  .samples = std::max<std::size_t>(attributes.unsigned_short({0x0028, 0x0002}), 1),
                  .slope = attributes.number(
                      {0x3004, 0x000E}, attributes.number({0x0028, 0x1053}, 1.0, transformation)),
                  .intercept = attributes.number({0x0028, 0x1052}, 0.0, transformation)},
        .series_uid = attributes.text({0x0020, 0x000E}),
        .series_number = to_number<int>(attributes.text({0x0020, 0x0011})).value_or(0),
        .description = attributes.text({0x0008, 0x0060}) + " " + attributes.text({0x0008, 0x103E}),
        .identity = attributes.text({0x0008, 0x0018}) + "/" + std::to_string(index),
        .instance = attributes.number({0x0020, 0x0013}, 0.0),
        .index = index};
    if (frame.slice.slope == 0.0) frame.slice.slope = 1.0;
    read_geometry(attributes, index, frame);
    const std::string colours = attributes.text({0x0028, 0x0004});
    if (colours != "MONOCHROME2" && colours != "RGB" && !colours.empty())
        frame.notice = "its pixels are " + excerpt(colours) + ", and their stored values are shown";
    if (attributes.file.FindDataElement(Tag{0x0028, 0x3000}))
        frame.notice = "its modality lookup table is not applied";
    if (!type_named(name))
        frame.problem = "DICOM pixels of " + std::to_string(bits) + " bits cannot be read";
    if (attributes.text({0x0008, 0x0008}).find("MOSAIC") != std::string::npos)
        frame.problem = "Siemens mosaics cannot be read; convert the series to NIfTI";
    return frame;
}

}  // namespace

std::vector<DicomFrame> read_dicom_frames(const Path& file) {
    send(Message::Kind::file, file.native());
    const gdcm::SmartPointer<gdcm::File> parsed = parse_dicom(file, false);
    const DataSet& data = parsed->GetDataSet();
    const Attributes whole{data};
    if (whole.unsigned_short({0x0028, 0x0010}) == 0) {
        gdcm::MediaStorage kind;
        if (kind.SetFromFile(*parsed) && gdcm::MediaStorage::IsImage(kind))
            refuse(file, "its DICOM header is truncated or incomplete");
        return {};
    }
    const std::vector<DataSet> shared = items_of(data, {0x5200, 0x9229});
    const std::vector<DataSet> own = items_of(data, {0x5200, 0x9230});
    const double claimed = std::max(whole.number({0x0028, 0x0008}, 1.0), 1.0);
    // Even a compressed frame takes several bytes.
    if (claimed >
        static_cast<double>(std::min<std::uintmax_t>(std::filesystem::file_size(file), 1 << 20)))
        refuse(file, "it claims an impossible number of frames");
    const auto count = static_cast<std::size_t>(claimed);
    const gdcm::TransferSyntax& syntax = parsed->GetHeader().GetDataSetTransferSyntax();

    std::vector<DicomFrame> frames;
    for (std::size_t index = 0; index < count; ++index) {
        Attributes attributes{data};
        if (index < own.size()) attributes.groups.push_back(&own[index]);
        if (!shared.empty()) attributes.groups.push_back(shared.data());
        DicomFrame frame = describe_frame(file, attributes, index);
        // Otherwise the file's one position is that of its first frame only.
        if (count > 1 && own.empty() && !data.FindDataElement(Tag{0x3004, 0x000C}))
            frame.position.reset();
        frame.alone = count > 1 && !frame.position;
        frame.slice.planar =
            !syntax.IsEncapsulated() && whole.unsigned_short({0x0028, 0x0006}) == 1;
        const std::size_t width = stored_bytes(frame.slice.type);
        // GDCM scrambles the bytes of the first two.
        if ((syntax == gdcm::TransferSyntax::RLELossless && width > 1 && frame.slice.samples > 1) ||
            (syntax == gdcm::TransferSyntax::ExplicitVRBigEndian && width > 2) ||
            (!syntax.IsEncapsulated() && whole.text({0x0028, 0x0004}).ends_with("422"))) {
            frame.problem = "this kind of pixel cannot be read in its transfer syntax";
        }
        frame.slice.decode = [slice = frame.slice, index, count] {
            return decode_frame(slice, index, count);
        };
        frames.push_back(std::move(frame));
    }
    return frames;
}

}  // namespace demo::volume

#ifndef __SANITIZE_ADDRESS__  // AddressSanitizer has its own.
// Inlined, these would look to g++ like a mismatch between new and free.
[[gnu::noinline]] void* operator new(std::size_t size) {
    void* memory = size <= demo::volume::largest_allocation ? std::malloc(size) : nullptr;
    return memory != nullptr ? memory : throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
#endif
