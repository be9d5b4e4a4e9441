#include "given.hpp"

namespace readme {

void frame(cudaStream_t stream, GLuint volume_name, GLuint buffer_name, GLuint photo_name,
           dim3 grid, dim3 block, float time) {
#include "README/glcu.1.cpp"
}

}  // namespace readme
