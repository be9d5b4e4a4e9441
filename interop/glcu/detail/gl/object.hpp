#pragma once

// What an owner asks for, and what the GL object really has.

#include "glcu/detail/gl/formats.hpp"
#include "glcu/detail/gl/functions.hpp"
#include "glcu/options.hpp"

namespace glcu::detail {

enum class Kind {
    buffer,
    texture_2d,
    texture_3d,
    texture_2d_array,
    texture_cube,
    renderbuffer,
    any_texture,
};

/// An owner's constructor arguments, with its template arguments turned into data.
struct Request {
    Kind kind{};
    GlName name = 0;
    TexelLayout texel{};  ///< Empty for a buffer, and for an owner that takes any format.
    bool read_only = false;
    Options options{};

    [[nodiscard]] bool keeps_contents() const { return options.access != Access::write_discard; }

    [[nodiscard]] bool may_convert() const { return options.conversion == Conversion::allowed; }

    /// The function that makes a converting backend, if may_convert().
    [[nodiscard]] auto converter() const { return options.conversion.connect_; }

    /// GL_BUFFER, GL_TEXTURE or GL_RENDERBUFFER. Each has its own names.
    [[nodiscard]] gl::Enum name_space() const {
        if (kind == Kind::buffer) return gl::buffer;
        return kind == Kind::renderbuffer ? gl::renderbuffer : gl::texture;
    }

    [[nodiscard]] const char* noun() const {
        if (kind == Kind::buffer) return "buffer";
        return kind == Kind::renderbuffer ? "renderbuffer" : "texture";
    }

    /// For example, "texture 7".
    [[nodiscard]] Text label() const { return {noun(), " ", name}; }
};

constexpr Shape shape_of(Kind kind) {
    switch (kind) {
        case Kind::texture_3d: return Shape::volume;
        case Kind::texture_2d_array: return Shape::layered;
        case Kind::texture_cube: return Shape::cube;
        default: return Shape::flat;
    }
}

/// Surfaces treat the faces of a cube map as layers.
constexpr Shape surface_shape(Shape shape) { return shape == Shape::cube ? Shape::layered : shape; }

constexpr bool has_layers(Shape shape) { return shape == Shape::layered || shape == Shape::cube; }

constexpr bool is_multisample(gl::Enum target) {
    return target == gl::texture_2d_multisample || target == gl::texture_2d_multisample_array;
}

constexpr bool same_extent(int3 a, int3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

constexpr size_t texel_count(int3 extent) {
    return static_cast<size_t>(extent.x) * static_cast<size_t>(extent.y) *
           static_cast<size_t>(extent.z);
}

/// A GL object's storage. A registration is valid only while this stays the same.
struct Storage {
    // A buffer's
    size_t bytes = 0;
    bool persistent = false;     ///< Whether it has GL_MAP_PERSISTENT_BIT.
    bool takes_uploads = false;  ///< Whether glBufferSubData or a mapping can write it.
    bool in_host_memory = false;

    // An image's
    gl::Enum target = 0;
    gl::Enum declared_format = 0;    ///< As GL reports it, perhaps unsized.
    const Format* format = nullptr;  ///< As CUDA sees it.
    int3 extent{};
    int levels = 0;
    int samples = 0;         ///< 0 unless it is multisampled.
    bool converted = false;  ///< Whether CUDA cannot register it, and sees a converted copy.

    bool operator==(const Storage& other) const {
        return bytes == other.bytes && persistent == other.persistent &&
               takes_uploads == other.takes_uploads && in_host_memory == other.in_host_memory &&
               target == other.target && declared_format == other.declared_format &&
               (format == nullptr || format->gl_format == other.format->gl_format) &&
               detail::same_extent(extent, other.extent) && levels == other.levels &&
               samples == other.samples;
    }
    bool operator!=(const Storage& other) const { return !(*this == other); }

    [[nodiscard]] bool empty() const { return bytes == 0 && extent.x == 0; }

    [[nodiscard]] Shape shape() const {
        if (target == gl::texture_3d) return Shape::volume;
        if (target == gl::texture_2d_array || target == gl::texture_2d_multisample_array)
            return Shape::layered;
        return target == gl::texture_cube_map ? Shape::cube : Shape::flat;
    }

    [[nodiscard]] int3 level_extent(int level) const {
        if (level == 0) return extent;
        const auto halve = [level](int size) { return size >> level > 0 ? size >> level : 1; };
        return {halve(extent.x), halve(extent.y),
                target == gl::texture_3d ? halve(extent.z) : extent.z};
    }

    /// The number of CUDA arrays in each level.
    [[nodiscard]] int faces() const { return target == gl::texture_cube_map ? cube_faces : 1; }

    /// The extent of each of those arrays.
    [[nodiscard]] int3 array_extent(int level) const {
        const int3 whole = level_extent(level);
        return {whole.x, whole.y, whole.z / faces()};
    }

    [[nodiscard]] size_t level_bytes(int level) const {
        return detail::texel_count(level_extent(level)) * format->texel.bytes();
    }
};

}  // namespace glcu::detail
