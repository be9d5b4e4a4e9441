#pragma once

// The part of the viewer's rows that uses its internal headers, which are not written for nvcc.

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <glcu/pixels.hpp>

#include "benchmarks/comparison.hpp"

namespace bench {

/// Times a frame from the call that shows it to its finished 1080p picture. `rewrite` queues new
/// voxels, and is not timed.
void time_new_volumes(Row& row, const glcu::AnyPixels& volume,
                      const std::function<void()>& rewrite);

/// Fails the row if the picture is nearly empty, and saves it if GLCU_BENCH_PICTURES is set.
void check_viewer_picture(const std::vector<std::byte>& png, const std::string& name);

}  // namespace bench
