// Texel types and their conversions.

#include <glcu/glcu.hpp>
#include <glcu/glm.hpp>

#include "gives.hpp"

namespace api {
struct Colour {
    float r, g, b, a;
};
}  // namespace api

template <>
struct glcu::TexelTraits<api::Colour> : glcu::TexelOf<float, 4> {};

namespace api {

template <class... Ts>
constexpr bool texels = ((glcu::Texel<Ts> && glcu::Texel<const Ts>) && ...);

static_assert(
    texels<unsigned char, uchar1, uchar2, uchar4, char, signed char, char1, char2, char4>);
static_assert(texels<unsigned short, ushort1, ushort2, ushort4, short, short1, short2, short4>);
static_assert(texels<unsigned, uint1, uint2, uint4, int, int1, int2, int4>);
static_assert(texels<__half, __half2, glcu::Half4, float, float1, float2, float4>);
static_assert(texels<Colour, glm::vec2, glm::vec4, glm::uvec4>);
static_assert(std::same_as<glcu::TexelTraits<Colour>::Channel, float>);
static_assert(glcu::TexelTraits<Colour>::channels == 4);
static_assert(sizeof(glcu::Half4) == 8);

GLCU_HOST_DEVICE inline float both_sides(float value) { return value; }

void use_conversions(float one, float2 two, float4 four) {
    gives<unsigned char>(glcu::to_unorm8(one));
    gives<uchar2>(glcu::to_unorm8(two));
    gives<uchar4>(glcu::to_unorm8(four));
    gives<unsigned short>(glcu::to_unorm16(one));
    gives<ushort2>(glcu::to_unorm16(two));
    gives<ushort4>(glcu::to_unorm16(four));
    gives<__half>(glcu::to_half(one));
    gives<__half2>(glcu::to_half(two));
    const glcu::Half4 halves = glcu::to_half(four);
    gives<float4>(glcu::to_float(glcu::Half4{halves.x, halves.y, halves.z, halves.w}));
    gives<float>(glcu::to_float(both_sides(one)));
    gives<float>(glcu::to_float(glcu::to_unorm8(one)));
    gives<float>(glcu::to_float(glcu::to_unorm16(one)));
    gives<float>(glcu::to_float(glcu::to_half(one)));
    gives<float2>(glcu::to_float(glcu::to_unorm16(two)));
    gives<float4>(glcu::to_float(glcu::to_unorm8(four)));
}

}  // namespace api
