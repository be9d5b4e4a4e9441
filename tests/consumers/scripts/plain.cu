// Needs each flag of the manual's nvcc line, and compiles much faster than a minimal example.

#include <GLFW/glfw3.h>
#include <glcu/fill.cuh>

void fill_and_finish(glcu::Surface3D<float> volume) {
    glcu::fill(nullptr, volume, [] __device__(int3 p) { return static_cast<float>(p.x); });
    glFinish();
}

int main() { return glfwGetVersionString() == nullptr ? 1 : 0; }
