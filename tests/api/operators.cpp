// The operators' C ABI, whose bytes are in stored binaries, and its C++ views.

#include <glcu/operator.h>
#include <glcu/operator_views.hpp>

#include "gives.hpp"

namespace api {

static_assert(GLCU_OPERATOR_ABI >= 1);

static_assert(sizeof(GlcuArray) == 16 && GLCU_OFFSET_OF(GlcuArray, data) == 0 &&
              GLCU_OFFSET_OF(GlcuArray, size) == 8);
static_assert(sizeof(GlcuImage) == 40 && offsetof(GlcuImage, handle) == 0 &&
              offsetof(GlcuImage, data) == 8 && offsetof(GlcuImage, width) == 16 &&
              offsetof(GlcuImage, height) == 20 && offsetof(GlcuImage, depth) == 24);
static_assert(sizeof(GlcuChannels) == 40 && offsetof(GlcuChannels, data) == 0 &&
              offsetof(GlcuChannels, names) == 8 && offsetof(GlcuChannels, count) == 16 &&
              offsetof(GlcuChannels, length) == 20 && offsetof(GlcuChannels, rate) == 24);
static_assert(sizeof(GlcuTransform) == 64 && offsetof(GlcuTransform, m) == 0);
static_assert(sizeof(GlcuCamera) == 256 && offsetof(GlcuCamera, view) == 0 &&
              offsetof(GlcuCamera, projection) == 64 && offsetof(GlcuCamera, inverse_view) == 128 &&
              offsetof(GlcuCamera, inverse_projection) == 192);
static_assert(sizeof(GlcuTime) == 32 && offsetof(GlcuTime, seconds) == 0 &&
              offsetof(GlcuTime, delta) == 8 && offsetof(GlcuTime, frame) == 16);
static_assert(sizeof(GlcuSize) == 24 && offsetof(GlcuSize, x) == 0 && offsetof(GlcuSize, y) == 8 &&
              offsetof(GlcuSize, z) == 16);
static_assert(offsetof(GlcuCall, size) == 0 && offsetof(GlcuCall, device) == 4 &&
              offsetof(GlcuCall, stream) == 8 && offsetof(GlcuCall, inputs) == 16 &&
              offsetof(GlcuCall, outputs) == 24);

static_assert(std::same_as<decltype(glcu_operator_abi), unsigned()>);
static_assert(std::same_as<decltype(glcu_operator_attach), const char*(const GlcuCall*, void**)>);
static_assert(std::same_as<decltype(glcu_operator_detach), void(void*)>);
static_assert(std::same_as<decltype(glcu_operator_execute), const char*(void*, const GlcuCall*)>);
static_assert(std::same_as<decltype(glcu_operator_stamp), unsigned long long()>);
static_assert(
    std::same_as<decltype(glcu_operator_wants), int(void*, const GlcuCall*, const char*)>);
static_assert(std::same_as<decltype(glcu_operator_output_size),
                           void(void*, const GlcuCall*, const char*, GlcuSize*)>);

GLCU_OPERATOR_EXPORT void exported_by_an_operator();

template <class View>
void use_operator_image(const View& image) {
    static_assert(sizeof(View) == sizeof(GlcuImage) && std::derived_from<View, GlcuImage>);
    gives<int3>(image.extent());
    gives<bool>(image.empty());
    gives<bool>(image.contains(1, 2));
    gives<bool>(image.contains(1, 2, 3));
}

template <class View, class Core>
void use_operator_view() {
    use_operator_image(View{});
    gives<Core>(View{}.view());
}

void use_operator_views(const GlcuTransform& transform) {
    use_operator_view<glcu::op::Surface2D<float>, glcu::Surface2D<float>>();
    use_operator_view<glcu::op::Surface3D<const float>, glcu::Surface3D<const float>>();
    use_operator_view<glcu::op::Sampler2D<const float4>, glcu::Sampler2D<const float4>>();
    use_operator_view<glcu::op::Sampler3D<const float>, glcu::Sampler3D<const float>>();
    gives<float3>(glcu::op::transform_point(transform, {1, 2, 3}));
}

void use_operator_memory(const glcu::op::Linear<float>& linear,
                         const glcu::op::Channels<const float>& channels) {
    use_operator_image(linear);
    gives<glcu::Span<float>>(linear.texels());
    linear.at(1, 2) = linear.at(1, 2, 3);
    static_assert(sizeof(channels) == sizeof(GlcuChannels));
    gives<glcu::Span<const float>>(channels.track(0));
}

void use_operator_values(glcu::op::Tuple<float, 2>& two, glcu::op::Tuple<float, 3>& three,
                         const glcu::op::Tuple<float, 4>& four,
                         const glcu::op::Matrix<double, 3>& matrix) {
    static_assert(sizeof(two) == 8 && sizeof(three) == 12 && sizeof(four) == 16 &&
                  sizeof(matrix) == 72);
    two[0] = two.x + two.y + four[3];
    three[2] = three.z + four.w;
    gives<double>(matrix.m[2][2]);
}

}  // namespace api
