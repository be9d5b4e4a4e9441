#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace demo::cook {

/// A boolean is one byte, 0 or 1.
enum class Scalar { boolean, uint8, int32, uint32, int64, uint64, float16, float32, float64 };

enum class Kind {
    value,      ///< One element: a scalar, a tuple or a matrix.
    array,      ///< Any number of elements.
    image,      ///< A 2D grid of texels, each of normalised uint8 or float32.
    volume,     ///< A 3D grid of the same texels.
    channels,   ///< Tracks of float32 samples, such as audio.
    transform,  ///< One GlcuTransform.
    camera,     ///< One GlcuCamera.
};

/// What the numbers mean. The role selects the control in the panel, and does not affect the memory
/// layout. Text is an array of uint8 that holds UTF-8 with no terminator. A list of tokens
/// is one such array too, with a zero byte after each token.
enum class Role { none, color, point, vector, normal, texcoord, quaternion, matrix, text, tokens };

struct Type {
    Kind kind = Kind::value;
    Scalar scalar = Scalar::float32;
    /// The number of scalars in one element: 3 for float[3] and float[3][], 16 for matrixd[4] and a
    /// transform, 64 for a camera, and 1, 2 or 4 for a texel.
    int components = 1;
    Role role = Role::none;

    bool operator==(const Type&) const = default;
};

[[nodiscard]] constexpr std::size_t size_of(Scalar scalar) {
    switch (scalar) {
        case Scalar::boolean:
        case Scalar::uint8: return 1;
        case Scalar::float16: return 2;
        case Scalar::int32:
        case Scalar::uint32:
        case Scalar::float32: return 4;
        default: return 8;
    }
}

/// The size of one element in bytes. Elements are aligned like their scalar type, and there is no
/// padding within or between them.
[[nodiscard]] constexpr std::size_t element_size(const Type& type) {
    return size_of(type.scalar) * static_cast<std::size_t>(type.components);
}

[[nodiscard]] constexpr bool is_texture(const Type& type) {
    return type.kind == Kind::image || type.kind == Kind::volume;
}

[[nodiscard]] constexpr bool is_text(const Type& type) {
    return type.role == Role::text || type.role == Role::tokens;
}

/// Whether the number of elements can vary.
[[nodiscard]] constexpr bool has_size(const Type& type) {
    return is_texture(type) || type.kind == Kind::array || type.kind == Kind::channels;
}

/// The number of rows, and of columns, of a matrix type.
[[nodiscard]] constexpr int matrix_side(const Type& type) {
    return type.components == 4 ? 2 : type.components == 9 ? 3 : 4;
}

/// Parses a type such as "pointf[3][]". Throws BadInput, which suggests a similar type if it can.
[[nodiscard]] Type parse_type(std::string_view text);

/// Returns the scalar at `index` in tightly packed data.
[[nodiscard]] double read_scalar(Scalar scalar, std::span<const std::byte> bytes,
                                 std::size_t index);

/// Stores `number` at `index`, as the nearest value that the scalar type can hold.
void write_scalar(Scalar scalar, std::span<std::byte> bytes, std::size_t index, double number);

}  // namespace demo::cook
