#pragma once

namespace glcu::detail {

/// The base of a class that is neither copied nor moved.
struct Pinned {
    Pinned() = default;
    Pinned(const Pinned&) = delete;
    Pinned& operator=(const Pinned&) = delete;

protected:
    ~Pinned() = default;
};

}  // namespace glcu::detail
