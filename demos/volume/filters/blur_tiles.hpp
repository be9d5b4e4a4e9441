#pragma once

// The tilings for the passes of the blur. tilings.hpp explains what a tiling is.

#include "volume/filters/groups.hpp"

namespace demo::volume::filters {

/// The voxels of a 32-bit word are summed as one or two lanes. For R8, a lane holds two voxels that
/// are two bytes apart. Each of their sums fits in 16 bits, so one multiply-add serves both.
template <Voxel T>
struct Lanes {
    static constexpr int count = is_float<T> ? 1 : 2;

    GLCU_HOST_DEVICE static Number<T> of(unsigned word, int lane) {
        if constexpr (sizeof(T) == 1) {
            return word >> (8 * lane) & 0x00FF00FFU;
        } else {
            return number(voxel_of<T>(word, lane));
        }
    }

    /// Returns the lane that starts at voxel `i` of a row. An R8 lane may extend into the next
    /// word.
    GLCU_HOST_DEVICE static Number<T> starting_at(const unsigned* words, int i) {
        const int word = i / word_voxels<T>;
        if constexpr (sizeof(T) == 1) {
            if (i % 4 >= 2)
                return of(words[word], i % 2) >> 16U | of(words[word + 1], i % 2) << 16U;
        }
        return of(words[word], i % count);
    }

    /// Returns the blurred word. `at(lane, distance)` supplies the neighbouring lanes.
    template <int Reach, class At>
    GLCU_HOST_DEVICE static unsigned blur(const BlurPass<T>& pass, At at) {
        const auto sum = [&](int lane, Number<T> rounding) {
            return pass.template weigh<Reach>(rounding, [&](int i) { return at(lane, i); });
        };
        if constexpr (is_float<T>) {
            return word_of(sum(0, 0), 0);
        } else {
            constexpr unsigned half = sizeof(T) == 1 ? 0x00800080U : 0x8000U;
            constexpr unsigned whole = sizeof(T) == 1 ? 0xFF00FF00U : 0xFFFF0000U;
            return (sum(0, half) & whole) >> BlurPass<T>::fraction_bits | (sum(1, half) & whole);
        }
    }
};

/// Blurs along x. Each warp handles a stack of bricks, and each thread computes one group at a time
/// from its neighbours.
template <Voxel T, int Reach, int Warps = 4, int Slices = 8>
struct RowBlur {
    static constexpr int threads = 32 * Warps;
    static constexpr int3 span{4 * Warps, 8, Slices};
    static constexpr bool z_before_y = false;
    static constexpr int halo = (Reach + group_voxels<T> - 1) / group_voxels<T>;
    /// An odd multiple of 64 bytes, so that neighbouring rows use different shared-memory banks.
    static constexpr int pitch = (4 * Warps + 2 * halo + 3) / 8 * 8 + 4;
    static constexpr int tile_size = pitch * 8 * Slices;

    BlurPass<T> pass;

    template <class Source>
    GLCU_HOST_DEVICE void load(const Source& source, int3 origin, unsigned thread,
                               Group* tile) const {
        const ThreadPosition position{thread};
        const int column = 4 * position.warp + position.column;
        Group groups[Slices];
        source.read(groups, origin.x + column,
                    [&](int z) { return offset(origin, {0, position.row, z}); });

        constexpr int rows = 8 * Slices;
        FILTERS_UNROLL
        for (int first = 0; first < 2 * halo * rows; first += threads) {
            const int i = first + static_cast<int>(thread % threads);
            if (i >= 2 * halo * rows) break;
            const int3 p{i / rows - halo + (i < halo * rows ? 0 : 4 * Warps), i % 8, i % rows / 8};
            Group beside[1];
            source.read(beside, origin.x + p.x, [&](int) { return offset(origin, p); });
            tile[index(p)] = beside[0];
        }
        FILTERS_UNROLL
        for (int z = 0; z < Slices; ++z) tile[index({column, position.row, z})] = groups[z];
    }

    template <class Target>
    GLCU_HOST_DEVICE void store(const Target& target, int3 origin, unsigned thread,
                                const Group* tile) const {
        const ThreadPosition position{thread};
        for (int z = 0; z < Slices; ++z) {
            const int3 p{4 * position.warp + position.column, position.row, z};
            target.write(offset(origin, p), blur(tile + index(p)));
        }
    }

private:
    GLCU_HOST_DEVICE static int index(int3 p) { return (p.z * 8 + p.y) * pitch + halo + p.x; }

