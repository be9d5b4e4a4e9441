#include "readers/formats/formats.hpp"
#include "readers/formats/orientation.hpp"
#include "readers/io/data_files.hpp"
#include "readers/io/layout.hpp"

#include <nifti2_io.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <new>
#include <string>

// nifti_clib only interprets the header. If it read the file itself, it would print its own errors,
// might open another file with a similar name, and would allocate whatever the header claims.

namespace demo::volume {
namespace {

using Description = std::unique_ptr<nifti_image, decltype(&nifti_image_free)>;

struct HeaderBytes {
    std::filesystem::path path;
    Encoding encoding = Encoding::raw;
    std::array<char, sizeof(nifti_2_header)> bytes{};
    std::size_t length = 0;
    int version = 0;  ///< 0 means Analyze 7.5, the predecessor of NIfTI.
};

VoxelType nifti_voxel_type(const std::filesystem::path& path, int datatype) {
    const std::string name = nifti_datatype_string(datatype);
    switch (datatype) {
        case DT_UINT8: return VoxelType::uint8;
        case DT_INT8: return VoxelType::int8;
        case DT_UINT16: return VoxelType::uint16;
        case DT_INT16: return VoxelType::int16;
        case DT_UINT32: return VoxelType::uint32;
        case DT_INT32: return VoxelType::int32;
        case DT_FLOAT32: return VoxelType::float32;
        case DT_FLOAT64: return VoxelType::float64;
        case DT_RGB24:
        case DT_RGBA32: refuse_colour(path, name);
        default: refuse_type(path, std::to_string(datatype) + " (" + name + ")");
    }
}

/// Finds the other file of a .hdr/.img pair.
std::filesystem::path find_paired_file(const std::filesystem::path& path,
                                       const std::string& extension) {
    const std::string name = without_gz(path).stem().string() + extension;
    SiblingFiles siblings{path};
    if (const auto plain = siblings.find(name)) return *plain;
    if (const auto packed = siblings.find(name + ".gz")) return *packed;
    refuse(path, "it is one of a .hdr/.img pair, and '" + name + "' is missing");
}

template <class Header>
Layout nifti_layout(const HeaderBytes& source, const Header& header) {
    const std::filesystem::path& path = source.path;
    const std::span dim{header.dim};
    if (dim[0] < 1 || dim[0] > 7) {
        refuse(path, "its header gives " + std::to_string(dim[0]) + " dimensions");
    }
    if (source.version > 0 && (header.intent_code == NIFTI_INTENT_RGB_VECTOR ||
                               header.intent_code == NIFTI_INTENT_RGBA_VECTOR)) {
        refuse_colour(path, "RGB vectors");
    }
    if (const auto offset = static_cast<double>(header.vox_offset);
        std::isnan(offset) || offset < 0.0 || offset > 2e9) {
        refuse(path, "its header gives an impossible offset for the voxels");
    }
    const auto sides = dim.subspan(1, static_cast<std::size_t>(dim[0]));
    Layout layout{.header = path,
                  .sides = {sides.begin(), sides.end()},
                  .type = nifti_voxel_type(path, header.datatype),
                  .encoding = source.encoding,
                  .files = {path},
                  .offset = static_cast<std::uint64_t>(header.vox_offset)};
    checked_size(path, layout.sides);
    if (source.version > 0 && NIFTI_ONEFILE(header)) {
        // The header is always followed by the four bytes of the extension flag.
        layout.offset = std::max<std::uint64_t>(*layout.offset, sizeof header + 4);
    } else {
        InputFile data{find_paired_file(path, ".img")};
        layout.files = {data.path()};
        layout.encoding = encoding_of_bare_data(data, layout);
    }
    return layout;
}

/// Returns the voxel axes from the sform, unless it is absent or degenerate. The fallback is the
/// qform, and then the plain spacing.
glm::dmat3 nifti_axes(const nifti_image& image) {
    const auto columns = [](const nifti_dmat44& transform) {
        const auto& m = transform.m;
        return glm::dmat3{
            {m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}};
    };
    const bool sform = image.sform_code > 0 && spans_volume(columns(image.sto_xyz));
    return columns(sform ? image.sto_xyz : image.qto_xyz);
}

template <class Header>
Scan read_version(const HeaderBytes& source, nifti_image* (*convert)(Header, const char*),
                  const Progress& progress) {
    Header header{};
    if (source.length < sizeof header) refuse(source.path, "truncated within its header");
    std::memcpy(&header, source.bytes.data(), sizeof header);
    const bool swapped = header.sizeof_hdr != static_cast<int>(sizeof header);
    if (swapped) swap_nifti_header(&header, source.version);
    Layout layout = nifti_layout(source, header);
    layout.big_endian = swapped != (std::endian::native == std::endian::big);

    // Axes beyond the third only count frames, and the unused ones may hold anything.
    const std::span dim{header.dim};
    std::ranges::fill(dim.subspan(std::min<std::size_t>(layout.sides.size(), 3) + 1), 1);
    dim[0] = 3;
    const Description image{convert(header, nullptr), nifti_image_free};
    if (!image) throw std::bad_alloc{};

    Scan scan = read_voxels(layout, progress);
    orient(scan, nifti_axes(*image));
    if (image->scl_slope != 0.0) {
        scan.slope = image->scl_slope;
        scan.intercept = image->scl_inter;
    }
    return scan;
}

}  // namespace

Scan read_nifti(const std::filesystem::path& path, const Progress& progress) {
    InputFile file{format_extension(path) == ".img" ? find_paired_file(path, ".hdr") : path};
    HeaderBytes source{.path = file.path(), .encoding = gzip_or_raw(file)};
    source.length =
        make_decoder(file, source.encoding)->read(std::as_writable_bytes(std::span{source.bytes}));
    if (source.length < sizeof(nifti_1_header)) {
        refuse(source.path, "truncated or not a NIfTI file: " + std::to_string(source.length) +
                                " bytes are too few for the header");
    }
    nifti_set_debug_level(0);
    source.version = nifti_header_version(source.bytes.data(), source.bytes.size());
    if (source.version == 2) return read_version(source, nifti_convert_n2hdr2nim, progress);
    if (source.version == 1 || (source.version == 0 && format_extension(source.path) == ".hdr")) {
        return read_version(source, nifti_convert_n1hdr2nim, progress);
    }
    refuse(source.path, "not a NIfTI file");
}

}  // namespace demo::volume
