#pragma once

// What the tests of conversions share. Texels are compared as doubles, four to a texel.

#include <array>
#include <vector>

#include "contract/contract_test.hpp"

namespace glcu::test {

using Values = std::vector<double>;

/// An internal format that CUDA cannot register, and what kernels should see of it.
struct OddFormat {
    GLenum internal;
    const char* name;
    TexelFormat seen;
    int channels;   ///< Those that it stores.
    double lowest;  ///< The range of the values that the tests give it.
    double highest;
    double step;  ///< The largest gap between two values that it can hold in that range.
    GLenum layout = GL_RGBA;

    [[nodiscard]] bool is_depth() const { return layout == GL_DEPTH_COMPONENT; }
    [[nodiscard]] bool is_snorm() const { return lowest == -1; }
};

std::span<const OddFormat> odd_formats();
const OddFormat& odd_format(GLenum internal);

/// Varied values in the format's range. The channels that it lacks are 0, 0 and 1, as GL reads
/// them.
Values varied_values(const OddFormat& format, std::size_t texels, unsigned seed);

/// GL's own upload and read-back of a level, or of a renderbuffer that has one sample.
void upload_values(const GlTexture& object, const OddFormat& format, const Values& values,
                   int level = 0);
Values gl_values(const GlTexture& object, const OddFormat& format, int level = 0);

/// Reads and writes a level through its CUDA arrays.
Values cuda_values(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                   int level = 0);
void set_cuda_values(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                     const Values& values, int level = 0);

/// The numbers that texels of `format` stand for.
Values decoded(std::span<const std::byte> texels, TexelFormat format);

testing::AssertionResult all_near(const Values& actual, const Values& expected, double tolerance);

/// A linked program. The sources are GLSL 3.30 unless they start with a version of their own.
GLuint make_program(const char* vertex, const char* fragment);

/// A framebuffer with one attachment.
class GlFramebuffer : public GlObject {
public:
    GlFramebuffer(const GlTexture& attached, GLenum attachment, int level = 0, int layer = -1);
};

/// Gives sample i of every texel the value `of_sample[i]`, and adds x / 256 to the first channel
/// unless the format holds integers. A depth attachment takes the first channel.
void draw_samples(const GlFramebuffer& framebuffer, int2 size, bool integers,
                  const std::vector<std::array<float, 4>>& of_sample);

/// A current debug context with a pbuffer for its window. The test fails if GL sends any message
/// while `listen` runs.
class DebugWindow {
public:
    struct Config {
        int2 size{37, 21};
        int samples = 0;
        bool compatibility = false;
    };

    explicit DebugWindow(const Config& config);
    DebugWindow(const DebugWindow&) = delete;
    DebugWindow& operator=(const DebugWindow&) = delete;
    ~DebugWindow();

    static void listen(const std::function<void()>& work);

private:
    void* display_;
    void* surface_ = nullptr;
    void* context_ = nullptr;
};

class ConversionTest : public RouteTest {
protected:
    static Options converting(Access access = Access::read_write) {
        return {.access = access, .route = GetParam(), .conversion = Conversion::allowed};
    }

    /// An untyped owner of either kind.
    static std::unique_ptr<ImageResource> own(const GlTexture& object,
                                              Access access = Access::read_write);

    /// Checks that kernels see what GL reads back, and that GL then holds what they wrote.
    void expect_both_directions(const GlTexture& object, const OddFormat& format);
};

}  // namespace glcu::test
