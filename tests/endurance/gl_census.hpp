#pragma once

// Counts glcu's own GL objects as it makes and deletes them. GL has no such query, and its names
// tell nothing, since a driver may or may not use them again.

#include <cstdint>

namespace glcu::test {

enum class GlKind { buffer, texture, sampler, memory, sync };

/// A loader for set_gl_loader, whose functions keep the count.
void* find_counting_function(const char* name);

/// Made through that loader and not yet deleted.
std::int64_t live_gl_objects(GlKind kind);

}  // namespace glcu::test
