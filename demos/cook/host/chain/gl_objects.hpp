#pragma once

#include "common/gl.hpp"
#include "cook/manifest/type.hpp"

#include <vector_types.h>

namespace demo::cook {

// Both functions throw `BadInput` if the object is too large for OpenGL.

gl::Buffer make_zeroed_buffer(std::size_t bytes);

/// Creates a 2D texture for an image, or a 3D texture for a volume.
gl::Texture make_zeroed_texture(const Type& type, int3 extent);

}  // namespace demo::cook
