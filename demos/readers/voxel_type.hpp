#pragma once

#include "readers/voxels.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace demo::volume {

/// The names of the types, in the order of `VoxelType`.
inline constexpr std::array type_names{"uint8", "int8",    "uint16",  "int16",  "uint32",
                                       "int32", "float32", "float64", "uint64", "int64"};

inline std::string type_name(VoxelType type) {
    return type_names.at(static_cast<std::size_t>(type));
}

/// Returns the type with this name. "float" and "double" are also accepted.
inline std::optional<VoxelType> type_named(std::string_view name) {
    if (name == "float" || name == "double") name = name == "float" ? "float32" : "float64";
    for (std::size_t index = 0; index < type_names.size(); ++index) {
        if (name == type_names.at(index)) return static_cast<VoxelType>(index);
    }
    return std::nullopt;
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
        case VoxelType::uint64: return function(std::uint64_t{});
        case VoxelType::int64: return function(std::int64_t{});
        case VoxelType::float32: return function(float{});
        case VoxelType::float64: break;
    }
    return function(double{});
}

inline std::size_t stored_bytes(VoxelType type) {
    return with_stored_type(type, [](auto zero) { return sizeof zero; });
}

}  // namespace demo::volume
