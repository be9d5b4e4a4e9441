#include "common/display/camera.hpp"
#include "common/display/canvas.hpp"
#include "common/egl_context.hpp"
#include "common/embedded.hpp"
#include "common/errors.hpp"
#include "common/image.hpp"
#include "common/monitor/context_monitor.hpp"
#include "unit/common/scratch_folder.hpp"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <optional>
#include <utility>

namespace demo::test {
namespace {

TEST(Camera, DraggingRightByHalfThePictureShowsTheLeftSide) {
    Camera camera{.distance = 2.0F};
    camera.orbit(0.5F, 0.0F);
    EXPECT_LT(glm::distance(camera.eye(), {-2.0F, 0.0F, 0.0F}), 1e-5F);
    EXPECT_LT(glm::distance(camera.view() * glm::vec4{0, 1, 0, 1}, {0, 1, -2, 1}), 1e-5F);
}

TEST(Camera, StopsShortOfThePoleAndTheCentre) {
    Camera camera;
    camera.orbit(0.0F, 10.0F);
    camera.zoom(1000.0F);
    EXPECT_EQ(camera.pitch, Camera::max_pitch);
    EXPECT_EQ(camera.distance, Camera::min_distance);
}

TEST(Camera, FieldOfViewSpansTheShorterSide) {
    const Camera camera;
    const float scale = 1.0F / std::tan(camera.field_of_view / 2.0F);
    EXPECT_NEAR(camera.projection(2.0F)[1][1], scale, 1e-4F);
    EXPECT_NEAR(camera.projection(0.5F)[0][0], scale, 1e-4F);
}

TEST(Image, SurvivesAPngFile) {
    const ScratchFolder folder;
    const Image image{{1, 3}, {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 255}}};
    write_image(folder / "a.png", image);
    const Image read = read_image(folder / "a.png");
    EXPECT_EQ(read.size, image.size);
    EXPECT_EQ(read.pixels, image.pixels);
}

TEST(Image, StartsAtTheBottomRow) {
    const Image card = decode_image(embedded("assets/test_card.png"), "card");
    ASSERT_EQ(card.size, (Size{256, 256}));
    const Rgba white{255, 255, 255, 255};
    EXPECT_EQ(card.pixels[(160 * 256) + 150], white) << "the top arm of the F";
    EXPECT_NE(card.pixels[(95 * 256) + 150], white);
}

TEST(Image, RefusesWhatItCannotReadOrWrite) {
    const ScratchFolder folder;
    EXPECT_THROW(read_image(folder / "missing.png"), BadInput);
    EXPECT_THROW(read_image(folder.write("text.png", "no picture")), BadInput);
    EXPECT_THROW(write_image(folder / "missing/a.png", Image::blank({1, 1})), BadInput);
}

TEST(EglContext, SharesOnRequestAndOutlivesItsSiblings) {
    std::optional<EglContext> first{std::in_place};
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    EglContext sibling{{.share = &*first}};
    const EglContext stranger;
    EXPECT_EQ(glIsBuffer(buffer), GL_FALSE);

    first.reset();
    const EglContext moved{std::move(sibling)};
    moved.make_current();
    EXPECT_EQ(glIsBuffer(buffer), GL_TRUE);
}

// The volume demo leaves such a program when it changes from a GL renderer to the CUDA one.
TEST(ContextMonitor, RaisesNoErrorIfTheCurrentProgramWasDeleted) {
    const EglContext context;
    ContextMonitor monitor{std::nullopt};
    glUseProgram(gl::make_program({"volume.comp"}, "const int built_mode = 0;\n").name());
    ASSERT_NE(gl::integer(GL_CURRENT_PROGRAM), 0);
    monitor.verify();
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST(Canvas, KeepsItsTextureThroughAResize) {
    const EglContext context;
    Canvas canvas{{2, 2}};
    const GLuint color = canvas.color();
    canvas.resize({3, 1});
    canvas.bind();
    glClearColor(1.0F, 0.0F, 1.0F, 0.0F);
    glClear(GL_COLOR_BUFFER_BIT);
    EXPECT_EQ(canvas.color(), color);
    EXPECT_EQ(canvas.read().pixels, std::vector(3, Rgba{255, 0, 255, 255}));
    EXPECT_THROW(canvas.resize({1 << 20, 1}), BadInput);
}

}  // namespace
}  // namespace demo::test
