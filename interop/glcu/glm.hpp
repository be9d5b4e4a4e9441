#pragma once

// Makes GLM's vectors of 1, 2 and 4 channels texel types: glm::vec4 for GL_RGBA32F, glm::u8vec4 for
// GL_RGBA8, and so on.

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "glcu/texel.hpp"

template <glm::length_t Channels, class Channel, glm::qualifier Qualifier>
struct glcu::TexelTraits<glm::vec<Channels, Channel, Qualifier>>
    : glcu::TexelOf<Channel, static_cast<int>(Channels)> {};
