#pragma once

#include <cstddef>

namespace glcu::test {

/// How often this thread has called operator new, not counting calls by the fake CUDA runtime.
std::size_t allocations_on_this_thread();

}  // namespace glcu::test
