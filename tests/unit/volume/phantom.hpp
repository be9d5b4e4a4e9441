#pragma once

// Synthetic volumes, and the appearances that the tests draw them with.

#include "readers/scan.hpp"
#include "volume/data/volume.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstring>
#include <functional>
#include <vector>

namespace demo::volume::test {

/// `field` takes a voxel's centre, from -1 to 1 along each axis.
template <class Stored>
Scan make_scan(int3 size, VoxelType type, const std::function<float(glm::vec3)>& field) {
    Scan scan{.size = size, .type = type};
    scan.bytes.resize(voxel_count(size) * sizeof(Stored));
    const glm::vec3 sides{size.x, size.y, size.z};
    for (int i = 0; i < size.x * size.y * size.z; ++i) {
        const glm::vec3 voxel{i % size.x, i / size.x % size.y, i / (size.x * size.y)};
        const auto stored = static_cast<Stored>(field((2.0F * (voxel + 0.5F) / sides) - 1.0F));
        std::memcpy(&scan.bytes[static_cast<std::size_t>(i) * sizeof stored], &stored,
                    sizeof stored);
    }
    scan.statistics = measure(scan.voxels());
    return scan;
}

/// Values from 0 to 200: a ball that is brighter towards its centre, a slab along one side, and
/// single-voxel specks.
inline float phantom(glm::vec3 p) {
    const float ball = 500.0F * (0.5F - glm::distance(p, {0.25F, 0.1F, 0.2F}));
    const bool slab = p.z < -0.9F && p.x < 0.0F;
    const bool speck = glm::length(glm::abs(p) - glm::vec3{0.7F}) < 0.025F;
    return std::clamp(slab || speck ? 120.0F : ball, 0.0F, 200.0F);
}

inline constexpr int3 phantom_size{61, 70, 53};

/// The phantom as R8, R16 and R32F.
inline std::vector<Scan> phantoms() {
    return {make_scan<std::uint8_t>(phantom_size, VoxelType::uint8, phantom),
            make_scan<std::int16_t>(phantom_size, VoxelType::int16, phantom),
            make_scan<float>(phantom_size, VoxelType::float32, phantom)};
}

/// Every view, then emission unlit, translucent and clipped.
inline std::vector<Appearance> every_appearance(const Volume& volume) {
    std::vector<Appearance> appearances(view_names.size() + 3, volume.suggest_appearance());
    auto appearance = appearances.begin();
    for (const auto& name : view_names) (appearance++)->view = name.second;
    (appearance++)->apply_preset(Preset::ember);
    (appearance++)->apply_preset(Preset::glass);
    appearance->clip = Clip::facing;
    appearance->clip_depth = 0.4F;
    return appearances;
}

inline Framing oblique(const Canvas& canvas) {
    return {{.yaw = 0.6F, .pitch = 0.3F, .distance = 4.4F}, canvas.size()};
}

inline Image draw(Renderer& renderer, const Scene& scene, const Canvas& canvas) {
    glClearTexImage(canvas.color(), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    renderer.draw(scene);
    return canvas.read();
}

}  // namespace demo::volume::test
