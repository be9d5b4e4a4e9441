#pragma once

// Computes the sizes of outputs and of kernel launches.

#include "cook/manifest/manifest.hpp"

#include <vector_types.h>

namespace demo::cook {

[[nodiscard]] constexpr std::size_t count_of(GlcuSize size) {
    return static_cast<std::size_t>(size.x * size.y * size.z);
}

[[nodiscard]] constexpr bool same_size(GlcuSize a, GlcuSize b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/// Only for the size of an image or a volume, which always fits in an int3.
[[nodiscard]] constexpr int3 extent_of(GlcuSize size) {
    return {static_cast<int>(size.x), static_cast<int>(size.y), static_cast<int>(size.z)};
}

/// Applies the output's SizeRule. `input` is the value of the input that the rule refers to, if
/// any. An image whose size nothing else determines gets `canvas_size`.
[[nodiscard]] GlcuSize size_by_rule(const Manifest& manifest, const Attribute& output,
                                    const Value* input, GlcuSize canvas_size);

/// Returns `size` with 1 for the axes that the output does not have. Throws `BadInput` if it is
/// negative or too large for any GPU.
[[nodiscard]] GlcuSize checked_size(const Manifest& manifest, const Attribute& output,
                                    GlcuSize size);

/// Returns a grid that covers `threads` and has at least one block.
[[nodiscard]] dim3 blocks_for(GlcuSize threads, const Launch& launch);

}  // namespace demo::cook
