#pragma once

// The work of one thread of the general kernel, which takes any types, any strides and any two
// sides, one texel at a time.
//
// `Surfaces` has static functions read<T>(side, position) and write(side, position, word), where
// the position's x counts bytes. The kernels pass CUDA's surface calls, and the tests pass arrays
// on the host.

#include "glcu/detail/kernels/transfer_plan.hpp"

namespace glcu::detail {

template <int Bytes>
using WordOf = typename WordOfSize<Bytes>::Type;

/// Reads a T from an address that is aligned for it.
template <class T>
GLCU_HOST_DEVICE T load_as(const std::byte* address) {
#if defined(__CUDA_ARCH__)
    return *reinterpret_cast<const T*>(address);
#else
    T value;
    memcpy(&value, address, sizeof(T));
    return value;
#endif
}

template <class T>
GLCU_HOST_DEVICE void store_as(std::byte* address, T value) {
#if defined(__CUDA_ARCH__)
    *reinterpret_cast<T*>(address) = value;
#else
    memcpy(address, &value, sizeof(T));
#endif
}

GLCU_HOST_DEVICE inline ScalarBits load_scalar(const std::byte* address, int size) {
    if (size == 1) return load_as<unsigned char>(address);
    if (size == 2) return load_as<unsigned short>(address);
    return size == 4 ? load_as<unsigned>(address) : load_as<ScalarBits>(address);
}

GLCU_HOST_DEVICE inline void store_scalar(std::byte* address, int size, ScalarBits bits) {
    if (size == 1) detail::store_as(address, static_cast<unsigned char>(bits));
    if (size == 2) detail::store_as(address, static_cast<unsigned short>(bits));
    if (size == 4) detail::store_as(address, static_cast<unsigned>(bits));
    if (size == 8) detail::store_as(address, bits);
}

// Up to 16 bytes of texels are held in a uint4. These two reach into it without indexing at run
// time, which would move it from registers to local memory.

/// Returns the `size` bytes, at most 4, that start `at` bytes into `words`.
GLCU_HOST_DEVICE inline unsigned extract(const uint4& words, int at, int size) {
    const unsigned low = (at & 4) == 0 ? words.x : words.y;
    const unsigned high = (at & 4) == 0 ? words.z : words.w;
    return (at < 8 ? low : high) >> (at & 3) * 8 & ~0U >> (32 - size * 8);
}

/// Puts `bits` where `words` has zeros.
GLCU_HOST_DEVICE inline void insert(uint4& words, int at, unsigned bits) {
    const unsigned shifted = bits << (at & 3) * 8;
    words.x |= at >> 2 == 0 ? shifted : 0;
    words.y |= at >> 2 == 1 ? shifted : 0;
    words.z |= at >> 2 == 2 ? shifted : 0;
    words.w |= at >> 2 == 3 ? shifted : 0;
}

/// Reads `size` bytes of a surface, a power of two up to 16.
template <class Surfaces>
GLCU_HOST_DEVICE uint4 read_bytes(const TransferSide& side, int3 at, int size) {
    if (size == 1) return {Surfaces::template read<WordOf<1>>(side, at), 0, 0, 0};
    if (size == 2) return {Surfaces::template read<WordOf<2>>(side, at), 0, 0, 0};
    if (size == 4) return {Surfaces::template read<WordOf<4>>(side, at), 0, 0, 0};
    if (size == 16) return Surfaces::template read<WordOf<16>>(side, at);
    const auto pair = Surfaces::template read<WordOf<8>>(side, at);
    return {pair.x, pair.y, 0, 0};
}

template <class Surfaces>
GLCU_HOST_DEVICE void write_bytes(const TransferSide& side, int3 at, int size, uint4 words) {
    if (size == 1) Surfaces::write(side, at, static_cast<WordOf<1>>(words.x));
    if (size == 2) Surfaces::write(side, at, static_cast<WordOf<2>>(words.x));
    if (size == 4) Surfaces::write(side, at, words.x);
    if (size == 8) Surfaces::write(side, at, uint2{words.x, words.y});
    if (size == 16) Surfaces::write(side, at, words);
}

GLCU_HOST_DEVICE inline int3 surface_position(const TransferSide& side, int3 p, int texel_bytes) {
    return {(side.offset.x + p.x) * texel_bytes, side.offset.y + p.y, side.offset.z + p.z};
}

GLCU_HOST_DEVICE inline std::byte* pixel_address(const TransferSide& side, int3 p) {
    return side.data + (p.x * side.strides.x + p.y * side.strides.y + p.z * side.strides.z);
}

/// The row of a video frame's luma plane that holds row `y` of the transfer.
GLCU_HOST_DEVICE inline int video_row(const TransferJob& job, int y) {
    return job.from.top_first ? job.extent.y - 1 - y : y;
}

/// Reads the stored channels of a pixel. Those of a video frame are Y, Cb and Cr.
template <class Surfaces>
GLCU_HOST_DEVICE void read_texel(const TransferJob& job, int3 p, ScalarBits (&channels)[4]) {
    const TransferSide& from = job.from;
    const int size = size_of(from.scalar);
    if (from.is_surface()) {
        const int bytes = size * from.channels;
        const uint4 words =
            detail::read_bytes<Surfaces>(from, detail::surface_position(from, p, bytes), bytes);
        GLCU_UNROLL
        for (int c = 0; c < 4; ++c) channels[c] = detail::extract(words, c * size, size);
    } else if (from.place == Place::video) {
        const int row = video_row(job, p.y);
        const std::byte* chroma =
            detail::pixel_address(from, {p.x & ~1, row >> 1, 0}) + from.strides.channel;
        channels[0] = load_scalar(detail::pixel_address(from, {p.x, row, 0}), size);
        channels[1] = load_scalar(chroma, size);
        channels[2] = load_scalar(chroma + size, size);
    } else {
        const std::byte* pixel = detail::pixel_address(from, p);
        GLCU_UNROLL
        for (int c = 0; c < 4; ++c) {
            if (c < from.channels)
                channels[c] = load_scalar(pixel + c * from.strides.channel, size);
        }
    }
}

/// Makes one channel of the destination, and computes in `Real`.
template <class Real>
GLCU_HOST_DEVICE ScalarBits convert_channel(const TransferJob& job, const ChannelRule& rule,
                                            const ScalarBits (&channels)[4]) {
    if (rule.source < 0) return rule.constant;
    const auto [first, second, third, fourth] = channels;
    const ScalarBits low = (rule.source & 1) == 0 ? first : second;
    const ScalarBits high = (rule.source & 1) == 0 ? third : fourth;
    const ScalarBits bits = rule.source < 2 ? low : high;
    if (job.verbatim) return bits;
    const auto sample = [&](int c) { return small_to_float(static_cast<unsigned>(channels[c])); };
    Real value[]{job.from.place == Place::video ? from_yuv(rule, sample(0), sample(1), sample(2))
                                                : decode<Real>(job.from.scalar, bits)};
    adjust(rule, value);
    return encode(job.to.scalar, value[0]);
}

/// `p` counts from the corner of the region.
template <class Surfaces>
GLCU_HOST_DEVICE void transfer_texel(const TransferJob& job, int3 p) {
    ScalarBits channels[4]{};
    detail::read_texel<Surfaces>(job, p, channels);

    const TransferSide& to = job.to;
    const int size = size_of(to.scalar);
    const bool precise = needs_double(job.from.scalar) || needs_double(to.scalar);
    uint4 words{};
    GLCU_NO_UNROLL
    for (int c = 0; c < to.channels; ++c) {
        const ScalarBits bits = precise ? convert_channel<double>(job, job.rules[c], channels)
                                        : convert_channel<float>(job, job.rules[c], channels);
        if (to.is_surface()) {
            detail::insert(words, c * size, static_cast<unsigned>(bits));
        } else {
            store_scalar(detail::pixel_address(to, p) + c * to.strides.channel, size, bits);
        }
    }
    if (!to.is_surface()) return;
    const int bytes = size * to.channels;
    detail::write_bytes<Surfaces>(to, detail::surface_position(to, p, bytes), bytes, words);
}

}  // namespace glcu::detail
