#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "glcu/resource.hpp"

namespace glcu {

/// A GL buffer of any use, as an array of T. With a const T, CUDA only reads.
template <class T>
class Buffer : public Resource {
    static_assert(std::is_trivially_destructible_v<T>, "glcu: a buffer holds plain data");

public:
    /// Registers the buffer `gl_name` of the current GL context. Throws Error if there is no such
    /// context or buffer, or CUDA refuses. The driver may wait for GL and the device.
    explicit Buffer(unsigned gl_name, Options options = {},
                    SourceLocation where = SourceLocation::current())
        : Resource{{detail::Kind::buffer, gl_name, {}, std::is_const_v<T>, options}, where} {}

    /// The whole elements that the buffer held at the last registration or map.
    [[nodiscard]] size_t size() const { return link()->storage().bytes / sizeof(T); }

protected:
    explicit Buffer(std::unique_ptr<detail::ResourceState> link) : Resource{std::move(link)} {}
};

}  // namespace glcu
