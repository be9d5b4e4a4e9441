#include "readers/formats/formats.hpp"
#include "readers/io/data_files.hpp"

#include <nifti2_io.h>

#include <algorithm>
#include <bit>
#include <cmath>

// nifti_clib only interprets the header. If it read the file itself, it would print its own errors,
// might open another file with a similar name, and would allocate whatever the header claims.

namespace demo::volume {
namespace {

/// Finds the other file of a .hdr/.img pair.
Path find_paired_file(const Path& path, const std::string& extension) {
    const std::string name = unpacked_name(path).stem().string() + extension;
    if (const auto found = SiblingFiles{path}.find(name)) return *found;
    refuse(path, "it is one of a .hdr/.img pair, and '" + name + "' is missing");
}

template <class Header>
void set_nifti_axes(Layout& layout, const Header& header, int intent) {
    const std::span dim{header.dim};
    if (dim[0] < 1 || dim[0] > 7)
        refuse(layout.header, "its header gives " + std::to_string(dim[0]) + " dimensions");
    if (intent >= 3000 && intent < 3100)
        refuse(layout.header, "it is a CIFTI file, which holds a matrix and not a volume");
    const bool rgb = intent == NIFTI_INTENT_RGB_VECTOR || intent == NIFTI_INTENT_RGBA_VECTOR;
    for (std::size_t axis = 1; axis <= static_cast<std::size_t>(dim[0]); ++axis) {
        // Some writers leave unused sizes at zero. The fifth axis holds a voxel's components.
        layout.axes.push_back({axis > 2 && dim[axis] == 0 ? 1 : dim[axis],
                               axis == 5 ? (rgb ? Role::colour : Role::component) : Role::space});
    }
    const std::string name = nifti_datatype_string(header.datatype);
    if (header.datatype == DT_RGB24 || header.datatype == DT_RGBA32) {
        layout.axes.insert(layout.axes.begin(),
                           {header.datatype == DT_RGB24 ? 3 : 4, Role::colour});
    } else if (const auto type = type_named(lower_case(name))) {
        layout.type = *type;
    } else {
        refuse_type(layout.header, std::to_string(header.datatype) + " (" + name + ")");
    }
    checked_size(layout.header, layout.axes);
}

glm::dmat3 columns(const nifti_dmat44& transform) {
    const auto& m = transform.m;
    return {{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}};
}

/// Version 0 is Analyze 7.5, the predecessor of NIfTI.
template <class Header>
Layout describe_version(Layout layout, const std::string& bytes, int version,
                        nifti_image* (*convert)(Header, const char*)) {
    Header header{};
    if (bytes.size() < sizeof header) refuse(layout.header, "truncated within its header");
    std::memcpy(&header, bytes.data(), sizeof header);
    const bool swapped = header.sizeof_hdr != static_cast<int>(sizeof header);
    if (swapped) swap_nifti_header(&header, version);
    layout.big_endian = swapped != (std::endian::native == std::endian::big);
    set_nifti_axes(layout, header, version > 0 ? header.intent_code : 0);
    if (const auto offset = static_cast<double>(header.vox_offset);
        !(offset >= 0.0 && offset <= 2e9)) {
        refuse(layout.header, "its header gives an impossible offset for the voxels");
    }
    layout.offset = static_cast<std::uint64_t>(header.vox_offset);
    if (version > 0 && NIFTI_ONEFILE(header)) {
        // The header is always followed by the four bytes of the extension flag.
        layout.offset = std::max<std::uint64_t>(*layout.offset, sizeof header + 4);
    } else {
        layout.files = {find_paired_file(layout.header, ".img")};
        layout.codec = Codec::raw;
    }
    // SPM keeps an Analyze file's scale factor and offset where NIfTI later put its own.
    if (std::isnormal(header.scl_slope)) {
        layout.slope = header.scl_slope;
        layout.intercept = std::isfinite(header.scl_inter) ? header.scl_inter : 0;
    }

    // nifti_clib objects to odd sizes, and replaces a negative spacing in the qform by 1.
    std::ranges::fill(header.dim, 1);
    header.dim[0] = 3;
    for (auto& length : std::span{header.pixdim}.subspan(1, 3)) {
        if (version > 0 && header.qform_code > 0) length = std::abs(length);
    }
    const std::unique_ptr<nifti_image, decltype(&nifti_image_free)> image{convert(header, nullptr),
                                                                          nifti_image_free};
    if (!image) throw std::bad_alloc{};
    // Where there is no qform, qto_xyz holds the plain spacing.
    const bool sform = image->sform_code > 0 && spans_volume(columns(image->sto_xyz));
    layout.steps = columns(sform ? image->sto_xyz : image->qto_xyz);
    layout.anatomical = sform || image->qform_code > 0;
    return layout;
}

}  // namespace

Layout describe_nifti(const Path& path) {
    const Path header = format_extension(path) == ".img" ? find_paired_file(path, ".hdr") : path;
    InputFile file = InputFile::unpacked(header);
    std::string bytes = file.read(sizeof(nifti_1_header));
    if (bytes.starts_with("ENVI") || bytes.starts_with("!INTERFILE"))
        refuse(header, "ENVI and Interfile files cannot be read; convert it to NIfTI");
    if (bytes.size() < sizeof(nifti_1_header)) {
        refuse(header, "truncated or not a NIfTI file: " + std::to_string(bytes.size()) +
                           " bytes are too few for the header");
    }
    nifti_set_debug_level(0);
    const int version = nifti_header_version(bytes.data(), bytes.size());
    const Layout layout{.header = header, .codec = file.codec()};
    if (version == 2) {
        bytes += file.read(sizeof(nifti_2_header) - bytes.size());
        return describe_version(layout, bytes, version, nifti_convert_n2hdr2nim);
    }
    if (version != 1 && (version != 0 || format_extension(header) != ".hdr"))
        refuse(header, "not a NIfTI file");
    return describe_version(layout, bytes, version, nifti_convert_n1hdr2nim);
}

}  // namespace demo::volume
