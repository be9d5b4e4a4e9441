#include <cstdio>

#include <glcu/viewer.hpp>

#include "given.hpp"

namespace viewer_page {

extern cudaStream_t stream;
extern dim3 grid, block;
extern int n, count;
extern float *field, *batch, *speeds;
extern float4* particles;
__global__ void step(float* field);

void in_readme() {
#include "README/see-any-device-array.1.cpp"
}

void live() {
#include "viewer/the-viewer.1.cpp"
#include "viewer/what-it-shows.1.cpp"
}

void headless() {
#include "viewer/pictures-and-numbers-without-a-window.1.cpp"
}

}  // namespace viewer_page
