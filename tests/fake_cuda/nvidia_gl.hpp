#pragma once

#include <span>

#include "support/gl_transfer.hpp"

namespace fake_cuda {

/// While this object lives, Mesa gives NVIDIA as its vendor and has two faults of NVIDIA's GL.
/// Use it on one thread, and pass `find_function` to glcu::set_gl_loader so that glcu sees it too.
///
/// - An upload can overtake the work that was queued before an unmap, which then overwrites it. A
///   buffer texture prevents that. For glNamedBufferSubData, so does a queued read of the buffer.
/// - GL misses CUDA's writes to the later faces of a mutable cube map, until it has written or
///   attached them.
class NvidiaGl {
public:
    NvidiaGl();
    NvidiaGl(const NvidiaGl&) = delete;
    NvidiaGl& operator=(const NvidiaGl&) = delete;
    ~NvidiaGl();

    /// Returns the replacement for a GL function, or null if it has none.
    static void* find_function(const char* name);
};

// An unmap gives CUDA's writes to GL through these two functions.
void deliver_buffer(GLuint buffer, std::span<const std::byte> bytes);
void deliver_image(glcu::test::GlImage image, std::span<const std::byte> texels);

}  // namespace fake_cuda
