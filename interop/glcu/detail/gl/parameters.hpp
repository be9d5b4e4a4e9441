#pragma once

// Reads and sets the parameters of an object that exists. Desktop GL does that by name. OpenGL ES
// has no direct state access, so there the object is bound for as long as one of these lives.

#include <cstdint>

#include "glcu/detail/base/in_place.hpp"
#include "glcu/detail/gl/bindings.hpp"

namespace glcu::detail {

class BufferParameters {
public:
    BufferParameters(const Gl& gl, GlName buffer) : gl_{gl}, name_{buffer} {
        if (gl.features.is_es) bound_.emplace(gl, gl::copy_read_buffer, buffer);
    }

    [[nodiscard]] std::int64_t get(gl::Enum property) const {
        std::int64_t value = 0;
        if (bound_) {
            gl_.GetBufferParameteri64v(gl::copy_read_buffer, property, &value);
        } else {
            gl_.GetNamedBufferParameteri64v(name_, property, &value);
        }
        return value;
    }

    [[nodiscard]] size_t size() const { return static_cast<size_t>(get(gl::buffer_size)); }

    /// The flags of glBufferStorage. A mutable buffer has GL_DYNAMIC_STORAGE_BIT.
    [[nodiscard]] std::int64_t storage_flags() const {
        return gl_.features.has_buffer_storage ? get(gl::buffer_storage_flags)
                                               : gl::dynamic_storage_bit;
    }

    [[nodiscard]] bool is_immutable() const {
        return gl_.features.has_buffer_storage && get(gl::buffer_immutable_storage) != 0;
    }

    [[nodiscard]] bool is_mappable_for_writing() const {
        return !is_immutable() || (storage_flags() & gl::map_write_bit) != 0;
    }

    /// Whether it was made with one of the hints for which GL prefers host memory.
    [[nodiscard]] bool is_in_host_memory() const {
        const std::int64_t usage = get(gl::buffer_usage);
        return usage == gl::stream_read || usage == gl::static_read || usage == gl::dynamic_read ||
               (storage_flags() & gl::client_storage_bit) != 0;
    }

private:
    const Gl& gl_;
    GlName name_;
    InPlace<BufferBinding> bound_;
};

class RenderbufferParameters {
public:
    RenderbufferParameters(const Gl& gl, GlName renderbuffer) : gl_{gl}, name_{renderbuffer} {
        if (gl.features.is_es) bound_.emplace(gl, renderbuffer);
    }

    [[nodiscard]] int get(gl::Enum property) const {
        int value = 0;
        if (bound_) {
            gl_.GetRenderbufferParameteriv(gl::renderbuffer, property, &value);
        } else {
            gl_.GetNamedRenderbufferParameteriv(name_, property, &value);
        }
        return value;
    }

private:
    const Gl& gl_;
    GlName name_;
    InPlace<RenderbufferBinding> bound_;
};

class TextureParameters {
public:
    TextureParameters(const Gl& gl, gl::Enum target, GlName texture)
        : gl_{gl}, target_{target}, name_{texture} {
        if (gl.features.is_es) bound_.emplace(gl, target, texture);
    }

    [[nodiscard]] int get(gl::Enum property) const {
        int value = 0;
        if (bound_) {
            gl_.GetTexParameteriv(target_, property, &value);
        } else {
            gl_.GetTextureParameteriv(name_, property, &value);
        }
        return value;
    }

    /// For a cube map this describes the first face.
    [[nodiscard]] int of_level(int level, gl::Enum property) const {
        int value = 0;
        if (bound_) {
            const bool cube = target_ == gl::texture_cube_map;
            gl_.GetTexLevelParameteriv(cube ? gl::texture_cube_map_positive_x : target_, level,
                                       property, &value);
        } else {
            gl_.GetTextureLevelParameteriv(name_, level, property, &value);
        }
        return value;
    }

    void set(gl::Enum property, int value) const {
        if (bound_) {
            gl_.TexParameteri(target_, property, value);
        } else {
            gl_.TextureParameteri(name_, property, value);
        }
    }

private:
    const Gl& gl_;
    gl::Enum target_;
    GlName name_;
    InPlace<TextureBinding> bound_;
};

}  // namespace glcu::detail