    GLCU_HOST_DEVICE Group blur(const Group* centre) const {
        unsigned words[4 * (2 * halo + 1)];
        FILTERS_UNROLL
        for (int i = 0; i <= 2 * halo; ++i) {
            const Group group = centre[i - halo];
            FILTERS_UNROLL
            for (int word = 0; word < 4; ++word) words[4 * i + word] = group.words[word];
        }
        Group result{};
        FILTERS_UNROLL
        for (int word = 0; word < 4; ++word) {
            const int first = (4 * halo + word) * word_voxels<T>;
            result.words[word] = Lanes<T>::template blur<Reach>(pass, [&](int lane, int i) {
                return Lanes<T>::starting_at(words, first + lane + i);
            });
        }
        return result;
    }
};

/// Blurs along y or z. The tile is a stack of layers perpendicular to that axis, each of 4 by 8
/// groups. A thread takes the same word of every layer, and blurs that line in place with a sliding
/// window in registers.
template <Voxel T, int Reach, Axis Along, int Length = 16>
struct LineBlur {
    static constexpr bool along_y = Along == Axis::y;
    static constexpr int threads = 128;
    static constexpr int3 span{4, along_y ? Length : 8, along_y ? 8 : Length};
    static constexpr bool z_before_y = !along_y;
    static constexpr int layers = Length + 2 * Reach;
    static constexpr int pitch = along_y ? 36 : 32;  ///< Padded against bank conflicts.
    static constexpr int tile_size = pitch * layers;
    static_assert(Length % 8 == 0 && layers % 8 == 0, "a warp moves whole bricks");

    BlurPass<T> pass;

    template <class Source>
    GLCU_HOST_DEVICE void load(const Source& source, int3 origin, unsigned thread,
                               Group* tile) const {
        const ThreadPosition position{thread};
        if ((origin.x + position.column) * group_voxels<T> >= source.extent().x) return;
        const int3 start = offset(origin, {0, along_y ? -Reach : 0, along_y ? 0 : -Reach});
        Group groups[layers / 4];
        source.read(groups, origin.x + position.column,
                    [&](int i) { return offset(start, place(position, i)); });
        FILTERS_UNROLL
        for (int i = 0; i < layers / 4; ++i) tile[index(place(position, i))] = groups[i];
    }

    GLCU_HOST_DEVICE void transform(unsigned thread, Group* tile) const {
        Number<T> line[Lanes<T>::count][layers];
        const auto word = [&](int layer) -> unsigned& {
            return (tile + thread / 4)[layer * pitch].words[thread % 4];
        };
        FILTERS_UNROLL
        for (int layer = 0; layer < layers; ++layer) {
            FILTERS_UNROLL
            for (int lane = 0; lane < Lanes<T>::count; ++lane)
                line[lane][layer] = Lanes<T>::of(word(layer), lane);
            if (layer < 2 * Reach) continue;
            word(layer - 2 * Reach) = Lanes<T>::template blur<Reach>(
                pass, [&](int lane, int i) { return line[lane][layer - Reach + i]; });
        }
    }

    template <class Target>
    GLCU_HOST_DEVICE void store(const Target& target, int3 origin, unsigned thread,
                                const Group* tile) const {
        const ThreadPosition position{thread};
        FILTERS_UNROLL
        for (int i = 0; i < Length / 4; ++i)
            target.write(offset(origin, place(position, i)), tile[index(place(position, i))]);
    }

private:
    /// Returns the tile coordinates of a thread's access number `i`.
    GLCU_HOST_DEVICE static int3 place(ThreadPosition position, int i) {
        return along_y ? int3{position.column, position.row + i / 2 * 8, position.warp + i % 2 * 4}
                       : int3{position.column, position.row, position.warp + i * 4};
    }

    GLCU_HOST_DEVICE static int index(int3 p) {
        return (along_y ? p.y * pitch + p.z * 4 : p.z * pitch + p.y * 4) + p.x;
    }
};

}  // namespace demo::volume::filters
