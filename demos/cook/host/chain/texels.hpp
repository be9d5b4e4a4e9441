#pragma once

// Converts texels between formats. The code runs on both the host and the device.

#include <glcu/convert.hpp>

#include <cstddef>
#include <string_view>

namespace demo::cook {

struct TexelFormat {
    bool floats = false;  ///< If false, the channels are normalised bytes.
    int channels = 4;

    [[nodiscard]] __host__ __device__ int bytes() const { return floats ? 4 * channels : channels; }
};

/// Converts one texel. A texel of any format is passed as its raw bytes at the start of a uint4.
struct TexelConverter {
    static constexpr int zero = 4;
    static constexpr int one = 5;

    TexelFormat from;
    TexelFormat to;
    int4 swizzle{};  ///< For each channel of `to`: a channel index in `from`, `zero` or `one`.

    [[nodiscard]] __host__ __device__ uint4 operator()(uint4 texel) const {
        const float4 values{channel(texel, swizzle.x), channel(texel, swizzle.y),
                            channel(texel, swizzle.z), channel(texel, swizzle.w)};
        if (to.floats) return bits_as<uint4>(values);
        return {bits_as<unsigned>(glcu::to_unorm8(values)), 0, 0, 0};
    }

private:
    template <class To, class From>
    __host__ __device__ static To bits_as(const From& value) {
        To bits;
        memcpy(&bits, &value, sizeof bits);
        return bits;
    }

    [[nodiscard]] __host__ __device__ float channel(uint4 texel, int source) const {
        if (source >= zero) return source == one ? 1.0F : 0.0F;
        if (!from.floats) return glcu::to_float(static_cast<unsigned char>(texel.x >> 8 * source));
        const unsigned low = source == 0 ? texel.x : texel.y;
        const unsigned high = source == 2 ? texel.z : texel.w;
        return bits_as<float>(source < 2 ? low : high);
    }
};

/// Matches channels by their letters in orders such as "bgra". A single channel becomes grey.
/// Otherwise a missing colour channel is 0. A missing alpha is always 1.
inline TexelConverter make_texel_converter(bool from_floats, std::string_view from, bool to_floats,
                                           std::string_view to) {
    const auto source = [&](std::size_t index) {
        if (index >= to.size()) return TexelConverter::zero;
        const std::size_t found = from.find(to[index]);
        if (found != std::string_view::npos) return static_cast<int>(found);
        if (to[index] == 'a') return TexelConverter::one;
        return from.size() == 1 ? 0 : TexelConverter::zero;
    };
    return {{from_floats, static_cast<int>(from.size())},
            {to_floats, static_cast<int>(to.size())},
            {source(0), source(1), source(2), source(3)}};
}

}  // namespace demo::cook
