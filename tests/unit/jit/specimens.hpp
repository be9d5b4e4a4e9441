#pragma once

// kernels.cu, embedded so that the tests need no file beside them.

#include <cstddef>
#include <span>
#include <string>

namespace glcu::test {

std::string kernels_text();

/// A cubin and PTX for sm_75. Later cards run the PTX.
std::span<const std::byte> kernels_fatbin();

}  // namespace glcu::test
