#pragma once

#include "common/gl.hpp"
#include "cook/manifest/type.hpp"

#include <vector_types.h>

namespace demo::cook {

// Each throws `BadInput` if OpenGL cannot hold that much.

gl::Buffer make_zeroed_buffer(std::size_t bytes);

/// A 2D texture for an image, or a 3D one for a volume.
gl::Texture make_zeroed_texture(const Type& type, int3 extent);

}  // namespace demo::cook
