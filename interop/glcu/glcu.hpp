#pragma once

// The core of glcu. Kernels that fill a surface also need <glcu/fill.cuh>.

#include "glcu/buffer.hpp"
#include "glcu/convert.hpp"
#include "glcu/copy.hpp"
#include "glcu/diagnose.hpp"
#include "glcu/error.hpp"
#include "glcu/gl_loader.hpp"
#include "glcu/message.hpp"
#include "glcu/options.hpp"
#include "glcu/resource.hpp"
#include "glcu/sampler.hpp"
#include "glcu/scoped_map.hpp"
#include "glcu/span.hpp"
#include "glcu/surface.hpp"
#include "glcu/texel.hpp"
#include "glcu/texture.hpp"
#include "glcu/version.hpp"
