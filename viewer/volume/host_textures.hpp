#pragma once

// Textures in host memory that sample by GL's rules, for running the ray marcher on the CPU.

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <vector_types.h>

#include <cstddef>
#include <vector>

namespace glcu::viewer {

class HostTexture {
public:
    HostTexture() = default;

    /// `channels` is 1 or 4. A `bordered` texture is zero outside, and any other is clamped.
    HostTexture(int3 size, std::size_t channels, bool bordered = false)
        : size_{size.x, size.y, size.z}, channels_{channels}, bordered_{bordered} {
        values.resize(channels * index_of({0, 0, size.z}));
    }

    [[nodiscard]] glm::vec4 nearest(glm::vec3 at) const { return texel(glm::floor(at * sides())); }

    [[nodiscard]] glm::vec4 linear(glm::vec3 at) const {
        const glm::vec3 position = glm::clamp((at * sides()) - 0.5F, glm::vec3{-1.0F}, sides());
        const glm::vec3 first = glm::floor(position);
        const glm::vec3 part = position - first;
        const auto row = [&](int y, int z) {
            return glm::mix(texel(first + glm::vec3{0, y, z}), texel(first + glm::vec3{1, y, z}),
                            part.x);
        };
        const auto plane = [&](int z) {
            return size_.y == 1 && !bordered_ ? row(0, z) : glm::mix(row(0, z), row(1, z), part.y);
        };
        return size_.z == 1 && !bordered_ ? plane(0) : glm::mix(plane(0), plane(1), part.z);
    }

    std::vector<float> values;  ///< With x varying fastest, and the channels side by side.

private:
    [[nodiscard]] glm::vec3 sides() const { return size_; }

    [[nodiscard]] std::size_t index_of(glm::ivec3 p) const {
        return static_cast<std::size_t>((((std::ptrdiff_t{p.z} * size_.y) + p.y) * size_.x) + p.x);
    }

    [[nodiscard]] glm::vec4 texel(glm::vec3 position) const {
        const glm::vec3 inside = glm::clamp(position, glm::vec3{0.0F}, sides() - 1.0F);
        if (bordered_ && inside != position) return glm::vec4{0.0F};
        const float* v = &values[channels_ * index_of(inside)];
        return channels_ == 4 ? glm::vec4{v[0], v[1], v[2], v[3]} : glm::vec4{v[0], 0, 0, 1};
    }

    glm::ivec3 size_{};
    std::size_t channels_ = 1;
    bool bordered_ = false;
};

/// What `glsl::Marcher` samples.
struct HostTextures {
    HostTexture volume;
    HostTexture transfer;
    HostTexture grid;

    [[nodiscard]] glm::vec4 voxel(glm::vec3 at) const { return volume.linear(at); }
    [[nodiscard]] glm::vec4 table(float at) const { return transfer.linear({at, 0.5F, 0.5F}); }
    [[nodiscard]] float clearance(glm::vec3 at) const { return grid.nearest(at).x; }
};

}  // namespace glcu::viewer
