#pragma once

namespace glcu::detail {

namespace no_adl {

/// The base of a class that is neither copied nor moved.
struct NonMovable {
    NonMovable() = default;
    NonMovable(const NonMovable&) = delete;
    NonMovable& operator=(const NonMovable&) = delete;

protected:
    ~NonMovable() = default;
};

}  // namespace no_adl

using no_adl::NonMovable;

}  // namespace glcu::detail
