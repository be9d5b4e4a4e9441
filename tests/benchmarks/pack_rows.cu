// Compares pack() and converted owners with hand-written shaders, GL's pixel transfers and
// shareable textures.

#include <cstdlib>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include <glcu/glcu.hpp>
#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "common/gl.hpp"
#include "support/gl_objects.hpp"

namespace bench {
namespace {

using glcu::test::GlBuffer;
using glcu::test::GlTexture;

demo::gl::Program link_stages(std::initializer_list<std::pair<GLenum, std::string>> stages) {
    demo::gl::Program program{glCreateProgram()};
    for (const auto& [stage, body] : stages) {
        const std::string text = "#version 450 core\n" + body;
        const char* start = text.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &start, nullptr);
        glCompileShader(shader);
        glAttachShader(program.name(), shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program.name());
    GLint linked = 0;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    Row::verify(linked != 0, "linking a shader");
    return program;
}

/// A framebuffer with one attachment, and a draw that gives every pixel a value of its own.
class Canvas {
public:
    Canvas(GLenum target, GLenum format, int2 size, int samples = 0)
        : image_{{target, format, {size.x, size.y, 1}, 1, glcu::test::Storage::immutable, samples}},
          attachment_{format == GL_DEPTH_COMPONENT24 ? glcu::Attachment::depth
                                                     : glcu::Attachment::color0} {
        const auto point = static_cast<GLenum>(attachment_);
        if (target == GL_RENDERBUFFER) {
            glNamedFramebufferRenderbuffer(framebuffer_.name(), point, target, image_.name());
        } else {
            glNamedFramebufferTexture(framebuffer_.name(), point, image_.name(), 0);
        }
    }

    [[nodiscard]] const GlTexture& image() const { return image_; }
    [[nodiscard]] glcu::Framebuffer source() const { return {framebuffer_.name(), attachment_}; }

    /// Leaves the framebuffer bound.
    void draw(int seed) const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        glViewport(0, 0, image_.spec().extent.x, image_.spec().extent.y);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_ALWAYS);
        glBindVertexArray(vertices_.name());
        glUseProgram(program_.name());
        glUniform1i(0, seed);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDisable(GL_DEPTH_TEST);
        glDepthFunc(GL_LESS);
    }

    /// The least work that changes the picture: it clears one pixel to `value`.
    void mark(float value) const {
        const float colour[] = {value, value, value, value};
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 0, 1, 1);
        glClearNamedFramebufferfv(framebuffer_.name(),
                                  attachment_ == glcu::Attachment::depth ? GL_DEPTH : GL_COLOR, 0,
                                  colour);
        glDisable(GL_SCISSOR_TEST);
    }

    /// What draw() gives a pixel of an RGBA8 image.
    __host__ __device__ static unsigned pixel(unsigned x, unsigned y, unsigned seed) {
        return (x * 0x9E3779B1U) + (y * 0x85EBCA77U) + seed;
    }

