#pragma once

// What an owner asks for, and what GL has.

#include "glcu/detail/gl/formats.hpp"
#include "glcu/detail/gl/functions.hpp"
#include "glcu/options.hpp"

namespace glcu::detail {

enum class Kind { buffer, texture_2d, texture_3d, texture_2d_array, texture_cube, renderbuffer };

/// An owner's constructor arguments, with its type made into data.
struct Request {
    Kind kind{};
    GlName name = 0;
    TexelLayout texel{};  ///< Empty for a buffer.
    bool read_only = false;
    Options options{};

    [[nodiscard]] bool keeps_contents() const { return options.access == Access::read_write; }

    [[nodiscard]] const char* noun() const {
        if (kind == Kind::buffer) return "buffer";
        return kind == Kind::renderbuffer ? "renderbuffer" : "texture";
    }

    /// "texture 7"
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

constexpr bool has_layers(Shape shape) { return shape == Shape::layered || shape == Shape::cube; }

constexpr bool same_extent(int3 a, int3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

constexpr size_t texel_count(int3 extent) {
    return static_cast<size_t>(extent.x) * static_cast<size_t>(extent.y) *
           static_cast<size_t>(extent.z);
}

/// A GL object's storage. A registration holds only while this stays the same.
struct Storage {
    size_t bytes = 0;  ///< Of a buffer. The other members are an image's.
    gl::Enum target = 0;
    gl::Enum declared_format = 0;    ///< As GL reports it, perhaps unsized.
    const Format* format = nullptr;  ///< As it is stored.
    int3 extent{};
    int levels = 0;

    bool operator==(const Storage& other) const {
        return bytes == other.bytes && target == other.target &&
               declared_format == other.declared_format &&
               (format == nullptr || format->gl_format == other.format->gl_format) &&
               detail::same_extent(extent, other.extent) && levels == other.levels;
    }

    [[nodiscard]] int3 level_extent(int level) const {
        const auto halve = [level](int size) { return size >> level > 0 ? size >> level : 1; };
        return {halve(extent.x), halve(extent.y),
                target == gl::texture_3d ? halve(extent.z) : extent.z};
    }

    /// The CUDA arrays that each level has.
    [[nodiscard]] int faces() const { return target == gl::texture_cube_map ? cube_faces : 1; }

    [[nodiscard]] int3 part_extent(int level) const {
        const int3 whole = level_extent(level);
        return {whole.x, whole.y, whole.z / faces()};
    }

    [[nodiscard]] size_t level_bytes(int level) const {
        return detail::texel_count(level_extent(level)) * format->texel.bytes();
    }
};

}  // namespace glcu::detail
