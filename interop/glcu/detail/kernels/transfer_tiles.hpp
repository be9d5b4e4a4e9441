#pragma once

// The surface side of the tiled kernels: it converts between the stage and groups of texels.
// transfer_staging.hpp explains the terms. A block runs first() in all its threads, waits at a
// barrier, and then runs second().

#include "glcu/detail/kernels/transfer_staging.hpp"

namespace glcu::detail {

/// A surface's texel type. The tiled kernels are compiled once for each of TiledTexels.
template <Scalar Type, int Channels>
struct TiledTexel {
    static constexpr Scalar scalar = Type;
    static constexpr int channels = Channels;
    static constexpr int size = size_of(Type);
    static constexpr int bytes = size * Channels;
    static constexpr int per_group = chunk_bytes / bytes;

    /// If values keep their bits, only the size of their type matters.
    static bool suits(const TransferJob& job) {
        const TransferSide& surface = job.to.is_surface() ? job.to : job.from;
        return surface.channels == Channels &&
               (job.verbatim ? size_of(surface.scalar) == size : surface.scalar == Type);
    }
};

template <class... Texels>
struct TexelList {};

using TiledTexels = TexelList<TiledTexel<Scalar::unorm8, 4>, TiledTexel<Scalar::float16, 4>,
                              TiledTexel<Scalar::float32, 4>, TiledTexel<Scalar::unorm8, 1>,
                              TiledTexel<Scalar::float16, 1>, TiledTexel<Scalar::unorm16, 1>,
                              TiledTexel<Scalar::float32, 1>>;

template <Scalar Type>
struct ScalarTag {
    static constexpr Scalar scalar = Type;
    using Bits = WordOf<size_of(Type)>;
};

/// Calls `use` with the tag of a type for which is_staged() holds.
template <class Use>
GLCU_HOST_DEVICE void with_staged(Scalar scalar, const Use& use) {
    if (scalar == Scalar::float32) {
        use(ScalarTag<Scalar::float32>{});
    } else if (scalar == Scalar::unorm8) {
        use(ScalarTag<Scalar::unorm8>{});
    } else if (scalar == Scalar::float16) {
        use(ScalarTag<Scalar::float16>{});
    } else if (scalar == Scalar::bfloat16) {
        use(ScalarTag<Scalar::bfloat16>{});
    } else if (scalar == Scalar::unorm16) {
        use(ScalarTag<Scalar::unorm16>{});
    } else {
        use(ScalarTag<Scalar::int16>{});
    }
}

/// One thread's group in a patch.
struct Group {
    int2 in_tile;     ///< Its first pixel.
    int3 in_surface;  ///< The same, with x in bytes.
    int begin;        ///< Its bytes that belong to the region.
    int end;

    [[nodiscard]] GLCU_HOST_DEVICE bool empty() const { return end <= begin; }
    [[nodiscard]] GLCU_HOST_DEVICE bool whole() const { return end - begin == chunk_bytes; }
};

template <class Texel>
GLCU_HOST_DEVICE Group locate_group(const TilePlan& tiling, const Tile& tile, int patch,
                                    int thread) {
    const int patch_row = patch >> tiling.columns_log2;
    const int column = patch - (patch_row << tiling.columns_log2);
    const int x = (column * 4 + (thread & 3)) * Texel::per_group;
    const int y = (patch_row << patch_rows_log2) + (thread >> 2 & 7);
    const int begin = (tile.begin.x - x) * Texel::bytes;
    const int end = y >= tile.begin.y && y < tile.end.y ? (tile.end.x - x) * Texel::bytes : 0;
    return {{x, y},
            {(tile.corner.x + x) * Texel::bytes, tile.corner.y + y, tile.corner.z},
            begin > 0 ? begin : 0,
            end < chunk_bytes ? end : chunk_bytes};
}

/// A surface access must not cross the end of a row, so a part of a group moves in pieces. This
/// gives the size of the piece at `at`.
template <class Texel>
GLCU_HOST_DEVICE int piece_size(const Group& group, int at) {
    if constexpr (Texel::bytes >= 4) {
        return Texel::bytes;
    } else {
        return (at & 3) == 0 && at + 4 <= group.end ? 4 : Texel::bytes;
    }
}

/// Where channel `index` of the pixel `in_tile` lies in the stage.
GLCU_HOST_DEVICE inline std::byte* staged_element(const TileStage& staging, int2 in_tile,
                                                  int index) {
    const bool interleaved = staging.tiling.planes == 1;
    const int within = interleaved ? index * static_cast<int>(staging.memory.strides.channel) : 0;
    return staging.row_start(interleaved ? 0 : index, in_tile.y) +
           (in_tile.x * staging.tiling.step + within);
}

template <class Surfaces, class Texel>
class TileToSurface {
public:
    GLCU_HOST_DEVICE TileToSurface(const TransferJob& job, const TilePlan& tiling, uint3 block,
                                   std::byte* stage)
        : job_{job},
          tiling_{tiling},
          tile_{detail::locate_tile(job, tiling, job.to, job.from, block)},
          stage_{stage} {}

