#include "given.hpp"

namespace modules {

void launch(cudaStream_t stream, glcu::Buffer<float>& points, unsigned blocks) {
#include "modules/modules-kernels-loaded-at-run-time.1.cpp"
}

}  // namespace modules
