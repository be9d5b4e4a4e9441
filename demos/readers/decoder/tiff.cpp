#include "readers/decoder/stack.hpp"

#include <tiffio.h>

#include <algorithm>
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

/// Widens packed samples of 1 to 15 bits, most significant bit first, to one or two bytes each.
void widen_samples(const char* from, unsigned bits, std::span<char> to) {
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
    const std::size_t planes = slice.planar ? slice.samples : 1;
    const std::size_t pixel_bytes = stored_bytes(slice.type) * slice.samples / planes;
    const unsigned bits = tag(tiff, TIFFTAG_BITSPERSAMPLE);
    if (row_bytes * 8 < across * bits * (slice.samples / planes))
        refuse(slice.file, "subsampled colour cannot be read");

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
                           "the TIFF data is truncated or damaged, or its compression is not "
                           "supported");
                }
                const std::size_t count = std::min(across, width - x) * pixel_bytes;
                for (std::size_t row = 0; row < std::min(down, height - y); ++row) {
                    const char* from = &block[row * row_bytes];
                    char* to =
                        &page[((plane * slice.pixels()) + ((y + row) * width) + x) * pixel_bytes];
                    if (bits % 8 == 0) {
                        std::memcpy(to, from, count);
                    } else {
                        widen_samples(from, bits, {to, count});
                    }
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

/// How ImageJ, OME or tifffile arranged the pages, from the first page's description.
struct Arrangement {
    std::string order = "CZT";  ///< The fastest axis comes first.
    std::int64_t channels = 1;
    std::int64_t depth = 0;  ///< Zero if every page is a slice.
    std::int64_t frames = 1;
    bool is_ome = false;
    glm::dmat3 axes = from_lps;
};

Arrangement read_arrangement(const Tiff& tiff) {
    const char* description = tag<const char*>(tiff, TIFFTAG_IMAGEDESCRIPTION);
    const std::string text = description == nullptr ? "" : description;
    const auto field = [&](const std::string& before) {
        const auto groups = search(text, "(^|[[:space:]])" + before + "[\"']?([-+.0-9A-Za-z]+)");
        return groups.empty() ? "" : groups[2];
    };
    const auto count = [&](const std::string& before) {
        return std::max(to_number<int>(field(before)).value_or(1), 1);
    };
    const auto length = [&](const std::string& before) {
        return to_number<double>(field(before)).value_or(1.0);
    };
    const int samples = tag(tiff, TIFFTAG_SAMPLESPERPIXEL);
    Arrangement found;
    glm::dvec3 spacing{1.0};
    if (text.starts_with("ImageJ=")) {
        found = {"CZT", count("channels="), count("slices="), count("frames=")};
        if (found.channels * found.depth * found.frames == 1) found.depth = count("images=");
        const auto pixel = [&](std::uint32_t number) {
            return tag<float>(tiff, number) > 0 ? 1.0 / tag<float>(tiff, number) : 1.0;
        };
        if (!field("unit=").empty() || !field("spacing=").empty())
            spacing = {pixel(TIFFTAG_XRESOLUTION), pixel(TIFFTAG_YRESOLUTION), length("spacing=")};
    } else if (const std::string order = field("DimensionOrder="); order.size() == 5) {
        found = {order.substr(2), std::max(count("SizeC=") / samples, 1), count("SizeZ="),
                 count("SizeT="), true};
        spacing = {length("PhysicalSizeX="), length("PhysicalSizeY="), length("PhysicalSizeZ=")};
    } else if (const auto shape =
                   search(text, "\"shape\": \\[(([0-9]+, )+)([0-9]{1,7}), [0-9]+, [0-9]+]");
               !shape.empty() && samples == 1) {
        found = {"ZCT", 1, std::max(*to_number<int>(shape[3]), 1)};
    }
    for (int axis = 0; axis < 3; ++axis) found.axes[axis] *= spacing[axis];
    return found;
}

}  // namespace

Slice tiff_slice(const Path& file, glm::dmat3& axes) {
    send(Message::Kind::file, file.native());
    const Tiff tiff = open_tiff(file);
    const Arrangement arranged = read_arrangement(tiff);
    const std::vector<Slice> pages = list_pages(file, tiff);
    if (pages.size() != 1) refuse(file, "it has several pages; give this file, not its folder");
    if (arranged.is_ome && arranged.channels * arranged.frames > 1)
        refuse(file, "OME-TIFF channels or frames in separate files cannot be read");
    if (axes == from_lps) axes = arranged.axes;
    return pages.front();
}

Stack read_tiff(const Path& file, Request& request) {
    send(Message::Kind::file, file.native());
    const Tiff tiff = open_tiff(file);
    Arrangement arranged = read_arrangement(tiff);
    const std::vector<Slice> pages = list_pages(file, tiff);
    auto& [order, channels, depth, frames, is_ome, axes] = arranged;
    if (depth == 0 || pages.empty()) return {pages, axes};

    if (std::ssize(pages) / channels / depth < frames) {
        refuse(file, "its description promises more pages than the " +
                         std::to_string(pages.size()) +
                         " that it lists; it is truncated, one of several OME files, or an ImageJ "
                         "stack over 4 GiB");
    }
    // Writers often label the slices of a plain stack as frames, and some as channels.
    if (depth == 1 && (frames > 1 || (channels > 4 && !request.channel))) {
        std::swap(order.at(order.find('Z')), order.at(order.find(frames > 1 ? 'T' : 'C')));
        std::swap(depth, frames > 1 ? frames : channels);
    }
    const auto stride = [&](char axis) {
        const auto before = [&](char other, std::int64_t size) {
            return arranged.order.find(other) < arranged.order.find(axis) ? size : 1;
        };
        return static_cast<std::size_t>(before('C', arranged.channels) *
                                        before('Z', arranged.depth) * before('T', arranged.frames));
    };
    const std::size_t first =
        channels > 1
            ? stride('C') * choose_channel(file, channels, std::exchange(request.channel, {}))
            : 0;
    Stack stack{{}, axes};
    for (std::size_t z = 0; z < static_cast<std::size_t>(depth); ++z)
        stack.slices.push_back(pages.at(first + (z * stride('Z'))));
    notify_of_frames(pages.size() / static_cast<std::size_t>(channels * depth));
    return stack;
}

}  // namespace demo::volume
