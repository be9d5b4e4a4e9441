// Compares the particle demo's splatter with GL_POINTS, for the same points and picture size.

#include <glcu/glcu.hpp>

#include "benchmarks/comparison.hpp"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "common/display/camera.hpp"
#include "common/display/canvas.hpp"
#include "particles/render/splatter.hpp"
#include "support/gl_objects.hpp"
#include "unit/particles/cloud.hpp"

namespace bench {
namespace {

using demo::particles::Cloud;
using demo::particles::SplatTexel;
using glcu::test::GlBuffer;

/// Clears the canvas and draws one-pixel points with a depth test.
class PlainPoints {
public:
    PlainPoints(const Cloud& cloud, const glm::mat4& clip_from_world)
        : positions_{std::as_bytes(std::span{cloud.positions})},
          colors_{std::as_bytes(std::span{cloud.colors})},
          count_{static_cast<GLsizei>(cloud.positions.size())} {
        glProgramUniformMatrix4fv(program_.name(), 0, 1, GL_FALSE, &clip_from_world[0][0]);
        glVertexArrayVertexBuffer(layout_.name(), 0, positions_.name(), 0, sizeof(float4));
        glVertexArrayVertexBuffer(layout_.name(), 1, colors_.name(), 0, sizeof(uchar4));
        glVertexArrayAttribFormat(layout_.name(), 1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0);
        for (const GLuint attribute : {0U, 1U})
            glEnableVertexArrayAttrib(layout_.name(), attribute);
    }

    void draw(const demo::Canvas& canvas) const {
        canvas.bind();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_TEST);
        glUseProgram(program_.name());
        glBindVertexArray(layout_.name());
        glDrawArrays(GL_POINTS, 0, count_);
        glDisable(GL_DEPTH_TEST);
        glFinish();
    }

private:
    GlBuffer positions_;
    GlBuffer colors_;
    GLsizei count_;
    demo::gl::Program program_ = demo::gl::make_program({"plain_points.vert", "plain_points.frag"});
    demo::gl::VertexArray layout_ = demo::gl::make_vertex_array();
};

double share_of_same_colors(const demo::Image& image, std::span<const SplatTexel> texels) {
    double same = 0.0;
    for (std::size_t index = 0; const demo::Rgba pixel : image.pixels) {
        if (static_cast<int>(texels[index++].w) == (pixel.r | pixel.g << 8U | pixel.b << 16U))
            ++same;
    }
    return same / static_cast<double>(texels.size());
}

void splat_row(Row& row) {
    constexpr demo::Size size{1920, 1080};
    const demo::Camera camera{.yaw = 0.5F, .pitch = 0.3F, .distance = 3.5F};
    const auto view = demo::particles::make_splat_view(camera, size, 1e-4F);
    const Cloud cloud{std::size_t{16} << 20U};

    const demo::Canvas canvas{size};
    const PlainPoints points{cloud, camera.projection(canvas.aspect()) * camera.view()};

    const demo::DeviceArray<float4> positions{demo::Stream{}, cloud.positions};
    const demo::DeviceArray<uchar4> colors{demo::Stream{}, cloud.colors};
    const glcu::test::GlTexture texture{{GL_TEXTURE_2D, GL_RGBA32F, {size.width, size.height, 1}}};
    const glcu::Texture2D<SplatTexel> picture{texture.name(), {glcu::Access::write_discard}};
    demo::particles::Splatter splatter;
    const auto splat = [&](const glcu::ScopedMap& mapped) {
        splatter.splat(row.stream(), view, {positions.data(), positions.size()},
                       {colors.data(), colors.size()}, mapped.surface(picture));
    };
    const auto kernels = [&] {
        const glcu::ScopedMap mapped{row.stream(), picture};
        return row.on_device([&] { splat(mapped); });
    };
    const auto with_hand_off = [&] {
        glcu::ScopedMap mapped{row.stream(), picture};
        splat(mapped);
        mapped.unmap();
        demo::check(cudaStreamSynchronize(row.stream()), "finish the splats");
        glFinish();
    };

    const auto seconds =
        row.time({{"clear, splat and resolve", kernels},
                  {"with map and unmap", [&] { return on_host(with_hand_off); }},
                  {"GL_POINTS", [&] { return on_host([&] { points.draw(canvas); }); }}});
    row.report({"x GL_POINTS", seconds[2] / seconds[0], Bound::at_least, 20});
    row.report({"x with map and unmap", seconds[2] / seconds[1]});

    const auto texels = glcu::test::from_bytes<SplatTexel>(texture.read());
    Row::verify(demo::particles::agreement(
                    texels, splat_on_host(view, cloud.positions, cloud.colors)) > 0.99,
                "the splats, beside the host's");
    Row::verify(share_of_same_colors(canvas.read(), texels) > 0.95,
                "the splats, beside GL's points");
}

}  // namespace

void add_splat_rows() { add_row("splat/16 Mi points at 1080p", 15, splat_row); }

}  // namespace bench
