#pragma once

// Counts the GL objects that glcu creates and deletes. GL has no query for the number of objects,
// and their names do not reveal it, since a driver may or may not reuse names.

#include <cstdint>

namespace glcu::test {

enum class GlKind { buffer, texture, sampler, memory, sync };

/// A loader for set_gl_loader, whose functions keep the count.
void* find_counting_function(const char* name);

/// The objects that were created through that loader and have not been deleted.
std::int64_t live_gl_objects(GlKind kind);

}  // namespace glcu::test