private:
    GlTexture image_;
    glcu::Attachment attachment_;
    demo::gl::Framebuffer framebuffer_ = demo::gl::make_framebuffer();
    demo::gl::VertexArray vertices_ = demo::gl::make_vertex_array();
    demo::gl::Program program_ = link_stages({{GL_VERTEX_SHADER, R"(
        void main() {
            vec2 p = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
            gl_Position = vec4(p, 0.3 * p.x + 0.2 * p.y, 1);
        })"},
                                              {GL_FRAGMENT_SHADER, R"(
        layout(location = 0) uniform int seed;
        out vec4 colour;
        void main() {
            uvec2 p = uvec2(gl_FragCoord.xy);
            colour = unpackUnorm4x8(p.x * 0x9E3779B1u + p.y * 0x85EBCA77u + uint(seed));
        })"}});
};

/// The time of one of `repeats` calls in a row, until GL has finished them.
Contender in_gl(std::string name, int repeats, std::function<void()> work) {
    return {std::move(name), [repeats, work = std::move(work)] {
                const double seconds = on_host([&] {
                    for (int i = 0; i < repeats; ++i) work();
                    glFinish();
                });
                return seconds / repeats;
            }};
}

/// Whether two buffers agree: within 1 in each byte, or within rounding in each float.
bool agree(const GlBuffer& ours, const GlBuffer& theirs, bool floats) {
    const glcu::test::Bytes a = ours.read();
    const glcu::test::Bytes b = theirs.read();
    const auto within = [&](auto channel, double tolerance) {
        const auto x = glcu::test::from_bytes<decltype(channel)>(a);
        const auto y = glcu::test::from_bytes<decltype(channel)>(b);
        return std::equal(x.begin(), x.end(), y.begin(),
                          [&](double p, double q) { return std::abs(p - q) <= tolerance; });
    };
    const bool written = a != glcu::test::Bytes(a.size());
    return written && (floats ? within(0.0F, 2e-7) : within(static_cast<unsigned char>(0), 1));
}

/// `store` is the GLSL type of one element, and `texel` the expression that gives it at `p`.
template <class T>
void family_row(Row& row, GLenum format, int samples, const std::string& store,
                const std::string& texel) {
    static constexpr int2 size{3840, 2160};
    const Canvas canvas{
        static_cast<GLenum>(samples > 0 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D), format, size,
        samples};
    const GLuint texture = canvas.image().name();
    if (format == GL_COMPRESSED_RGBA_BPTC_UNORM) {
        const glcu::test::Bytes blocks = glcu::test::pattern(size.x * size.y);
        glCompressedTextureSubImage2D(texture, 0, 0, 0, size.x, size.y, format, size.x * size.y,
                                      blocks.data());
    } else {
        canvas.draw(1);
    }
    const GlBuffer ours{sizeof(T) * size.x * size.y};
    const GlBuffer theirs{sizeof(T) * size.x * size.y};
    const glcu::Buffer<T> buffer{ours.name()};
    const demo::gl::Program program = link_stages(
        {{GL_COMPUTE_SHADER,
          "layout(local_size_x = 16, local_size_y = 16) in;\n"
          "layout(binding = 0) uniform " +
              std::string{samples > 0 ? "sampler2DMS" : "sampler2D"} +
              " source;\n"
              "layout(std430, binding = 0) writeonly buffer Result { " +
              store +
              " result[]; };\n"
              "#define AT(i) texelFetch(source, p, i)\n"
              "void main() { ivec2 p = ivec2(gl_GlobalInvocationID); result[p.y * 3840 + p.x] = " +
              texel + "; }"}});
    const auto by_glcu = [&] {
        samples > 0 ? glcu::pack(canvas.source(), buffer) : glcu::pack(texture, buffer);
    };
    const auto by_hand = [&] {
        glUseProgram(program.name());
        glBindTextureUnit(0, texture);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, theirs.name());
        glDispatchCompute(size.x / 16, size.y / 16, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    };
    const auto seconds =
        row.time({in_gl("glcu", 50, by_glcu), in_gl("compute shader", 50, by_hand)});
    glUseProgram(0);
    Row::verify(agree(ours, theirs, store != "uint"), "the packed texels");
    row.report({"x shader", seconds[0] / seconds[1], Bound::at_most, 1.25});
}

void depth_row(Row& row) {
    static constexpr int2 size{1920, 1080};
    constexpr int bytes = size.x * size.y * sizeof(float);
    const Canvas canvas{GL_TEXTURE_2D, GL_DEPTH_COMPONENT24, size};
    const Canvas renderbuffer{GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size};
    const GlBuffer ours{bytes};
    const GlBuffer theirs{bytes};
    const glcu::Buffer<float> buffer{ours.name()};
    renderbuffer.draw(1);
    const auto by_transfer = [&] {
        canvas.draw(1);  // Or the driver would answer from a copy that it has kept on the host.
        glFinish();
        glBindBuffer(GL_PIXEL_PACK_BUFFER, theirs.name());
        const double seconds = on_host([&] {
            glGetTextureImage(canvas.image().name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, bytes,
                              nullptr);
            glFinish();
        });
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        return seconds;
    };
    canvas.draw(1);
    const auto seconds = row.time(
        {in_gl("glcu", 100, [&] { glcu::pack(canvas.image().name(), buffer); }),
         {"glGetTextureImage", by_transfer},
         in_gl("glcu, renderbuffer", 100, [&] { glcu::pack(renderbuffer.source(), buffer); })});
    Row::verify(agree(ours, theirs, true), "the renderbuffer's depths");
    glcu::pack(canvas.image().name(), buffer);
    glUseProgram(0);
    Row::verify(agree(ours, theirs, true), "the texture's depths");
    row.report({"x faster", seconds[1] / seconds[0], Bound::at_least, 300});
}

__device__ float first_channel(float texel) { return texel; }
__device__ float first_channel(uchar4 texel) { return texel.x / 255.0F; }

/// Reads every texel, and keeps the one that Canvas::mark() sets.
template <class T>
__global__ void read_canvas(glcu::Surface2D<const T> image, float* marked) {
    const int2 p{static_cast<int>(blockIdx.x * 32 + threadIdx.x),
                 static_cast<int>(blockIdx.y * 8 + threadIdx.y)};
    const float value = first_channel(image.read(p));
    if ((p.x == 0 && p.y == 0) || value > 2) *marked = value;
}

template <class T>
void round_trip_row(Row& row, GLenum converted, GLenum shareable) {
    static constexpr int2 size{1920, 1080};
    constexpr int frames = 40;
    const demo::DeviceArray<float> marked{1};
    const auto contender = [&](std::string name, const Canvas& canvas,
                               const glcu::Texture2D<const T>& owner) -> Contender {
        canvas.draw(1);
        return {std::move(name), [&] {
                    const double seconds = on_host([&] {
                        for (int frame = 1; frame <= frames; ++frame) {
                            canvas.mark(static_cast<float>(frame) / 255);
                            const glcu::ScopedMap mapped{row.stream(), owner};
                            read_canvas<T>
                                <<<dim3(size.x / 32, size.y / 8), dim3(32, 8), 0, row.stream()>>>(
                                    mapped.surface(owner), marked.data());
                        }
                        glFinish();
                        demo::check(cudaStreamSynchronize(row.stream()), "read the canvas");
                    });
                    float value = 0;
                    cudaMemcpy(&value, marked.data(), sizeof value, cudaMemcpyDeviceToHost);
                    Row::verify(std::abs(value * 255 - frames) < 0.01F, "the last frame");
                    return seconds / frames;
                }};
    };
    const Canvas ours{GL_TEXTURE_2D, converted, size};
    const Canvas plain{GL_TEXTURE_2D, shareable, size};
    const glcu::Options options{.route = glcu::Route::direct,
                                .conversion = glcu::Conversion::allowed};
    const glcu::Texture2D<const T> our_owner{ours.image().name(), options};
    const glcu::Texture2D<const T> plain_owner{plain.image().name(), options};
    const auto seconds =
        row.time({contender("glcu", ours, our_owner), contender("shareable", plain, plain_owner)});
    glUseProgram(0);
    row.report({"x shareable", seconds[0] / seconds[1], Bound::at_most, 1.1});
}

/// Counts the pixels that Canvas::draw() did not give. blockIdx.z counts pictures.
__global__ void check_pictures(const unsigned* pixels, int2 size, unsigned first_seed,
                               unsigned* wrong) {
    const unsigned x = blockIdx.x * 128 + threadIdx.x;
    const size_t row = size_t{blockIdx.z} * size.y + blockIdx.y;
    if (pixels[row * size.x + x] != Canvas::pixel(x, blockIdx.y, first_seed + blockIdx.z))
        atomicAdd(wrong, 1);
}

void cameras_row(Row& row, int2 size) {
    constexpr int cameras = 64;
    constexpr int frames = 8;
    const size_t count = size_t{1} * size.x * size.y;
    cudaStream_t stream = row.stream();
    const Canvas canvas{GL_TEXTURE_2D, GL_RGBA8, size};
    const glcu::SharedBuffer<uchar4> pictures{cameras * count, {.route = glcu::Route::direct}};
    const demo::DeviceArray<unsigned> uploaded{count};
    const demo::DeviceArray<unsigned> wrong{1};
    demo::check(cudaMemsetAsync(wrong.data(), 0, sizeof(unsigned), stream), "clear a count");
    std::vector<unsigned> on_the_host(count);
    int seed = 0;
    const auto check = [&](const void* pixels, int pictures_there) {
        check_pictures<<<dim3(size.x / 128, size.y, pictures_there), 128, 0, stream>>>(
            static_cast<const unsigned*>(pixels), size, seed - pictures_there, wrong.data());
    };
    const auto by_glcu = [&] {
        size_t at = 0;
        for (int camera = 0; camera < cameras; ++camera) {
            canvas.draw(seed++);
            at += glcu::pack(canvas.source(), pictures, at);
        }
        const glcu::ScopedMap mapped{stream, pictures};
        check(pictures.data(), cameras);
    };
    const auto through_host = [&] {
        for (int camera = 0; camera < cameras; ++camera) {
            canvas.draw(seed++);
            glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, on_the_host.data());
            cudaMemcpyAsync(uploaded.data(), on_the_host.data(), count * sizeof(unsigned),
                            cudaMemcpyHostToDevice, stream);
            check(uploaded.data(), 1);
        }
    };
    const auto timed = [&](std::string name, int repeats,
                           std::function<void()> frame) -> Contender {
        return {std::move(name), [=] {
                    return on_host([&] {
                               for (int i = 0; i < repeats; ++i) frame();
                               demo::check(cudaStreamSynchronize(stream), "check the pictures");
                           }) /
                           repeats;
                }};
    };
    const auto seconds =
        row.time({timed("glcu", frames, by_glcu), timed("glReadPixels", 1, through_host)});
    glUseProgram(0);
    unsigned wrong_pixels = 1;
    cudaMemcpy(&wrong_pixels, wrong.data(), sizeof wrong_pixels, cudaMemcpyDeviceToHost);
    Row::verify(wrong_pixels == 0, "the pictures");
    row.report({"x faster", seconds[1] / seconds[0], Bound::at_least, 15});
    row.report({"us a camera", 1e6 * seconds[0] / cameras});
}

}  // namespace

