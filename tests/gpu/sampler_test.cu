// Compares samplers with GLSL's texture(), at the same coordinates of the same texture.

#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "common/gl.hpp"
#include "gpu/kernel_fixture.hpp"
#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

class Samplers : public KernelTest {};
INSTANTIATE_TEST_SUITE_P(Routes, Samplers, both_routes(), route_name);

constexpr unsigned sample_count = 512;
constexpr int sampled_level = 1;

// clang-format off
template <class T> __device__ auto sample_at(Sampler2D<T> s, float4 p) { return s.sample(p.x, p.y); }
template <class T> __device__ auto sample_at(Sampler3D<T> s, float4 p) { return s.sample(p.x, p.y, p.z); }
template <class T> __device__ auto sample_at(SamplerCube<T> s, float4 p) { return s.sample(p.x, p.y, p.z); }
template <class T> __device__ auto sample_at(SamplerLayered<T> s, float4 p) { return s.sample(p.x, p.y, static_cast<int>(p.z)); }
// clang-format on

template <class Sampler>
__global__ void sample_all(Sampler sampler, Span<const float4> points, float4* results) {
    const auto value = sample_at(sampler, points[threadIdx.x]);
    results[threadIdx.x] = {};
    memcpy(&results[threadIdx.x], &value, sizeof(value));
}

/// Points inside and outside 0..1, none so near a texel's edge that rounding could pick either
/// side.
std::vector<float4> sample_points(GLenum target, int3 extent) {
    std::mt19937 random{7};
    const auto along = [&](int size, int beyond) {
        const int texel = std::uniform_int_distribution{-beyond, size + beyond - 1}(random);
        return (static_cast<float>(texel) + std::uniform_real_distribution{0.1F, 0.9F}(random)) /
               static_cast<float>(size);
    };
    std::vector<float4> points;
    for (unsigned i = 0; i < sample_count; ++i) {
        if (target == GL_TEXTURE_CUBE_MAP) {
            float direction[3];
            for (float& part : direction) part = 2 * along(extent.x, 0) - 1;
            direction[i % 3] = i % 2 == 0 ? 1.0F : -1.0F;
            points.push_back({direction[0], direction[1], direction[2], 0});
        } else {
            const float z = target == GL_TEXTURE_2D_ARRAY
                                ? static_cast<float>(static_cast<int>(i) % (extent.z + 2) - 1)
                                : along(extent.z, 3);
            points.push_back({along(extent.x, 4), along(extent.y, 4), z, 0});
        }
    }
    return points;
}

demo::gl::Program glsl_sampler(GLenum target) {
    std::string type = "sampler2D";
    if (target == GL_TEXTURE_3D) type = "sampler3D";
    if (target == GL_TEXTURE_2D_ARRAY) type = "sampler2DArray";
    if (target == GL_TEXTURE_CUBE_MAP) type = "samplerCube";
    const std::string source =
        "#version 450\nlayout(local_size_x = 1) in;\n"
        "layout(binding = 0) uniform " +
        type +
        " image;\n"
        "layout(std430, binding = 0) readonly buffer Points { vec4 points[]; };\n"
        "layout(std430, binding = 1) writeonly buffer Results { vec4 results[]; };\n"
        "void main() { uint i = gl_WorkGroupID.x; results[i] = texture(image, points[i]." +
        (target == GL_TEXTURE_2D ? "xy" : "xyz") + "); }\n";
    const char* text = source.c_str();
    return demo::gl::Program{glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text)};
}

std::vector<float> sample_in_glsl(const GlTexture& texture, const demo::gl::Program& program,
                                  const GlBuffer& points, SamplerOptions options) {
    const GLint filter = options.filter == Filter::linear ? GL_LINEAR : GL_NEAREST;
    const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER};
    glTextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, filter);
    glTextureParameteri(texture.name(), GL_TEXTURE_MAG_FILTER, filter);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTextureParameteri(texture.name(), axis, wraps[static_cast<int>(options.wrap)]);
    }
    const GlBuffer results{sample_count * sizeof(float4)};
    glBindTextureUnit(0, texture.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, points.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, results.name());
    glUseProgram(program.name());
    glDispatchCompute(sample_count, 1, 1);
    glUseProgram(0);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    return from_bytes<float>(results.read());
}

