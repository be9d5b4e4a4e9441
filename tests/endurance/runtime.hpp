#pragma once

// What differs between the real runtime and the stand-in. Each program has its own definitions.

#include <cstdint>

namespace glcu::test {

bool on_stand_in();

/// Registrations, allocations, events and the rest. Only the stand-in counts them.
std::int64_t live_cuda_objects();

}  // namespace glcu::test
