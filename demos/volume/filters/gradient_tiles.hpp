#pragma once

#include "volume/filters/halo_tile.hpp"

namespace demo::volume::filters {

template <Voxel T>
struct GradientTiling : HaloTiling {
    static constexpr int tile_size = halo_tile_size;

    GradientStencil<T> stencil;

    template <class Source>
    GLCU_HOST_DEVICE void load(const Source& source, int3 origin, unsigned thread,
                               Group* tile) const {
        load_converted(source, origin, thread, tile, [](unsigned word) {
            if constexpr (is_float<T>) return word_of(number(voxel_of<T>(word, 0)), 0);
            return word;
        });
    }

    /// The loops are unrolled, so a voxel that several results need is converted only once.
    template <class Target>
    GLCU_HOST_DEVICE void store(const Target& target, int3 origin, unsigned thread,
                                const Group* tile) const {
        const int3 first = first_stored(thread);
        const Group* centre = tile + index_of(first);
        Group line[stored_slices + 2];
        FILTERS_UNROLL
        for (int z = 0; z < stored_slices + 2; ++z) line[z] = centre[(z - 1) * slice_pitch];
        Group results[stored_slices];
        FILTERS_UNROLL
        for (int z = 0; z < stored_slices; ++z)
            results[z] = filter(centre + z * slice_pitch, line + z + 1);
        FILTERS_UNROLL
        for (int z = 0; z < stored_slices; ++z)
            target.write(offset(offset(origin, first), {0, 0, z}), results[z]);
    }

private:
    static constexpr int size = group_voxels<T>;
    static constexpr int per_word = word_voxels<T>;

    /// `along_z` points to a copy of `*centre`, between its neighbours in z.
    GLCU_HOST_DEVICE Group filter(const Group* centre, const Group* along_z) const {
        const Group along_y[]{centre[-row_pitch], centre[row_pitch]};
        Group result{};
        FILTERS_UNROLL
        for (int x = 0; x < size; ++x) {
            const auto at = [&](int dx, int dy, int dz) {
                if (dy != 0) return value_of(along_y[(dy + 1) / 2], x);
                if (x + dx < 0) return value_of(centre[-1], size - 1);
                return x + dx < size ? value_of(along_z[dz], x + dx) : value_of(centre[1], 0);
            };
            result.words[x / per_word] |= word_of(stencil(at), x % per_word);
        }
        return result;
    }

    /// The stencil takes only differences, so an integer voxel may be offset by 2^23. That float
    /// has the voxel in its low bits, and takes one instruction to make.
    GLCU_HOST_DEVICE static float value_of(const Group& group, int x) {
        const unsigned word = group.words[x / per_word];
        if constexpr (is_float<T>) {
            return voxel_of<float>(word, 0);
        } else {
            constexpr unsigned two_to_the_23 = 0x4B000000;
            const auto i = static_cast<unsigned>(x % per_word);
            const unsigned selector = sizeof(T) == 1 ? 0x7640 + i : 0x7610 + 0x22 * i;
            return voxel_of<float>(select_bytes(word, two_to_the_23, selector), 0);
        }
    }
};

}  // namespace demo::volume::filters
