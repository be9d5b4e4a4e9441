#pragma once

// Reads and makes the capsules of DLPack, in which Python's array libraries exchange memory.

#include "bindings/calls.hpp"
#include "core/array_view.hpp"

namespace glcu::python {

/// Describes the array in a capsule. The capsule is not consumed, so the memory stays allocated for
/// as long as the capsule exists.
ArrayView read_capsule(nb::handle capsule);

/// Returns a capsule of DLPack 1.0 if `versioned`, and otherwise one of the earlier kind. It shares
/// the array's `keeper`, which the consumer may drop on any thread.
nb::object make_capsule(const ArrayView& array, bool versioned);

}  // namespace glcu::python
