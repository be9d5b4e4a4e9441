#pragma once

#include <cstddef>
#include <cstdint>

#include "glcu/detail/base/text.hpp"

namespace glcu::detail {

/// The size of `count` elements in bytes. Throws for a count of 0, and for one that no memory could
/// hold, such as a negative number converted to size_t.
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
