#pragma once

// How large outputs and launches are.

#include "cook/manifest/manifest.hpp"

#include <vector_types.h>

namespace demo::cook {

[[nodiscard]] constexpr std::size_t count_of(GlcuSize size) {
    return static_cast<std::size_t>(size.x * size.y * size.z);
}

[[nodiscard]] constexpr bool same_size(GlcuSize a, GlcuSize b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/// For the sizes of images and volumes, which fit.
[[nodiscard]] constexpr int3 extent_of(GlcuSize size) {
    return {static_cast<int>(size.x), static_cast<int>(size.y), static_cast<int>(size.z)};
}

/// The size that the output's rule gives. `input` is the value of the input that the rule names, if
/// it names one. `picture` is the size of an image that has nothing else to go by.
[[nodiscard]] GlcuSize size_by_rule(const Manifest& manifest, const Attribute& output,
                                    const Value* input, GlcuSize canvas_size);

/// `size` without the axes that the output lacks. Throws `BadInput` if no GPU could hold it.
[[nodiscard]] GlcuSize checked_size(const Manifest& manifest, const Attribute& output,
                                    GlcuSize size);

/// Enough blocks for `threads`, and at least one.
[[nodiscard]] dim3 blocks_for(GlcuSize threads, const Launch& launch);

}  // namespace demo::cook
