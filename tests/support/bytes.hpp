#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace glcu::test {

using Bytes = std::vector<std::byte>;

/// The bytes of `values`.
template <class T>
Bytes to_bytes(const std::vector<T>& values) {
    const auto bytes = std::as_bytes(std::span{values});
    return {bytes.begin(), bytes.end()};
}

/// As many whole `T`s as `bytes` holds.
template <class T>
std::vector<T> from_bytes(std::span<const std::byte> bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!values.empty()) {
        std::memcpy(static_cast<void*>(values.data()), bytes.data(), values.size() * sizeof(T));
    }
    return values;
}

/// Bytes that depend on their position and on `seed`. Read as halves or floats they are never NaN
/// or denormal, so no driver will alter them.
inline Bytes pattern(std::size_t size, std::uint32_t seed = 1) {
    Bytes bytes(size);
    std::uint32_t state = seed * 0x9E3779B9U;
    for (std::size_t i = 0; i < size; ++i) {
        state = (state * 1664525U) + 1013904223U;
        const auto random = static_cast<std::byte>(state >> 24U);
        const bool holds_exponent = i % 2 == 1;
        bytes[i] = holds_exponent ? (random & std::byte{0xBF}) | std::byte{0x04} : random;
    }
    return bytes;
}

}  // namespace glcu::test
