#pragma once

// What differs between the real and the fake CUDA runtime. Each program has its own definitions.

#include <cstdint>

namespace glcu::test {

bool on_stand_in();

/// The number of live registrations, allocations, events and other CUDA objects. Only the fake
/// runtime counts them.
std::int64_t live_cuda_objects();

}  // namespace glcu::test
