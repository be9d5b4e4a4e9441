// Added in 1.1: glcu::transfer.

#include <glcu/transfer.cuh>

namespace api {

void use_transfer(cudaStream_t stream, glcu::Pixels<float> pixels, const glcu::AnyPixels& any,
                  const glcu::VideoFrame& video, glcu::Surface2D<uchar4> image,
                  glcu::Surface3D<const uchar4> volume, const glcu::AnySurface& surface) {
    const glcu::Region region{{2, 2}, {8, 8}};
    const glcu::TransferOptions options{.source_order = glcu::ChannelOrder::bgra};
    glcu::transfer(stream, pixels, image);
    glcu::transfer(stream, any, image, {.srgb = glcu::Srgb::encode});
    glcu::transfer(stream, pixels.flipped(), image, {{2, 2}, {8, 8}});
    glcu::transfer(stream, volume, pixels, region, options, glcu::SourceLocation::current());
    glcu::transfer(stream, video, image, region);
    glcu::transfer(stream, video, pixels);
    glcu::transfer(stream, pixels, any, options);
    glcu::transfer(stream, surface, image);
    glcu::transfer(stream, volume, region, surface);
    glcu::transfer(stream, volume, region, image, {4, 4, 0}, options);
}

}  // namespace api
