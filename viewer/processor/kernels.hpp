#pragma once

// The viewer's own kernels. Each is a loop around a job, and each of these functions queues one.

#include "viewer/jobs/job.hpp"

#include <glcu/surface.hpp>

namespace glcu::viewer {

void launch(cudaStream_t stream, const Job& job, unsigned multiprocessors);

void paint(cudaStream_t stream, Surface2D<uchar4> picture, const ShadeImage& shade);
void paint(cudaStream_t stream, Surface2D<uchar4> picture, const ShadePoints& shade);
void paint(cudaStream_t stream, Surface3D<__half> volume, const PlaceVoxels& voxels);

}  // namespace glcu::viewer
