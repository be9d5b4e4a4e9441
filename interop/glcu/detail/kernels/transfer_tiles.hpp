#pragma once

// The surface side of the tiled kernels: it converts between the stage and groups of texels.
// transfer_tiling.hpp explains the terms. A block runs first() in all its threads, waits at a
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
    int3 in_surface;  ///< Its first texel, with x in bytes.
    bool whole;       ///< Whether all its texels lie in the region.
    int begin;        ///< The bytes from `begin` to before `end` lie in the region.
    int end;
};

/// The groups of one thread. They lie in one row of the tile, every `step` pixels from `first` to
/// before `end`. The warps are shared out evenly among the "bands", which are the rows of patches.
template <class Texel>
struct GroupRow {
    int y;
    int first;
    int step;
    int end;  ///< It is 0 if the row lies outside the region.

    GLCU_HOST_DEVICE GroupRow(const TilePlan& tiling, const Tile& tile, int thread) {
        constexpr int patch_width = patch_bytes / Texel::bytes;
        const int warp = thread >> 5;
        const int bands_log2 = tiling.rows_log2 - patch_rows_log2;
        const int column = warp >> bands_log2;
        const int band = warp - (column << bands_log2);
        y = (band << patch_rows_log2) + (thread >> 2 & 7);
        first = column * patch_width + (thread & 3) * Texel::per_group;
        step = (tile_warps >> bands_log2) * patch_width;
        end = y >= tile.begin.y && y < tile.end.y ? tile.end.x : 0;
    }

    [[nodiscard]] GLCU_HOST_DEVICE Group group(const Tile& tile, int x) const {
        const int before = (tile.begin.x - x) * Texel::bytes;
        const int left = (end - x) * Texel::bytes;
        return {{(tile.corner.x + x) * Texel::bytes, tile.corner.y + y, tile.corner.z},
                x >= tile.begin.x && x + Texel::per_group <= end,
                before > 0 ? before : 0,
                left < chunk_bytes ? left : chunk_bytes};
    }
};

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
        // Testing this once is a few percent faster than testing it for each group.
        if (job_.verbatim) {
            write_row<true>(thread);
        } else {
            write_row<false>(thread);
        }
    }

private:
    static constexpr int count = Texel::per_group;

    [[nodiscard]] GLCU_HOST_DEVICE TileStage staging() const {
        return {job_, tiling_, job_.from, tile_, stage_};
    }

    /// `Verbatim` is TransferJob::verbatim.
    template <bool Verbatim>
    GLCU_HOST_DEVICE void write_row(int thread) const {
        const GroupRow<Texel> row{tiling_, tile_, thread};
        int starts[Texel::channels];
        GLCU_UNROLL
        for (int c = 0; c < Texel::channels; ++c) {
            const int source = job_.rules[c].source;
            starts[c] = staging().row_start(row.y, source < 0 ? 0 : source);
        }
        GLCU_NO_UNROLL
        for (int x = row.first; x < row.end; x += row.step)
            write(row.group(tile_, x), convert<Verbatim>(stage_ + x * tiling_.step, starts));
    }

    template <bool Verbatim>
    GLCU_HOST_DEVICE void read_channel(const ChannelRule& rule, const std::byte* element,
                                       unsigned (&bits)[count]) const {
        const int step = tiling_.step;
        if constexpr (Verbatim) {
            GLCU_UNROLL
            for (int i = 0; i < count; ++i)
                bits[i] = load_as<WordOf<Texel::size>>(element + i * step);
        } else {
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
    }

    /// The source of channel c begins `starts[c]` bytes after `column`. Pixels outside the region
    /// are converted from whatever the stage holds, and never written.
    template <bool Verbatim>
    [[nodiscard]] GLCU_HOST_DEVICE uint4 convert(const std::byte* column,
                                                 const int (&starts)[Texel::channels]) const {
        uint4 words{};
        GLCU_UNROLL
        for (int c = 0; c < Texel::channels; ++c) {
            const ChannelRule& rule = job_.rules[c];
            unsigned bits[count];
            if (rule.source < 0) {
                GLCU_UNROLL
                for (unsigned& value : bits) value = static_cast<unsigned>(rule.constant);
            } else {
                read_channel<Verbatim>(rule, column + starts[c], bits);
            }
            GLCU_UNROLL
            for (int i = 0; i < count; ++i)
                detail::insert(words, i * Texel::bytes + c * Texel::size, bits[i]);
        }
        return words;
    }

    GLCU_HOST_DEVICE void write(const Group& group, const uint4& words) const {
        if (group.whole) {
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
        const GroupRow<Texel> row{tiling_, tile_, thread};
        uint4 queue[most_groups_read]{};
        GLCU_UNROLL
        for (int i = 0; i < most_groups_read; ++i) {
            const Group group = row.group(tile_, row.first + i * row.step);
            if (group.whole) queue[i] = Surfaces::template read<uint4>(job_.from, group.in_surface);
        }
        int starts[4];
        GLCU_UNROLL
        for (int c = 0; c < 4; ++c)
            starts[c] = staging().row_start(row.y, c < job_.to.channels ? c : 0);
        GLCU_NO_UNROLL
        for (int x = row.first; x < row.end; x += row.step) {
            const Group group = row.group(tile_, x);
            convert(group.whole ? queue[0] : read_part(group), stage_ + x * tiling_.step, starts);
            GLCU_UNROLL
            for (int i = 1; i < most_groups_read; ++i) queue[i - 1] = queue[i];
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

    /// Channel c begins `starts[c]` bytes after `column`.
    GLCU_HOST_DEVICE void convert(const uint4& words, std::byte* column,
                                  const int (&starts)[4]) const {
        if constexpr (Texel::channels == 1) {
            // A group has so many texels that unrolling would make the code large. Indexing
            // `starts` would move it to local memory.
            GLCU_NO_UNROLL
            for (int c = 0; c < job_.to.channels; ++c) {
                const int start =
                    c < 2 ? (c == 0 ? starts[0] : starts[1]) : (c == 2 ? starts[2] : starts[3]);
                convert_channel(job_.rules[c], words, column + start);
            }
        } else {
            GLCU_UNROLL
            for (int c = 0; c < 4; ++c) {
                if (c >= job_.to.channels) break;
                convert_channel(job_.rules[c], words, column + starts[c]);
            }
        }
    }

    const TransferJob& job_;
    const TilePlan& tiling_;
    Tile tile_;
    std::byte* stage_;
};

}  // namespace glcu::detail
