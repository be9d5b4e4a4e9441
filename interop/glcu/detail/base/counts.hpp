#pragma once

#include <cstddef>
#include <cstdint>

#include "glcu/detail/base/text.hpp"

namespace glcu::detail {

/// The bytes of `count` elements. Throws for none, and for more than any memory holds, which is
/// what a negative count becomes.
inline size_t bytes_of(size_t count, size_t element_bytes, const char* owner) {
    constexpr size_t most_bytes = size_t{1} << 48;
    if (count == 0 || count > most_bytes / element_bytes) {
        fail(Reason::invalid_argument,
             {owner, " cannot hold ", static_cast<std::int64_t>(count),
              " elements; ask for 1 or more, and no more than fit in memory"});
    }
    return count * element_bytes;
}

}  // namespace glcu::detail
