#pragma once

#include <vector_types.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace demo::volume {

enum class VoxelType { uint8, int8, uint16, int16, uint32, int32, float32, float64, uint64, int64 };

__host__ __device__ inline std::size_t voxel_count(int3 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y) *
           static_cast<std::size_t>(size.z);
}

/// Returns a voxel's linear index, with x varying fastest.
__host__ __device__ inline std::size_t voxel_index(int3 voxel, int3 size) {
    return voxel_count({size.x, size.y, voxel.z}) + voxel_count({size.x, voxel.y, 1}) +
           static_cast<std::size_t>(voxel.x);
}

/// Formats a size as, for example, "181x217x181".
inline std::string to_string(int3 size) {
    return std::to_string(size.x) + "x" + std::to_string(size.y) + "x" + std::to_string(size.z);
}

/// A view of a file's voxels as they were stored, in host or in device memory.
struct Voxels {
    const std::byte* data = nullptr;
    int3 size{};
    VoxelType type = VoxelType::uint8;
    double slope = 1.0;
    double intercept = 0.0;

    /// Returns a voxel's value after scaling.
    __host__ __device__ double operator[](std::size_t index) const {
        switch (type) {
            case VoxelType::uint8: return scaled<std::uint8_t>(index);
            case VoxelType::int8: return scaled<std::int8_t>(index);
            case VoxelType::uint16: return scaled<std::uint16_t>(index);
            case VoxelType::int16: return scaled<std::int16_t>(index);
            case VoxelType::uint32: return scaled<std::uint32_t>(index);
            case VoxelType::int32: return scaled<std::int32_t>(index);
            case VoxelType::uint64: return scaled<std::uint64_t>(index);
            case VoxelType::int64: return scaled<std::int64_t>(index);
            case VoxelType::float32: return scaled<float>(index);
            case VoxelType::float64: break;
        }
        return scaled<double>(index);
    }

private:
    template <class Stored>
    [[nodiscard]] __host__ __device__ double scaled(std::size_t index) const {
        Stored stored{};
        memcpy(&stored, data + (index * sizeof(Stored)), sizeof(Stored));
        return (slope * static_cast<double>(stored)) + intercept;
    }
};

/// The values that become 0 and 1 in the texture.
struct ValueRange {
    double low = 0.0;
    double high = 1.0;

    /// Maps `value` to 0..1 with clamping. NaN becomes 0.
    [[nodiscard]] __host__ __device__ float normalize(double value) const {
        if (value >= high) return 1.0F;
        return value > low ? static_cast<float>((value - low) / (high - low)) : 0.0F;
    }
};

}  // namespace demo::volume
