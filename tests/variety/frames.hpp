#pragma once

// Runs a case. In each frame GL writes, CUDA reads and writes inside a map, and GL reads.

#include <cuda_runtime_api.h>

#include <cstddef>
#include <span>

#include "support/message_log.hpp"
#include "variety/cases/case.hpp"
#include "variety/gl/shaders.hpp"
#include "variety/verdict.hpp"

namespace glcu::test::variety {

/// A fault that the controls plant in the last frame, to show that the test notices it.
enum class Planted {
    nothing,
    stale_for_cuda,  ///< GL writes the object, and the model keeps the old bytes.
    bit_from_cuda,   ///< CUDA writes one bit that differs from the model.
    bit_outside,     ///< One bit differs from the model in a texel that the owner does not have.
};

/// What all cases use.
struct Bench {
    cudaStream_t stream;
    Shaders& shaders;
    MessageLog& messages;
    std::span<std::byte> host_memory;  ///< Page-locked, so that CUDA's copies do not wait.
};

/// Throws nothing, and leaves no GL error or GL object behind.
Outcome run_case(const Bench& bench, const Case& drawn, Planted planted = Planted::nothing);

}  // namespace glcu::test::variety
