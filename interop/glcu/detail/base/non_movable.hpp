#pragma once

namespace glcu::detail {

namespace no_adl {

/// The base of a class that is neither copied nor moved.
struct Pinned {
    Pinned() = default;
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;

protected:
    ~Pinned() = default;
};

}  // namespace no_adl

using no_adl::Pinned;

}  // namespace glcu::detail
