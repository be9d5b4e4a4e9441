#include "readers/decoder/tiff_description.hpp"

#include <tiffio.h>

#include <algorithm>
#include <map>
#include <utility>

namespace demo::volume {
namespace {

using Tiff = std::shared_ptr<TIFF>;

/// In `mode`, "m" keeps the file out of the address space, and "h" skips the first page.
Tiff open_tiff(const Path& file, const char* mode = "rm") {
    TIFF* tiff = TIFFOpen(file.c_str(), mode);
    if (tiff == nullptr) refuse(file, "truncated or not a TIFF file");
    return {tiff, TIFFClose};
}

/// Returns a tag's value or its default, and otherwise zero.
template <class Value = std::uint16_t>
Value tag(const Tiff& tiff, std::uint32_t number) {
    Value value{};
    TIFFGetFieldDefaulted(tiff.get(), number, &value);
    return value;
}

/// Packed samples of 1 to 15 bits, most significant bit first, widen to one or two bytes each.
void copy_samples(const char* from, unsigned bits, std::span<char> to) {
    if (bits % 8 == 0) {
        std::memcpy(to.data(), from, to.size());
        return;
    }
    for (std::size_t at = 0, bit = 0; at < to.size(); at += (bits + 7) / 8) {
        std::uint16_t value = 0;
        for (const std::size_t end = bit + bits; bit < end; ++bit) {
            value =
                static_cast<std::uint16_t>((2 * value) + ((from[bit / 8] >> (7 - (bit % 8))) & 1));
        }
        if (bits < 8) to[at] = static_cast<char>(value);
        if (bits > 8) std::memcpy(&to[at], &value, sizeof value);
    }
}

/// Throws if the file is too short for the page. Other compressions have no useful best ratio.
void check_length(const Slice& slice, int compression, unsigned bits) {
    static const std::map<int, std::uint64_t> ratios{
        {COMPRESSION_NONE, 1},
        {COMPRESSION_PACKBITS, 64},
        {COMPRESSION_ADOBE_DEFLATE, best_deflate_ratio},
        {COMPRESSION_LZW, 4096}};
    if (ratios.contains(compression) &&
        slice.pixels() / 8 * slice.samples * bits >
            std::filesystem::file_size(slice.file) * ratios.at(compression))
        refuse(slice.file, "truncated or sparse: it holds fewer pixels than it promises");
}

/// Decodes the page whose directory is at `offset`, from strips or from tiles.
Samples decode_page(const Slice& slice, std::uint64_t offset) {
    const Tiff tiff = open_tiff(slice.file, "rmh");
    if (TIFFSetSubDirectory(tiff.get(), offset) == 0)
        refuse(slice.file, "the TIFF data is truncated or damaged");
    if (tag(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG)
        TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    const bool tiled = TIFFIsTiled(tiff.get()) != 0;
    const auto width = static_cast<std::uint32_t>(slice.width);
    const auto height = static_cast<std::uint32_t>(slice.height);
    const std::uint32_t across = tiled ? tag<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width;
    const std::uint32_t down =
        tiled ? tag<std::uint32_t>(tiff, TIFFTAG_TILELENGTH)
              : std::min(tag<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP), height);
    const std::size_t row_bytes =
        tiled ? TIFFTileRowSize64(tiff.get()) : TIFFScanlineSize64(tiff.get());
    const auto planes = static_cast<std::uint16_t>(slice.planar ? slice.samples : 1);
    const std::size_t pixel_bytes = stored_bytes(slice.type) * slice.samples / planes;
    const unsigned bits = tag(tiff, TIFFTAG_BITSPERSAMPLE);
    if (row_bytes * 8 < slice.samples / planes * across * bits)
        refuse(slice.file, "subsampled colour cannot be read");
    check_length(slice, tag(tiff, TIFFTAG_COMPRESSION), bits);

    auto page = std::make_unique_for_overwrite<char[]>(slice.bytes());
    const auto block = std::make_unique_for_overwrite<char[]>(row_bytes * down);
    for (std::uint16_t plane = 0; plane < planes; ++plane) {
        for (std::uint32_t y = 0; y < height; y += down) {
            for (std::uint32_t x = 0; x < width; x += across) {
                if ((tiled
                         ? TIFFReadTile(tiff.get(), block.get(), x, y, 0, plane)
                         : TIFFReadEncodedStrip(tiff.get(), TIFFComputeStrip(tiff.get(), y, plane),
                                                block.get(), -1)) < 0) {
                    refuse(slice.file,
                           "the TIFF data is truncated, damaged, sparse, or in an unknown "
                           "compression");
                }
                const std::size_t count = std::min(across, width - x) * pixel_bytes;
                for (std::size_t row = 0; row < std::min(down, height - y); ++row) {
                    const std::size_t pixel = (plane * slice.pixels()) + ((y + row) * width) + x;
                    copy_samples(&block[row * row_bytes], bits,
                                 {&page[pixel * pixel_bytes], count});
                }
            }
        }
    }
    return page;
}

Slice describe_page(const Path& file, const Tiff& tiff) {
    const int bits = tag(tiff, TIFFTAG_BITSPERSAMPLE);
    const int format = tag(tiff, TIFFTAG_SAMPLEFORMAT);
    const std::string kind = format == SAMPLEFORMAT_INT      ? "int"
                             : format == SAMPLEFORMAT_IEEEFP ? "float"
                             : format > SAMPLEFORMAT_VOID    ? "complex"
                                                             : "uint";
    const auto type =
        type_named(kind + std::to_string(kind == "uint" && bits < 16 ? (bits + 7) / 8 * 8 : bits));
    if (!type) refuse_type(file, kind + std::to_string(bits));
    if (tag<std::uint32_t>(tiff, TIFFTAG_IMAGEDEPTH) > 1)
        refuse(file, "TIFF pages with a depth cannot be read");
    std::uint16_t extras = 0;
    const std::uint16_t* meanings = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &meanings);
    Slice slice{file,
                tag<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
                tag<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH),
                *type,
                tag(tiff, TIFFTAG_SAMPLESPERPIXEL),
                extras > 0 && meanings[extras - 1] != EXTRASAMPLE_UNSPECIFIED,
                tag(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
    slice.decode = [slice, offset = TIFFCurrentDirOffset(tiff.get())] {
        return decode_page(slice, offset);
    };
    return slice;
}

/// Returns every page except thumbnails and masks.
std::vector<Slice> list_pages(const Path& file, const Tiff& tiff) {
    std::vector<Slice> pages;
    for (bool last = false; !last;) {
        const bool thumbnail = (tag<std::uint32_t>(tiff, TIFFTAG_SUBFILETYPE) &
                                (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
        if (!thumbnail) pages.push_back(describe_page(file, tiff));
        last = TIFFLastDirectory(tiff.get()) != 0;
        if (!last && TIFFReadDirectory(tiff.get()) == 0)
            refuse(file, "the TIFF data is truncated or damaged");
    }
    return pages;
}

/// Returns the arrangement that the current page describes.
Arrangement read_arrangement(const Path& file, const Tiff& tiff) {
    send(Message::Kind::file, file.native());
    const char* description = tag<const char*>(tiff, TIFFTAG_IMAGEDESCRIPTION);
    const auto pixel = [&](std::uint32_t number) {
        return tag<float>(tiff, number) > 0 ? 1.0 / tag<float>(tiff, number) : 1.0;
    };
    return parse_tiff_description(description == nullptr ? "" : description,
                                  describe_page(file, tiff),
                                  {pixel(TIFFTAG_XRESOLUTION), pixel(TIFFTAG_YRESOLUTION)});
}

glm::dmat3 axial_steps(const glm::dvec3& spacing) {
    return {from_lps[0] * spacing.x, from_lps[1] * spacing.y, from_lps[2] * spacing.z};
}

/// Writers often label the slices of a plain stack as frames, and some as channels.
void choose_depth(std::vector<Axis>& axes, bool has_channel) {
    for (const Role role : {Role::space, Role::component, Role::frame, Role::colour}) {
        const auto axis = std::ranges::find(axes, role, &Axis::role);
        if (axis == axes.end()) continue;
        if (role != Role::colour || (axis->size > 4 && !has_channel)) axis->role = Role::space;
        return;
    }
}

}  // namespace

Slice tiff_slice(const Path& file, glm::dmat3& axes) {
    const Tiff tiff = open_tiff(file);
    const Arrangement arranged = read_arrangement(file, tiff);
    const std::vector<Slice> pages = list_pages(file, tiff);
    if (pages.size() != 1) refuse(file, "it has several pages; give this file, not its folder");
    if (arranged.is_ome && std::ranges::any_of(arranged.axes, [](const Axis& axis) {
            return axis.role != Role::space;
        })) {
        refuse(file, "OME-TIFF channels or frames in separate files cannot be read");
    }
    if (axes == from_lps) axes = axial_steps(arranged.spacing);
    return pages.front();
}

Stack read_tiff(const Path& file, Request& request) {
    const Tiff tiff = open_tiff(file);
    Arrangement arranged = read_arrangement(file, tiff);
    const std::vector<Slice> pages = list_pages(file, tiff);
    Stack stack{{}, axial_steps(arranged.spacing)};
    if (arranged.axes.empty()) return {pages, stack.axes};

    choose_depth(arranged.axes, request.channel.has_value());
    std::size_t first = 0;  // These count pages.
    std::size_t stride = 1;
    std::size_t depth = 1;
    std::size_t depth_stride = 0;
    std::size_t channels = 1;
    for (const auto [size, role] : arranged.axes) {
        const auto count = static_cast<std::size_t>(size);
        if (count > pages.size() / stride) {
            refuse(file, "its description promises more pages than the " +
                             std::to_string(pages.size()) +
                             " that it lists; it is truncated, one of several OME files, or an "
                             "ImageJ stack over 4 GiB");
        }
        if (role == Role::space) std::tie(depth, depth_stride) = std::pair{count, stride};
        if (role == Role::colour ||
            (role == Role::component && request.channel && pages.front().samples == 1)) {
            first += stride * choose_channel(file, size, std::exchange(request.channel, {}));
            channels *= count;
        }
        stride *= count;
    }
    for (std::size_t z = 0; z < depth; ++z)
        stack.slices.push_back(pages[first + (z * depth_stride)]);
    notify_of_frames(pages.size() / (channels * depth));
    return stack;
}

}  // namespace demo::volume