using Launch = void (*)(cudaStream_t, GLuint texture, GLuint points, SamplerOptions,
                        float4* results);

template <class Owner>
void sample_in_cuda(cudaStream_t stream, GLuint texture, GLuint points, SamplerOptions options,
                    float4* results) {
    const Owner image{texture, KernelTest::options()};
    const Buffer<const float4> coordinates{points, KernelTest::options()};
    const ScopedMap mapped{stream, image, coordinates};
    sample_all<<<1, sample_count, 0, stream>>>(mapped.sampler(image, options),
                                               mapped.span(coordinates), results);
}

/// CUDA samples level 1 of one texture, and GLSL level 0 of another with the same texels.
void compare(const KernelTest& test, GLenum target, GLenum format, Launch launch) {
    const GlTexture chain{
        {target, format, {26, target == GL_TEXTURE_CUBE_MAP ? 26 : 14, 6}, sampled_level + 1}};
    const GlTexture single{{target, format, chain.extent(sampled_level)}};
    chain.upload(pattern(single.size_bytes()), sampled_level);
    single.upload(pattern(single.size_bytes()));
    const GlBuffer points{to_bytes(sample_points(target, single.extent()))};
    const demo::gl::Program program = glsl_sampler(target);
    const demo::DeviceArray<float4> results{sample_count};
    const GlFormat& layout = *find_format(format);

    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const Wrap wrap : {Wrap::clamp, Wrap::repeat, Wrap::mirror, Wrap::border}) {
            if (target == GL_TEXTURE_CUBE_MAP && wrap != Wrap::clamp) continue;
            const SamplerOptions options{filter, wrap, sampled_level};
            launch(test.stream(), chain.name(), points.name(), options, results.data());
            const auto cuda = from_bytes<float>(test.fetch(results));
            const auto glsl = sample_in_glsl(single, program, points, options);
            float worst = 0;
            float largest = 0;
            for (size_t i = 0; i < cuda.size(); ++i) {
                if (static_cast<int>(i % 4) >= layout.channels) continue;
                const float difference = std::abs(cuda[i] - glsl[i]);
                if (!(difference <= worst)) worst = difference;
                largest = std::max(largest, std::abs(glsl[i]));
            }
            // NVIDIA's filter weights have 8 bits, and llvmpipe filters bytes in 8 bits throughout.
            // A wrong texel or wrap would be off by far more.
            const bool same_hardware =
                std::string_view{reinterpret_cast<const char*>(glGetString(GL_VENDOR))}.starts_with(
                    "NVIDIA");
            const float exact = filter == Filter::linear ? largest / 256 : 1e-4F;
            EXPECT_GT(largest, 0.5F);
            ASSERT_LE(worst, same_hardware ? exact : largest / 64)
                << layout.name << ", filter " << static_cast<int>(filter) << ", wrap "
                << static_cast<int>(wrap);
        }
    }
}

template <template <class> class Owner>
void compare_formats(const KernelTest& test, GLenum target) {
    compare(test, target, GL_R8, sample_in_cuda<Owner<const unsigned char>>);
    compare(test, target, GL_RGBA8, sample_in_cuda<Owner<const uchar4>>);
    compare(test, target, GL_SRGB8_ALPHA8, sample_in_cuda<Owner<const uchar4>>);
    compare(test, target, GL_RG16, sample_in_cuda<Owner<ushort2>>);
    compare(test, target, GL_R16F, sample_in_cuda<Owner<const __half>>);
    compare(test, target, GL_RGBA16F, sample_in_cuda<Owner<Half4>>);
    compare(test, target, GL_RG32F, sample_in_cuda<Owner<const float2>>);
}

TEST_P(Samplers, AgreeWithGlslIn2D) { compare_formats<Texture2D>(*this, GL_TEXTURE_2D); }
TEST_P(Samplers, AgreeWithGlslIn3D) { compare_formats<Texture3D>(*this, GL_TEXTURE_3D); }
TEST_P(Samplers, AgreeWithGlslOnArrays) {
    compare_formats<Texture2DArray>(*this, GL_TEXTURE_2D_ARRAY);
}
TEST_P(Samplers, AgreeWithGlslOnCubes) { compare_formats<TextureCube>(*this, GL_TEXTURE_CUBE_MAP); }

}  // namespace
}  // namespace glcu::test
