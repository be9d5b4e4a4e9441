#include "readers/load.hpp"

#include "readers/formats/formats.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace demo::volume {
namespace {

using namespace std::string_view_literals;

struct Format {
    std::string_view name;
    std::string_view extensions;
    std::string_view magic;
    std::size_t magic_offset = 0;
    Layout (*describe)(const Path&) = nullptr;
};

constexpr auto readable_formats = std::to_array<Format>({
    {"NIfTI", ".nii .hdr .img", "n+1", 344, describe_nifti},
    {"NIfTI", "", "n+2", 4, describe_nifti},
    {"NRRD", ".nrrd .nhdr", "NRRD000", 0, describe_nrrd},
    {"MetaImage", ".mha .mhd", "", 0, describe_metaimage},
    {"MRC", ".mrc .mrcs .ccp4", "MAP ", 208, describe_mrc},
    {"VTK", ".vtk", "# vtk ", 0, describe_vtk},
    {"NumPy", ".npy", "\x93NUMPY", 0, describe_numpy},
    // The decoder program reads the formats that have no function here.
    {"DICOM", ".dcm .dicom .ima", "DICM", 128},
    {"TIFF", ".tif .tiff .btf", "II*\0"sv},
    {"TIFF", "", "MM\0*"sv},
    {"TIFF", "", "II+\0"sv},
    {"MINC", ".mnc", "CDF\1"},
});

constexpr auto other_formats = std::to_array<Format>({
    {"AFNI", ".head .brik"},
    {"Amira", ".am .amiramesh", "# AmiraMesh"},
    {"Bio-Rad PIC", ".pic"},
    {"DDS or KTX", ".dds .ktx .ktx2"},
    {"DeltaVision", ".dv .r3d"},
    {"DigitalMicrograph", ".dm3 .dm4"},
    {"ECAT", ".v", "MATRIX7"},
    {"FITS", ".fits .fit", "SIMPLE  ="},
    {"FreeSurfer MGH", ".mgh .mgz"},
    {"Gaussian cube or OpenDX", ".cube .dx"},
    {"GIFTI", ".gii"},
    {"GIPL", ".gipl", "\xEF\xFF\xE9\xB0", 252},
    {"HDF5 or netCDF", ".h5 .hdf5 .hdf .ims .nc .vtkhdf .xdmf .xmf", "\x89HDF"},
    {"Leica LIF or Nikon ND2", ".lif .nd2"},
    {"MATLAB", ".mat", "MATLAB "},
    {"MRtrix", ".mif .mih", "mrtrix image"},
    {"Olympus", ".oib .oif .oir .vsi"},
    {"OpenVDB", ".vdb .nvdb"},
    {"Philips PAR/REC", ".par .rec"},
    {"PVM", ".pvm", "DDS v3"},
    {"Scanco", ".aim .isq", "CTDATA-HEADER"},
    {"Varian FDF", ".fdf", "#!/usr/local/fdf"},
    {"VGStudio", ".vgi .vgl"},
    {"VTK XML", ".vti .vtr .vts .vtu .vtp .vtm .pvti .pvd", "<VTKFile"},
    {"Zeiss CZI or LSM", ".czi .lsm", "ZISRAW"},
    {"archive", ".zip .npz .tar .tgz .7z .xz .zst", "PK\3\4"},
    {"mesh or track", ".stl .obj .ply .trk .tck"},
    {"picture", ".jpg .jpeg .jp2 .bmp .gif .tga .webp .pgm .ppm .exr", "\xFF\xD8\xFF"},
});

/// Returns the format that has this extension or whose magic is in `start`, or null.
const Format* find_format(std::span<const Format> formats, std::string_view extension,
                          std::string_view start = {}) {
    const auto found = std::ranges::find_if(formats, [&](const Format& format) {
        const auto there = start.substr(std::min(start.size(), format.magic_offset));
        return std::ranges::count(split(format.extensions), extension) > 0 ||
               (!format.magic.empty() && there.starts_with(format.magic));
    });
    return found == formats.end() ? nullptr : &*found;
}

/// Returns the file's format, or null if it is raw.
const Format* identify(const Path& path, const LoadOptions& options) {
    const std::string extension = format_extension(path);
    const Format* named = find_format(readable_formats, extension);
    const bool ambiguous = named == nullptr || extension == ".img";
    if (extension == ".raw" || (options.is_raw() && ambiguous)) return nullptr;
    if (!ambiguous) return named;
    if (extension == ".png") refuse(path, "it is one picture; give the folder of the slices");
    if (named != nullptr) return is_dicom(path) ? find_format(readable_formats, ".dcm") : named;

    const std::string start = InputFile::unpacked(path).read(1024);
    const Format* other = find_format(other_formats, extension);
    const Format* found =
        find_format(readable_formats, "", start.substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (found != nullptr && (other == nullptr || found->describe != nullptr)) return found;
    if (lower_case(start).find("ndims") != std::string::npos)
        return find_format(readable_formats, ".mha");
    if (layout_in_name(path).size && (other == nullptr || layout_in_name(path).type))
        return nullptr;
    if (other == nullptr) other = find_format(other_formats, "", start);
    if (other != nullptr) {
        refuse(path, std::string{other->name} + " files cannot be read; " +
                         (other->name == "archive" ? "unpack it first"
                                                   : "convert it to NIfTI, NRRD or a TIFF stack"));
    }
    if (is_dicom(path)) return find_format(readable_formats, ".dcm");
    refuse(path, "its format is unknown; if it has no header, give --dims and --type");
}

Scan read_any(const Path& path, const LoadOptions& options, const Progress& progress) {
    const bool folder = std::filesystem::is_directory(path);
    const Format* format = folder ? nullptr : identify(path, options);
    if (options.is_raw() && (folder || format != nullptr)) {
        refuse(path, "it describes itself; --dims, --type and --big-endian are for raw files");
    }
    if (folder) return run_decoder(path, "folder", options, progress);
    if (options.series && (format == nullptr || format->name != "DICOM")) {
        refuse(path, "--series is for DICOM files");
    }
    if (format == nullptr) return read_voxels(describe_raw(path, options), options, progress);
    if (format->describe != nullptr) return read_voxels(format->describe(path), options, progress);
    if (InputFile{path}.detect_packing() != Codec::raw) {
        refuse(path, "it is a packed " + std::string{format->name} + " file; unpack it first");
    }
    return run_decoder(path, std::string{format->name}, options, progress);
}

/// Applies the user's spacing, and replaces lengths and directions that cannot be used.
void repair_axes(Scan& scan, const std::optional<glm::dvec3>& spacing) {
    glm::dmat3 upright{1.0};
    for (int axis = 0; axis < 3; ++axis) {
        glm::dvec3& step = scan.axes[axis];
        if (!is_usable(step)) {
            step = upright[axis];
            scan.anatomical = false;
            if (!spacing)
                scan.notices.push_back(std::string{"the spacing along "} + "xyz"[axis] +
                                       " is unusable; taking 1");
        }
        if (spacing) step = glm::normalize(step) * (*spacing)[axis];
        upright[axis] *= glm::length(step);
    }
    if (spans_volume(scan.axes)) return;
    scan.axes = upright;
    scan.anatomical = false;
    scan.notices.emplace_back("the axes lie in one plane; ignoring their directions");
}

}  // namespace

Scan load(const Path& path, const LoadOptions& options, const Progress& progress) {
    try {
        Scan scan = read_any(path, options, progress ? progress : [](double) {});
        repair_axes(scan, options.spacing);
        scan.statistics = measure(scan.voxels());
        return scan;
    } catch (const std::bad_alloc&) {
        refuse(path, "its voxels do not fit in this machine's memory");
    } catch (const std::system_error& error) {
        refuse(path, error.code().message());
    }
}

}  // namespace demo::volume
