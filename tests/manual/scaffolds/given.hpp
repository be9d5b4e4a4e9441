#pragma once

// What the manual's fragments take for granted. They are only compiled, so nothing is defined.
// Every header that a fragment includes is here too, since the fragment lands inside a namespace.

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLFW/glfw3.h>
#include <cuda_gl_interop.h>

#include <functional>
#include <iostream>
#include <optional>
#include <vector>

#include <glcu/array_views.hpp>
#include <glcu/device.hpp>
#include <glcu/egl_device.hpp>
#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>
#include <glcu/jit.hpp>
#include <glcu/module.hpp>
#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>
#include <glcu/transfer.cuh>
#include <glcu/uploader.hpp>
#include <glcu/worker.hpp>

struct Particle {
    float4 position;
};

__global__ void advect(glcu::Span<Particle> points, glcu::Sampler2D<const uchar4> photo);
