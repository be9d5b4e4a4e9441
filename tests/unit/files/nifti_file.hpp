#pragma once

#include <nifti1.h>
#include <vector_types.h>

#include <string>
#include <vector>

namespace demo::test {

template <class T>
std::string bytes_of(const T* values, std::size_t count) {
    return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

/// Builds the bytes of a NIfTI-1 file, independently of the library that the demo reads them with.
struct NiftiFile {
    nifti_1_header header{};
    std::string voxels;

    template <class T>
    NiftiFile(int3 size, short datatype, const std::vector<T>& values)
        : header{.sizeof_hdr = sizeof header,
                 .dim = {3, static_cast<short>(size.x), static_cast<short>(size.y),
                         static_cast<short>(size.z)},
                 .datatype = datatype,
                 .bitpix = 8 * sizeof(T),
                 .pixdim = {1, 1, 1, 1},
                 .vox_offset = sizeof header + 4,
                 .magic = "n+1"},
          voxels{bytes_of(values.data(), values.size())} {}

    [[nodiscard]] std::string bytes() const {
        return bytes_of(&header, 1) + std::string(4, '\0') + voxels;
    }
};

/// A ball in a cube 32 mm wide, whose voxels are 1 mm wide and deep and `thickness` mm high.
/// `centre` is in mm from the middle of the cube.
inline NiftiFile ball(float3 centre, float radius, int thickness = 1) {
    constexpr int side = 32;
    const auto offset = [](int index, int step, float from) {
        return ((static_cast<float>(index) + 0.5F) * static_cast<float>(step)) - 16.0F - from;
    };
    std::vector<float> values;
    for (int index = 0; index < side * side * side / thickness; ++index) {
        const float x = offset(index % side, 1, centre.x);
        const float y = offset(index / side % side, 1, centre.y);
        const float z = offset(index / (side * side), thickness, centre.z);
        values.push_back((x * x) + (y * y) + (z * z) < radius * radius ? 900.0F : -100.0F);
    }
    NiftiFile file{{side, side, side / thickness}, DT_FLOAT32, values};
    file.header.pixdim[3] = static_cast<float>(thickness);
    return file;
}

}  // namespace demo::test
