#pragma once

namespace glcu::detail {

namespace no_adl {

/// A base class that forbids copying and moving.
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
