#pragma once

// The ways in which GL writes and reads a box of tightly packed texels. The pack and unpack
// alignments must be 1.

#include <span>

#include "variety/cases/case.hpp"
#include "variety/gl/shaders.hpp"

namespace glcu::test::variety {

/// The two clearing writers use only the first texel. ImageWriter::mipmap uploads, and leaves it to
/// the caller to generate the other levels.
void write_texels(Shaders& shaders, ImageWriter how, const ImageLevel& image, const Box& box,
                  std::span<const std::byte> texels);

Bytes read_texels(Shaders& shaders, ImageReader how, const ImageLevel& image, const Box& box);

/// A driver may call any framebuffer unsupported. Mesa does so for some incomplete mip chains.
bool is_supported_attachment(const ImageLevel& image);

/// Attaches one layer, face or slice to the bound framebuffer.
void attach_layer(const ImageLevel& image, int layer);

}  // namespace glcu::test::variety