    [[nodiscard]] GLCU_HOST_DEVICE bool exists() const { return tile_.exists; }

    GLCU_HOST_DEVICE void first(int thread) const { staging().load(thread); }

    GLCU_HOST_DEVICE void second(int thread) const {
        GLCU_NO_UNROLL
        for (int patch = thread >> 5; patch < tiling_.patches(); patch += tile_warps) {
            const Group group = locate_group<Texel>(tiling_, tile_, patch, thread);
            if (!group.empty()) write(group, convert(group.in_tile));
        }
    }

private:
    static constexpr int count = Texel::per_group;

    [[nodiscard]] GLCU_HOST_DEVICE TileStage staging() const {
        return {job_, tiling_, job_.from, tile_, stage_};
    }

    GLCU_HOST_DEVICE void read_channel(const ChannelRule& rule, int2 at,
                                       unsigned (&bits)[count]) const {
        const std::byte* element = detail::staged_element(staging(), at, rule.source);
        const int step = tiling_.step;
        if (job_.verbatim) {
            GLCU_UNROLL
            for (int i = 0; i < count; ++i)
                bits[i] = load_as<WordOf<Texel::size>>(element + i * step);
            return;
        }
        float values[count];
        with_staged(job_.from.scalar, [&](auto tag) {
            using Tag = decltype(tag);
            GLCU_UNROLL
            for (int i = 0; i < count; ++i)
                values[i] =
                    decode<float>(Tag::scalar, load_as<typename Tag::Bits>(element + i * step));
        });
        adjust(rule, values);
        GLCU_UNROLL
        for (int i = 0; i < count; ++i)
            bits[i] = static_cast<unsigned>(encode(Texel::scalar, values[i]));
    }

    /// Pixels outside the region are converted from whatever the stage holds, and never written.
    [[nodiscard]] GLCU_HOST_DEVICE uint4 convert(int2 at) const {
        uint4 words{};
        GLCU_UNROLL
        for (int c = 0; c < Texel::channels; ++c) {
            const ChannelRule& rule = job_.rules[c];
            unsigned bits[count];
            if (rule.source < 0) {
                GLCU_UNROLL
                for (unsigned& value : bits) value = static_cast<unsigned>(rule.constant);
            } else {
                read_channel(rule, at, bits);
            }
            GLCU_UNROLL
            for (int i = 0; i < count; ++i)
                detail::insert(words, i * Texel::bytes + c * Texel::size, bits[i]);
        }
        return words;
    }

    GLCU_HOST_DEVICE void write(const Group& group, const uint4& words) const {
        if (group.whole()) {
            Surfaces::write(job_.to, group.in_surface, words);
            return;
        }
        GLCU_NO_UNROLL
        for (int at = group.begin; at < group.end;) {
            const int size = piece_size<Texel>(group, at);
            const int3 position{group.in_surface.x + at, group.in_surface.y, group.in_surface.z};
            const uint4 piece{detail::extract(words, at, size < 4 ? size : 4),
                              at == 0 ? words.y : words.w, 0, 0};
            detail::write_bytes<Surfaces>(job_.to, position, size, piece);
            at += size;
        }
    }

    const TransferJob& job_;
    const TilePlan& tiling_;
    Tile tile_;
    std::byte* stage_;
};

template <class Surfaces, class Texel>
class TileFromSurface {
public:
    GLCU_HOST_DEVICE TileFromSurface(const TransferJob& job, const TilePlan& tiling, uint3 block,
                                     std::byte* stage)
        : job_{job},
          tiling_{tiling},
          tile_{detail::locate_tile(job, tiling, job.from, job.to, block)},
          stage_{stage} {}

    [[nodiscard]] GLCU_HOST_DEVICE bool exists() const { return tile_.exists; }

