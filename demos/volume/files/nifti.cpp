#include "volume/files/nifti.hpp"

#include "volume/files/input_file.hpp"

#include <nifti2_io.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <iostream>
#include <memory>
#include <new>
#include <string>

// nifti_clib interprets the header. It does not read the file, because it would print complaints
// of its own, open another file of a similar name, and allocate whatever the header claims.

namespace demo::volume {
namespace {

constexpr std::int64_t max_side = 65536;

using Description = std::unique_ptr<nifti_image, decltype(&nifti_image_free)>;
using HeaderBytes = std::array<char, sizeof(nifti_2_header)>;

VoxelType voxel_type(const InputFile& file, int datatype) {
    switch (datatype) {
        case DT_UINT8: return VoxelType::uint8;
        case DT_INT8: return VoxelType::int8;
        case DT_UINT16: return VoxelType::uint16;
        case DT_INT16: return VoxelType::int16;
        case DT_UINT32: return VoxelType::uint32;
        case DT_INT32: return VoxelType::int32;
        case DT_FLOAT32: return VoxelType::float32;
        case DT_FLOAT64: return VoxelType::float64;
        default:
            file.refuse("its voxels are of type " + std::to_string(datatype) + " (" +
                        nifti_datatype_string(datatype) +
                        "); only integers up to 32 bits, float and double can be shown");
    }
}

template <class Header>
void validate(const InputFile& file, const Header& header) {
    if (!NIFTI_ONEFILE(header)) {
        file.refuse("it is the header of a .hdr/.img pair; convert the pair to one .nii file");
    }
    const std::span dim{header.dim};
    if (dim[0] < 1 || dim[0] > 7) {
        file.refuse("its header gives " + std::to_string(dim[0]) + " dimensions");
    }
    for (const std::int64_t side : dim.subspan(1, static_cast<std::size_t>(dim[0]))) {
        if (side < 1 || side > max_side) {
            file.refuse("its header gives a side of " + std::to_string(side) +
                        " voxels, outside 1 to " + std::to_string(max_side));
        }
    }
    voxel_type(file, header.datatype);
    if (const auto offset = static_cast<double>(header.vox_offset);
        std::isnan(offset) || offset < 0.0 || offset > 2e9) {
        file.refuse("its header gives an impossible offset for the voxels");
    }
}

/// The voxel steps of the first transform that spans a volume: sform, qform, then bare spacing.
glm::dmat3 voxel_axes(const nifti_image& image) {
    const auto columns = [](const nifti_dmat44& transform) {
        const auto& m = transform.m;
        return glm::dmat3{
            {m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}};
    };
    const auto spans_volume = [](const glm::dmat3& axes) {
        const double longest =
            std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
        return std::abs(glm::determinant(axes / longest)) > 1e-9;
    };
    if (image.sform_code > 0 && spans_volume(columns(image.sto_xyz))) return columns(image.sto_xyz);
    if (spans_volume(columns(image.qto_xyz))) return columns(image.qto_xyz);
    return glm::dmat3{1.0};
}

template <class Header>
Scan read_scan(InputFile& file, const HeaderBytes& bytes, int version,
               nifti_image* (*convert)(Header, const char*)) {
    Header header{};
    std::memcpy(&header, bytes.data(), sizeof header);
    const bool swapped = header.sizeof_hdr != static_cast<int>(sizeof header);
    if (swapped) swap_nifti_header(&header, version);
    validate(file, header);

    // Axes beyond the third only count volumes, and the unused ones may hold anything.
    const std::span dim{header.dim};
    const auto used = static_cast<std::size_t>(dim[0]);
    std::ranges::fill(dim.subspan(used + 1), 1);
    const bool series = std::ranges::any_of(dim.subspan(4), [](auto side) { return side > 1; });
    std::ranges::fill(dim.subspan(4), 1);

    const Description image{convert(header, nullptr), nifti_image_free};
    if (!image) throw std::bad_alloc{};
    Scan scan{
        .size = {static_cast<int>(dim[1]), static_cast<int>(dim[2]), static_cast<int>(dim[3])},
        .type = voxel_type(file, image->datatype),
        .axes = voxel_axes(*image)};
    if (image->scl_slope != 0.0) {
        scan.slope = image->scl_slope;
        scan.intercept = image->scl_inter;
    }
    // Four bytes that announce extensions always follow the header.
    const auto offset =
        std::max<std::uint64_t>(static_cast<std::uint64_t>(header.vox_offset), sizeof header + 4);
    const std::size_t count = voxel_count(scan.size);
    scan.bytes = file.read_voxels(offset, count * static_cast<std::size_t>(image->nbyper));
    if (swapped && image->swapsize > 1) {
        nifti_swap_Nbytes(static_cast<std::int64_t>(count), image->swapsize, scan.bytes.data());
    }
    if (series) std::cout << "The file holds a series of volumes: showing the first.\n";
    return scan;
}

}  // namespace

Scan read_nifti(const std::filesystem::path& path) {
    nifti_set_debug_level(0);
    InputFile file{path};
    HeaderBytes bytes{};
    const std::size_t length = file.read_some(std::as_writable_bytes(std::span{bytes}));
    if (length < sizeof(nifti_1_header)) {
        file.refuse("truncated or not a NIfTI file: " + std::to_string(length) +
                    " bytes are too few for the header");
    }
    switch (nifti_header_version(bytes.data(), bytes.size())) {
        case 1: return read_scan(file, bytes, 1, nifti_convert_n1hdr2nim);
        case 2: return read_scan(file, bytes, 2, nifti_convert_n2hdr2nim);
        default: file.refuse("not a NIfTI file (.nii or .nii.gz)");
    }
}

}  // namespace demo::volume
