#pragma once

// What a chain gets from outside: files, and the camera.

#include "common/camera.hpp"
#include "common/image.hpp"
#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// An image, a volume or channels.
struct Source {
    std::string name;
    DataFormat format;
    Value value;
    /// Of a volume: the transform from the world into the cube from -0.5 to 0.5 that it fills.
    std::optional<Value> placement;
};

/// Reads an image, a WAV file, or whatever the volume viewer reads, whose values become 0 to 1.
/// Throws `BadInput`.
[[nodiscard]] Source load_source(const std::filesystem::path& file);

[[nodiscard]] Source image_source(std::string name, const Image& image);

/// A GlcuCamera.
[[nodiscard]] Value camera_value(const Camera& camera, float aspect);

}  // namespace demo::cook