void add_pack_rows() {
    add_row("pack/4K/RGB8", 11,
            [](Row& row) { family_row<uchar4>(row, GL_RGB8, 0, "uint", "packUnorm4x8(AT(0))"); });
    add_row("pack/4K/DEPTH24", 11,
            [](Row& row) { family_row<float>(row, GL_DEPTH_COMPONENT24, 0, "float", "AT(0).r"); });
    for (const auto& [name, format] :
         {std::pair<const char*, GLenum>{"R11F_G11F_B10F", GL_R11F_G11F_B10F},
          {"RGBA8_SNORM", GL_RGBA8_SNORM},
          {"BPTC", GL_COMPRESSED_RGBA_BPTC_UNORM}}) {
        add_row(std::string{"pack/4K/"} + name, 11, [internal = format](Row& row) {
            family_row<float4>(row, internal, 0, "vec4", "AT(0)");
        });
    }
    add_row("pack/4K/RGBA8, 4 samples", 11, [](Row& row) {
        family_row<uchar4>(row, GL_RGBA8, 4, "uint",
                           "packUnorm4x8((AT(0) + AT(1) + AT(2) + AT(3)) / 4)");
    });
    add_row("pack/1080p depth", 11, depth_row);
    add_row("converted/1080p depth", 21,
            [](Row& row) { round_trip_row<float>(row, GL_DEPTH_COMPONENT24, GL_R32F); });
    add_row("converted/1080p RGB", 21,
            [](Row& row) { round_trip_row<uchar4>(row, GL_RGB8, GL_RGBA8); });
    add_row("pack/64 cameras/128x128", 11, [](Row& row) { cameras_row(row, {128, 128}); });
    add_row("pack/64 cameras/640x480", 11, [](Row& row) { cameras_row(row, {640, 480}); });
}

}  // namespace bench
