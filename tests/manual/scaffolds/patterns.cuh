#include "given.hpp"

namespace patterns {

// clang-format off
#include "patterns/patterns-for-a-renderer.1.cpp"
#include "patterns/the-frame.1.cpp"
#include "patterns/separate-map-and-unmap-functions.1.cpp"
#include "patterns/resizing.1.cpp"
#include "patterns/cuda-graphs.1.cpp"
#include "patterns/cuda-graphs.2.cpp"
#include "patterns/threads.1.cpp"
#include "patterns/depth.1.cpp"
#include "patterns/depth.2.cpp"
#include "patterns/video-frames.1.cpp"
#include "patterns/teardown.1.cpp"
// clang-format on

}  // namespace patterns
