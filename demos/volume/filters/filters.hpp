#pragma once

// The volume filters, for the GPU and for the host. Both versions produce identical voxels.
//
// Settings use values as a shader samples them: 0 to 1 for R8 and R16, and the stored number for
// R32F. A NaN or infinite voxel counts as 0, and positions outside the volume are clamped to its
// edge.

#include <cuda_runtime_api.h>

#include <concepts>
#include <span>
#include <variant>

#include <glcu/surface.hpp>

namespace demo::volume::filters {

/// The texel of an R8, R16 or R32F texture.
template <class T>
concept Voxel =
    std::same_as<T, unsigned char> || std::same_as<T, unsigned short> || std::same_as<T, float>;

/// Stretches the `width` values around `level` over 0 to 1, and clamps the rest.
struct WindowLevel {
    float level = 0.5F;
    float width = 1;  ///< Above 0.
};

inline constexpr float max_sigma = 4;

/// A Gaussian blur, as one pass along each axis.
struct Blur {
    float3 sigma{1, 1, 1};  ///< In voxels, from 0 (no blur along that axis) to `max_sigma`.
};

/// The median of 3x3x3 voxels.
struct Median {};

/// `gain` times the length of the gradient by central differences, in values per unit of spacing.
/// R8 and R16 saturate at 1.
struct Gradient {
    float3 spacing{1, 1, 1};  ///< Above 0.
    float gain = 1;           ///< Above 0.
};

using Filter = std::variant<WindowLevel, Blur, Median, Gradient>;

/// Throws `BadInput`, naming the setting, if one is outside its range.
void validate(const Filter& filter);

[[nodiscard]] inline bool needs_scratch(const Filter& filter) {
    return std::holds_alternative<Blur>(filter);
}

/// Queues the filter on `stream` and returns. It writes all of `target` and does not change
/// `source`. If `needs_scratch(filter)`, it also overwrites `scratch`, which may otherwise be
/// empty. The surfaces must be different textures with the same format and extent. To pass a
/// writable source, spell out the type: `apply<T>(...)`. Throws what `validate` throws, and
/// `std::invalid_argument` if the surfaces do not match.
template <Voxel T>
void apply(cudaStream_t stream, const Filter& filter, glcu::Surface3D<const T> source,
           glcu::Surface3D<T> target, glcu::Surface3D<T> scratch = {});

/// Applies the filter on the host. `source` and `target` are separate arrays of `extent` voxels,
/// with x varying fastest.
template <Voxel T>
void apply_on_host(const Filter& filter, int3 extent, std::span<const T> source,
                   std::span<T> target);

}  // namespace demo::volume::filters
