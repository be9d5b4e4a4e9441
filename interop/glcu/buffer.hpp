#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "glcu/resource.hpp"

namespace glcu {

/// Shares a GL buffer of any kind with CUDA, as an array of T. With a const T, CUDA only reads it.
///
///     glcu::Buffer<float4> points{vbo};
///     glcu::ScopedMap mapped{stream, points};
///     move<<<grid, block, 0, stream>>>(mapped.span(points));
template <class T>
class Buffer : public Resource {
    static_assert(std::is_trivially_destructible_v<T>, "glcu: a buffer holds plain data");

public:
    /// Registers the buffer `gl_name` of the current GL context. Throws Error if there is no such
    /// context or buffer, or CUDA refuses. Waits for GL, and the driver may wait for the device.
    explicit Buffer(unsigned gl_name, Options options = {},
                    SourceLocation where = SourceLocation::current())
        : Resource{{detail::Kind::buffer, gl_name, {}, std::is_const_v<T>, options}, where} {}

    /// The number of whole elements that the buffer held at the last registration or map.
    [[nodiscard]] size_t size() const { return state()->storage().bytes / sizeof(T); }

protected:
    explicit Buffer(std::unique_ptr<detail::ResourceState> state) : Resource{std::move(state)} {}
};

}  // namespace glcu
