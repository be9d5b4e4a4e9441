// Added in 1.1: the descriptions of memory and the options of glcu::transfer, in plain C++.

#include <glcu/error.hpp>
#include <glcu/pixels.hpp>
#include <glcu/transfer_options.hpp>
#include <glcu/video_frame.hpp>

#include "gives.hpp"

namespace api {

static_assert(numbered_in_order(glcu::ElementType::uint8, glcu::ElementType::uint16,
                                glcu::ElementType::uint32, glcu::ElementType::int8,
                                glcu::ElementType::int16, glcu::ElementType::int32,
                                glcu::ElementType::float16, glcu::ElementType::bfloat16,
                                glcu::ElementType::float32, glcu::ElementType::float64));
static_assert(numbered_in_order(glcu::ChannelOrder::rgba, glcu::ChannelOrder::bgra,
                                glcu::ChannelOrder::argb, glcu::ChannelOrder::abgr));
static_assert(numbered_in_order(glcu::Srgb::keep, glcu::Srgb::decode, glcu::Srgb::encode));
static_assert(numbered_in_order(glcu::VideoFormat::nv12, glcu::VideoFormat::p010));
static_assert(numbered_in_order(glcu::YuvMatrix::bt601, glcu::YuvMatrix::bt709,
                                glcu::YuvMatrix::bt2020));
static_assert(numbered_in_order(glcu::YuvRange::limited, glcu::YuvRange::full));
static_assert(glcu::Reason::host_pointer > glcu::Reason::no_egl_device);

static_assert(glcu::element_size(glcu::Pixels<const __nv_bfloat16>::type) == 2);
static_assert(glcu::Pixels<short>::type == glcu::ElementType::int16);

constexpr glcu::TransferOptions transfer_defaults;
static_assert(transfer_defaults.source_order == glcu::ChannelOrder::rgba &&
              transfer_defaults.destination_order == glcu::ChannelOrder::rgba &&
              transfer_defaults.scale.w == 1 && transfer_defaults.bias.w == 0 &&
              transfer_defaults.srgb == glcu::Srgb::keep && !transfer_defaults.grey);

constexpr glcu::VideoFrame default_frame = glcu::nv12(nullptr, nullptr, 2048, {1920, 1080});
static_assert(default_frame.matrix == glcu::YuvMatrix::bt709 &&
              default_frame.range == glcu::YuvRange::limited && !default_frame.top_first &&
              default_frame.flipped().top_first);

void describe_memory(float* floats, const unsigned char* bytes, void* unknown) {
    gives<glcu::Pixels<float>>(glcu::planar(floats, {4, 3, 1}, 3).flipped());
    gives<glcu::Pixels<const unsigned char>>(glcu::interleaved(bytes, {4, 3, 1}, 3));
    gives<glcu::AnyPixels>(glcu::planar(unknown, glcu::ElementType::float16, {4, 3, 1}, 3));
    gives<glcu::AnyPixels>(glcu::interleaved(unknown, glcu::ElementType::int8, {4, 3, 1}, 3));

    const glcu::Pixels<float> strided{
        .data = floats,
        .extent = {4, 3, 2},
        .channels = 2,
        .strides = glcu::Strides{.x = 1, .y = -4, .z = 0, .channel = 12}};
    const glcu::Pixels<const float> readable = strided;
    const glcu::AnyPixels any = readable;
    gives<bool>(any.flipped().read_only);
    gives<glcu::ElementType>(any.type);

    const glcu::VideoFrame frame =
        glcu::p010(bytes, bytes, 64, {4, 2}, glcu::YuvMatrix::bt2020, glcu::YuvRange::full);
    gives<const void*>(frame.luma);
    gives<const void*>(frame.chroma);
    gives<size_t>(frame.pitch_bytes);
    gives<int2>(frame.extent);
    gives<glcu::VideoFormat>(frame.format);
}

}  // namespace api