    GLCU_HOST_DEVICE void first(int thread) const {
        // All the loads are issued first. The loop after them is not unrolled, to keep the code
        // small, so the groups move up in a queue instead of being indexed.
        uint4 queue[most_groups_per_thread]{};
        GLCU_UNROLL
        for (int i = 0; i < most_groups_per_thread; ++i) {
            const int patch = (thread >> 5) + i * tile_warps;
            if (patch >= tiling_.patches()) break;
            const Group group = locate_group<Texel>(tiling_, tile_, patch, thread);
            if (group.whole())
                queue[i] = Surfaces::template read<uint4>(job_.from, group.in_surface);
        }
        GLCU_NO_UNROLL
        for (int patch = thread >> 5; patch < tiling_.patches(); patch += tile_warps) {
            const Group group = locate_group<Texel>(tiling_, tile_, patch, thread);
            if (!group.empty()) convert(group.in_tile, group.whole() ? queue[0] : read_part(group));
            GLCU_UNROLL
            for (int i = 1; i < most_groups_per_thread; ++i) queue[i - 1] = queue[i];
        }
    }

    GLCU_HOST_DEVICE void second(int thread) const { staging().store(thread); }

private:
    static constexpr int count = Texel::per_group;

    [[nodiscard]] GLCU_HOST_DEVICE TileStage staging() const {
        return {job_, tiling_, job_.to, tile_, stage_};
    }

    [[nodiscard]] GLCU_HOST_DEVICE uint4 read_part(const Group& group) const {
        uint4 words{};
        GLCU_NO_UNROLL
        for (int at = group.begin; at < group.end;) {
            const int size = piece_size<Texel>(group, at);
            const int3 position{group.in_surface.x + at, group.in_surface.y, group.in_surface.z};
            const uint4 piece = detail::read_bytes<Surfaces>(job_.from, position, size);
            detail::insert(words, at, piece.x);
            if constexpr (Texel::bytes == 8) detail::insert(words, at + 4, piece.y);
            at += size;
        }
        return words;
    }

    /// Channel `source` of texel `i` of a group.
    GLCU_HOST_DEVICE static unsigned channel_of(const uint4& words, int i, int source) {
        if constexpr (Texel::channels == 1) {
            return detail::extract(words, i * Texel::size, Texel::size);
        } else {
            // The mask tells the compiler which words can hold the channel.
            return detail::extract(words, i * Texel::bytes | (source & 3) * Texel::size,
                                   Texel::size);
        }
    }

    template <int Size>
    GLCU_HOST_DEVICE void write_channel(std::byte* element, const unsigned (&bits)[count]) const {
        GLCU_UNROLL
        for (int i = 0; i < count; ++i)
            detail::store_as(element + i * tiling_.step, static_cast<WordOf<Size>>(bits[i]));
    }

    GLCU_HOST_DEVICE void convert_channel(const ChannelRule& rule, const uint4& words,
                                          std::byte* element) const {
        unsigned bits[count];
        GLCU_UNROLL
        for (int i = 0; i < count; ++i) bits[i] = channel_of(words, i, rule.source);
        if (job_.verbatim && rule.source >= 0) {
            write_channel<Texel::size>(element, bits);
            return;
        }
        if (rule.source < 0) {
            GLCU_NO_UNROLL
            for (int i = 0; i < count; ++i)
                store_scalar(element + i * tiling_.step, size_of(job_.to.scalar), rule.constant);
            return;
        }
        float values[count];
        GLCU_UNROLL
        for (int i = 0; i < count; ++i) values[i] = decode<float>(Texel::scalar, bits[i]);
        adjust(rule, values);
        with_staged(job_.to.scalar, [&](auto tag) {
            using Tag = decltype(tag);
            GLCU_UNROLL
            for (int i = 0; i < count; ++i)
                bits[i] = static_cast<unsigned>(encode(Tag::scalar, values[i]));
            this->template write_channel<sizeof(typename Tag::Bits)>(element, bits);
        });
    }

    GLCU_HOST_DEVICE void convert(int2 at, const uint4& words) const {
        if constexpr (Texel::channels == 1) {
            GLCU_NO_UNROLL
            for (int c = 0; c < job_.to.channels; ++c)
                convert_channel(job_.rules[c], words, detail::staged_element(staging(), at, c));
        } else {
            GLCU_UNROLL
            for (int c = 0; c < 4; ++c) {
                if (c >= job_.to.channels) break;
                convert_channel(job_.rules[c], words, detail::staged_element(staging(), at, c));
            }
        }
    }

    const TransferJob& job_;
    const TilePlan& tiling_;
    Tile tile_;
    std::byte* stage_;
};

}  // namespace glcu::detail
