#pragma once

// A surface access costs the same whatever its width, so the kernels move voxels in groups of 16
// bytes.
//
// A Volume type has `extent()`, `read` and `write` for one voxel, and `read_whole` and
// `write_whole` for a group that lies entirely inside its row. A group's x coordinate is counted in
// groups, and is called its column.

#include <cstring>

#include "volume/filters/maths.hpp"

namespace demo::volume::filters {

struct alignas(16) Group {
    unsigned words[4];
};

template <Voxel T>
inline constexpr int word_voxels = 4 / static_cast<int>(sizeof(T));

template <Voxel T>
inline constexpr int group_voxels = 4 * word_voxels<T>;

/// Extracts voxel `i` from a word.
template <Voxel T>
GLCU_HOST_DEVICE T voxel_of(unsigned word, int i) {
    if constexpr (is_float<T>) {
        float voxel = 0;
        memcpy(&voxel, &word, sizeof voxel);
        return voxel;
    } else {
        return static_cast<T>(word >> (i * 8 * static_cast<int>(sizeof(T))));
    }
}

/// Returns a word with `voxel` at index `i`, and zero elsewhere.
template <Voxel T>
GLCU_HOST_DEVICE unsigned word_of(T voxel, int i) {
    if constexpr (is_float<T>) {
        unsigned word = 0;
        memcpy(&word, &voxel, sizeof word);
        return word;
    } else {
        return unsigned{voxel} << (i * 8 * static_cast<int>(sizeof(T)));
    }
}

/// The words of consecutive groups, as one array.
GLCU_HOST_DEVICE inline unsigned* words_of(Group* groups) {
    return reinterpret_cast<unsigned*>(groups);
}
GLCU_HOST_DEVICE inline const unsigned* words_of(const Group* groups) {
    return reinterpret_cast<const unsigned*>(groups);
}

/// CUDA's __byte_perm. Each hexadecimal digit of `selector` picks a byte: 0 to 3 of `low`, or 4 to
/// 7 of `high`.
GLCU_HOST_DEVICE inline unsigned select_bytes(unsigned low, unsigned high, unsigned selector) {
#if defined(__CUDA_ARCH__)
    return __byte_perm(low, high, selector);
#else
    const auto bytes = static_cast<unsigned long long>(high) << 32 | low;
    unsigned result = 0;
    for (unsigned i = 0; i < 4; ++i)
        result |= static_cast<unsigned>(bytes >> 8 * (selector >> 4 * i & 7) & 0xFF) << 8 * i;
    return result;
#endif
}

GLCU_HOST_DEVICE inline int clamp_index(int i, int size) {
    const int below_size = i < size ? i : size - 1;
    return below_size > 0 ? below_size : 0;
}

/// Reads and writes the groups of a Volume, including groups that lie partly or wholly outside it.
template <Voxel T, class Volume>
class Groups {
public:
    explicit Groups(const Volume& volume) : volume_{volume} {}

    [[nodiscard]] GLCU_HOST_DEVICE int3 extent() const { return volume_.extent(); }

    /// Reads the groups of one column at the y and z of `place(0)` to `place(Count - 1)`, clamped
    /// to the edges. There is one branch for all of them, so that the loads are in flight together.
    template <int Count, class Place>
    GLCU_HOST_DEVICE void read(Group (&groups)[Count], int column, Place place) const {
        const auto y = [&](int i) { return clamp_index(place(i).y, extent().y); };
        const auto z = [&](int i) { return clamp_index(place(i).z, extent().z); };
        if (whole(column)) {
            FILTERS_UNROLL
            for (int i = 0; i < Count; ++i) groups[i] = volume_.read_whole(column, y(i), z(i));
        } else {
            FILTERS_UNROLL
            for (int i = 0; i < Count; ++i) groups[i] = read_edge(volume_, column, y(i), z(i));
        }
    }

    /// Writes the voxels of `group` that are inside the volume. `p` must not be negative.
    GLCU_HOST_DEVICE void write(int3 p, Group group) const {
        if (p.y >= extent().y || p.z >= extent().z) return;
        if (whole(p.x)) {
            volume_.write_whole(p.x, p.y, p.z, group);
        } else if (p.x * size < extent().x) {
            write_edge(volume_, p, group);
        }
    }

private:
    static constexpr int size = group_voxels<T>;
    static constexpr int per_word = word_voxels<T>;

    [[nodiscard]] GLCU_HOST_DEVICE bool whole(int column) const {
        return static_cast<unsigned>(column) < static_cast<unsigned>(extent().x) / size;
    }

    [[gnu::noinline]] GLCU_HOST_DEVICE static Group read_edge(Volume volume, int column, int y,
                                                              int z) {
        const int width = volume.extent().x;
        const int first = column * size;
        const T edge = volume.read(first < 0 ? 0 : width - 1, y, z);
        Group group{};
        FILTERS_UNROLL
        for (int i = 0; i < size; ++i) {
            const T voxel = first >= 0 && first + i < width ? volume.read(first + i, y, z) : edge;
            group.words[i / per_word] |= word_of(voxel, i % per_word);
        }
        return group;
    }

    [[gnu::noinline]] GLCU_HOST_DEVICE static void write_edge(Volume volume, int3 p, Group group) {
        FILTERS_UNROLL
        for (int i = 0; i < size; ++i) {
            const int x = p.x * size + i;
            if (x < volume.extent().x)
                volume.write(x, p.y, p.z, voxel_of<T>(group.words[i / per_word], i % per_word));
        }
    }

    Volume volume_;
};

/// A texture is stored in bricks of 4 columns by 8 rows, stacked along z. In each access a warp
/// covers one brick. This is a thread's position in that brick.
struct ThreadPosition {
    GLCU_HOST_DEVICE explicit ThreadPosition(unsigned thread)
        : column{static_cast<int>(thread % 4)},
          row{static_cast<int>(thread / 4 % 8)},
          warp{static_cast<int>(thread / 32)} {}

    int column;
    int row;
    int warp;
};

GLCU_HOST_DEVICE inline int3 offset(int3 p, int3 by) {
    return {p.x + by.x, p.y + by.y, p.z + by.z};
}

}  // namespace demo::volume::filters
