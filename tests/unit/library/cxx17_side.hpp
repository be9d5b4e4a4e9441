#pragma once

#include <vector>

#include <glcu/launch.hpp>

namespace glcu::test {

/// The value of __cplusplus in that file.
long standard_of_cxx17_side();

/// Appends arguments of 8, 3 and 4 bytes, and returns the block's layout.
std::vector<Parameter> append_in_cxx17(ArgumentBlock& block);

/// The sizes of ArgumentBlock, Module, Kernel, JitOptions, Worker and ContextScope.
std::vector<size_t> class_sizes_in_cxx17();

}  // namespace glcu::test
