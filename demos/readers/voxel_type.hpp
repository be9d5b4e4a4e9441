#pragma once

#include "readers/voxels.hpp"

#include <array>
#include <string_view>
#include <utility>

namespace demo::volume {

/// The accepted names of the types. The canonical names come first, in the order of `VoxelType`.
inline constexpr auto voxel_type_words =
    std::to_array<std::pair<std::string_view, VoxelType>>({{"uint8", VoxelType::uint8},
                                                           {"int8", VoxelType::int8},
                                                           {"uint16", VoxelType::uint16},
                                                           {"int16", VoxelType::int16},
                                                           {"uint32", VoxelType::uint32},
                                                           {"int32", VoxelType::int32},
                                                           {"float32", VoxelType::float32},
                                                           {"float64", VoxelType::float64},
                                                           {"float", VoxelType::float32},
                                                           {"double", VoxelType::float64}});

inline std::string type_name(VoxelType type) {
    return std::string{voxel_type_words.at(static_cast<std::size_t>(type)).first};
}

/// Calls `function` with a zero of the C++ type that `type` stands for.
template <class Function>
auto with_stored_type(VoxelType type, const Function& function) {
    switch (type) {
        case VoxelType::uint8: return function(std::uint8_t{});
        case VoxelType::int8: return function(std::int8_t{});
        case VoxelType::uint16: return function(std::uint16_t{});
        case VoxelType::int16: return function(std::int16_t{});
        case VoxelType::uint32: return function(std::uint32_t{});
        case VoxelType::int32: return function(std::int32_t{});
        case VoxelType::float32: return function(float{});
        case VoxelType::float64: break;
    }
    return function(double{});
}

inline std::size_t stored_bytes(VoxelType type) {
    return with_stored_type(type, [](auto zero) { return sizeof zero; });
}

}  // namespace demo::volume
