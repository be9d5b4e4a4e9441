#pragma once

#include "common/gl.hpp"
#include "particles/engines/engine.hpp"

#include <string>

namespace demo::particles {

/// Plain GL buffers with room for `capacity` particles.
struct VertexStore {
    explicit VertexStore(std::size_t capacity) {
        glNamedBufferData(positions.name(), bytes<float4>(capacity), nullptr, GL_DYNAMIC_DRAW);
        glNamedBufferData(colors.name(), bytes<uchar4>(capacity), nullptr, GL_DYNAMIC_DRAW);
        gl::check("allocate vertex buffers for " + std::to_string(capacity) + " particles");
    }

    template <class T>
    [[nodiscard]] static GLsizeiptr bytes(std::size_t count) {
        return static_cast<GLsizeiptr>(count * sizeof(T));
    }

    /// Call this after writing the first `count` particles. It advances the serial number.
    [[nodiscard]] Vertices filled(std::size_t count) {
        return {positions.name(), colors.name(), count, ++serial};
    }

    gl::Buffer positions = gl::make_buffer();
    gl::Buffer colors = gl::make_buffer();
    std::uint64_t serial = 0;
};

}  // namespace demo::particles
