#pragma once

// The external inputs of a chain: files and the camera.

#include "common/display/camera.hpp"
#include "common/image.hpp"
#include "cook/host/chain/attribute_data.hpp"
#include "readers/load.hpp"

namespace demo::cook {

/// An image, a volume or audio channels that were loaded from a file.
struct Source {
    std::string name;
    DataFormat format;
    Value value;
    /// For a volume, the transform from world space to the cube from -0.5 to 0.5 that it fills.
    std::optional<Value> placement;
    std::vector<std::filesystem::path> files;  ///< Every file that was read.
};

/// Loads an image, an audio file or any volume that the volume viewer can read. A volume's values
/// are scaled to 0..1. Throws `BadInput`.
[[nodiscard]] Source load_source(const std::filesystem::path& file,
                                 const volume::LoadOptions& volumes = {});

[[nodiscard]] Source image_source(std::string name, const Image& image);

/// Returns the camera's matrices as a GlcuCamera value.
[[nodiscard]] Value camera_value(const Camera& camera, float aspect);

}  // namespace demo::cook
