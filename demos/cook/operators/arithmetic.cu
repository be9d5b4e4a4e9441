// Shows numbers, tuples, a matrix and an array. All of them except `scale` are in device memory, so
// the kernel reaches them through pointers.

#include "attributes.h"

namespace {

using Matrix = glcu::op::Matrix<double, 4>;

__device__ Matrix squared(const Matrix& matrix) {
    Matrix product{};
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            for (int k = 0; k < 4; ++k) {
                product.m[row][column] += matrix.m[row][k] * matrix.m[k][column];
            }
        }
    }
    return product;
}

}  // namespace

// One thread runs for each point. Thread 0 runs even if there are no points.
extern "C" __global__ void cook(Inputs inputs, Outputs outputs) {
    const size_t i = glcu::op::thread_position().x;
    if (i < outputs.points.size()) {
        const auto [x, y, z] = inputs.points[i];
        outputs.points[i] = {x * inputs.scale.x, y * inputs.scale.y, z * inputs.scale.z};
    }
    if (i != 0) return;

    *outputs.sum = *inputs.a + *inputs.b;
    *outputs.half = glcu::to_half(2 * glcu::to_float(*inputs.half));
    *outputs.color = {2 * inputs.color->x, 2 * inputs.color->y, 2 * inputs.color->z};
    *outputs.matrix = squared(*inputs.matrix);
}
