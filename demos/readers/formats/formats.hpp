#pragma once

// Each of these functions reads one format's header, and leaves the voxels to `read_voxels`.

#include "readers/io/layout.hpp"

namespace demo::volume {

/// `path` may name a single file, or either file of a .hdr/.img pair.
Layout describe_nifti(const Path& path);
Layout describe_nrrd(const Path& path);
Layout describe_metaimage(const Path& path);
Layout describe_mrc(const Path& path);
Layout describe_vtk(const Path& path);
Layout describe_numpy(const Path& path);
Layout describe_raw(const Path& path, const LoadOptions& given);

/// Parses the size and the type from a name such as "skull_256x256x128_uint16.raw".
LoadOptions layout_in_name(const Path& path);

/// Reads a volume through the decoder program. `format` is "DICOM", "TIFF", "MINC" or "folder".
Scan run_decoder(const Path& path, const std::string& format, const LoadOptions& options,
                 const Progress& progress);

}  // namespace demo::volume
