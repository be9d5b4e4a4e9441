// Checks the ray marcher against closed-form results, its three builds against each other, and the
// choice of the initial appearance.

#include "common/display/display.hpp"
#include "common/egl_context.hpp"
#include "common/errors.hpp"
#include "unit/volume/agreement.hpp"
#include "volume/data/texture.hpp"
#include "volume/viewer/viewer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>
#include <set>

namespace demo::volume::test {
namespace {

using demo::test::find_subject;

class Rays : public testing::Test {
protected:
    static Volume volume_of(const std::function<float(glm::vec3)>& field) {
        return {make_scan<float>({40, 40, 40}, VoxelType::float32, field), std::nullopt};
    }

    /// Draws the volume from the front, on a black background.
    Image picture(Volume& volume, const Appearance& appearance, float distance = 6.0F) {
        Scene scene = volume.prepare(appearance, {{.distance = distance}, canvas.size()});
        scene.backdrop = 0.0F;
        return draw(*make_compute_renderer(volume.textures(), canvas), scene, canvas);
    }

    int centre(Volume& volume, const Appearance& appearance) {
        const Image image = picture(volume, appearance);
        return image.pixels[image.pixels.size() / 2].r;
    }

    EglContext context;
    Canvas canvas{{67, 51}};
};

TEST_F(Rays, RenderersAgreeAndSkippingChangesNothing) {
    for (const Scan& scan : phantoms()) {
        Volume volume{scan, std::nullopt};
        const auto compute = make_compute_renderer(volume.textures(), canvas);
        const auto make_other =
            scan.type == VoxelType::int16 ? make_fragment_renderer : make_host_renderer;
        expect_agreement(volume, canvas, *make_other(volume.textures(), canvas), *compute);
        expect_agreement(volume, canvas, *compute, *compute);
    }
}

TEST_F(Rays, SharedGradientsKeepThePicture) {
    Volume volume{phantoms().front(), std::nullopt};
    const auto compute = make_compute_renderer(volume.textures(), canvas);
    for (const Preset preset : {Preset::solid, Preset::glass, Preset::bone}) {
        SCOPED_TRACE(name_of(preset_names, preset));
        Appearance appearance = volume.suggest_appearance();
        appearance.apply_preset(preset);
        Scene scene = volume.prepare(appearance, oblique(canvas));
        const Image shared = draw(*compute, scene, canvas);
        scene.run_weight = 1e-20F;
        const double change = demo::test::difference(shared, draw(*compute, scene, canvas));
        EXPECT_LT(change, tolerance);
        EXPECT_TRUE(preset != Preset::glass || change > 0.0) << "no samples share a gradient";
    }
}

TEST_F(Rays, OneSliceFillsThePictureWhicheverWayItFaces) {
    for (const int3 size : {int3{40, 40, 1}, int3{40, 1, 40}, int3{1, 40, 40}}) {
        const auto disc = [](glm::vec3 p) { return glm::length(p) < 0.9F ? 1.0F : 0.0F; };
        Volume volume{make_scan<float>(size, VoxelType::float32, disc), std::nullopt};
        const auto shown = find_subject(picture(volume, volume.suggest_appearance(), 3.6F));
        EXPECT_GT(shown.share, 0.25) << to_string(size);
        EXPECT_NEAR(shown.x, 0.5, 0.03) << to_string(size);
    }
}

TEST_F(Rays, ClearanceIsTheDistanceToTheNearestVisibleCell) {
    // The voxel 9,9,9, well inside the cell 2,2,2.
    Volume volume = volume_of([](glm::vec3 p) { return glm::length(p + 0.525F) < 0.01F ? 1 : 0; });
    volume.prepare(volume.suggest_appearance(), oblique(canvas));
    const std::vector<float> grid = read_floats(volume.textures().clearance, GL_RED, 0, 10);
    for (int i = 0; const float clearance : grid) {
        const glm::ivec3 away = glm::abs(glm::ivec3{i % 10, i / 10 % 10, i / 100} - 2);
        ASSERT_EQ(std::lround(255.0F * clearance), std::max({away.x, away.y, away.z})) << i;
        ++i;
    }
}

TEST_F(Rays, FogFollowsBeersLawAtAnyStrideAndDepth) {
    Volume fog = volume_of([](glm::vec3) { return 5.0F; });
    Appearance appearance{
        .colors = ColorMap::grey, .opacity = {{0, 1}, {1, 1}}, .density = 0.5F, .lighting = false};
    for (const float sampling : {0.25F, 1.0F, 4.0F}) {
        appearance.sampling = sampling;
        EXPECT_NEAR(centre(fog, appearance), 255 * (1 - std::exp(-1.0)), 2) << sampling;
    }
    appearance.clip = Clip::coronal;
    appearance.clip_depth = 0.75F;
    EXPECT_NEAR(centre(fog, appearance), 255 * (1 - std::exp(-0.25)), 2);
}

TEST_F(Rays, MaximumAndSurfaceOfACone) {
    // The value is 1 at the centre, and falls to 0 at a radius of 1.
    Volume cone = volume_of([](glm::vec3 p) { return 1.0F - std::min(glm::length(p), 1.0F); });
    const auto top = static_cast<float>(1.0 / cone.units().high);
    Appearance appearance{.view = View::maximum, .window = {0.0F, 2.0F * top}};
    EXPECT_NEAR(centre(cone, appearance), 255 * (1 - std::sqrt(3.0) / 40) / 2, 2);

    appearance = {.view = View::isosurface, .window = {0.0F, top}, .level = 0.2F};
    const double radius =
        25.5 * std::tan(std::asin(0.8 / 4)) / std::tan(Camera{}.field_of_view / 2);
    const Image ball = picture(cone, appearance, 4.0F);
    const auto covered = std::ranges::count_if(ball.pixels, [](Rgba p) { return p.r > 2; });
    EXPECT_NEAR(std::sqrt(static_cast<double>(covered) / std::numbers::pi), radius, 0.3);
}

TEST_F(Rays, TexturesKeepEveryValueOfTheFile) {
    const auto expect_kept = [](Scan scan, GLenum format) {
        scan.slope = -0.5;
        scan.statistics = measure(scan.voxels());
        const Volume volume{scan, std::nullopt};
        ASSERT_EQ(internal_format(volume.textures().volume), format);
        const auto [low, high] = volume.units();
        for (std::size_t i = 0;
             const float texel : read_floats(volume.textures().volume, GL_RED, 0, 2)) {
            ASSERT_NEAR(std::lerp(low, high, texel), scan.voxels()[i++], 2e-7 * (high - low));
        }
    };
    const auto ramp = [](float reach) {
        return [reach](glm::vec3 p) { return reach * p.x * p.y; };
    };
    expect_kept(make_scan<std::int8_t>({51, 31, 2}, VoxelType::int8, ramp(100)), GL_R8);
    expect_kept(make_scan<std::int16_t>({51, 31, 2}, VoxelType::int16, ramp(3e4F)), GL_R16);
    expect_kept(make_scan<double>({51, 31, 2}, VoxelType::float64, ramp(1e-20F)), GL_R32F);
}

TEST_F(Rays, InitialAppearanceSuitsEachKindOfVolume) {
    struct Kind {
        const char* name;
        Preset preset;
        std::function<float(glm::vec3)> field;
        bool fills_the_box = false;
    };
    std::minstd_rand random;
    const auto noise = [&](glm::vec3) { return std::uniform_real_distribution<float>{}(random); };
    const auto ball = [](glm::vec3 p) { return glm::length(p) < 0.7F ? 1.0F : 0.0F; };
    const auto ct = [&](glm::vec3 p) {
        const float tissue = -1000 + (1040 * ball(p)) + (900 * ball(1.3F * p)) + (20 * noise(p));
        return std::hypot(p.x, p.y) > 1.0F ? -3024.0F : tissue;
    };
    for (const Kind& kind : std::vector<Kind>{
             {"mask", Preset::solid, ball},
             {"dark on bright", Preset::solid, [&](glm::vec3 p) { return 9 - ball(p); }},
             {"noisy", Preset::solid, [&](glm::vec3 p) { return ball(p) + (0.1F * noise(p)); }},
             {"atlas", Preset::labels,
              [&](glm::vec3 p) { return ball(p) * std::floor(9 + 9 * p.z); }},
             {"signed", Preset::diverging, [&](glm::vec3 p) { return ball(p) * p.x; }},
             {"CT", Preset::bone, ct},
             {"constant", Preset::solid, [](glm::vec3) { return -3.0F; }, true},
             {"noise", Preset::solid, noise, true}}) {
        SCOPED_TRACE(kind.name);
        Volume volume = volume_of(kind.field);
        const Appearance appearance = volume.suggest_appearance();
        EXPECT_EQ(appearance.preset, kind.preset);
        const double share = find_subject(picture(volume, appearance)).share;
        EXPECT_GT(share, kind.fills_the_box ? 0.3 : 0.04);
        EXPECT_LT(share, kind.fills_the_box ? 0.45 : 0.15);
    }
}

TEST_F(Rays, FiltersRunInOrderAndLeaveTheOriginal) {
    Volume volume{phantoms().front(), std::nullopt};
    const auto texels = [&](std::string_view list) {
        volume.filter(list.empty() ? std::vector<FilterStep>{} : parse_filters(list));
        return read_floats(volume.textures().volume, GL_RED, 0, phantom_size.z);
    };
    const std::vector<float> original = texels("");
    const std::vector<float> windowed = texels("window:100:50");
    for (std::size_t i = 0; i < original.size(); ++i) {
        ASSERT_NEAR(windowed[i], std::clamp((255 * original[i] - 75) / 50, 0.0F, 1.0F), 0.003F);
    }
    EXPECT_NE(texels("blur:2,gradient"), texels("gradient,blur:2"));
    EXPECT_EQ(texels(""), original);
}

TEST_F(Rays, ARefusedFilterChangesNothingAndANarrowWindowIsAThreshold) {
    Volume volume{phantoms().front(), std::nullopt};
    const VolumeTextures textures = volume.textures();
    EXPECT_THROW(volume.filter(parse_filters("gradient,window:100:10")), BadInput);
    EXPECT_EQ(volume.textures(), textures);
    EXPECT_EQ(volume.units().high, 255.0);

    volume.filter(parse_filters("window:100.5:1e-9"));
    const std::vector<float> texels =
        read_floats(volume.textures().volume, GL_RED, 0, phantom_size.z);
    EXPECT_EQ(std::set(texels.begin(), texels.end()), (std::set{0.0F, 1.0F}));
}

TEST(Viewer, OpensAFileInPlaceOfItsDatasetAndOutlivesABadOne) {
    const demo::test::ScratchFolder folder;
    folder.write("block_4x4x4_uint8.raw", std::string(64, 'x'));
    Display display{"test", {.headless = true, .size = Size{8, 8}}, std::nullopt};
    Viewer viewer{display, make_nebula({.resolution = 16}, std::nullopt), {}, std::nullopt};
    const Canvas canvas{{32, 32}};
    const auto after_opening = [&](const std::string& name) {
        viewer.open(folder / name);
        while (viewer.is_opening()) viewer.draw({canvas, display.camera(), 0.0});
        return canvas.read();
    };
    const Image nebula = after_opening("missing.nii");
    EXPECT_GT(find_subject(nebula).share, 0.1);
    const Image block = after_opening("block_4x4x4_uint8.raw");
    EXPECT_GT(demo::test::difference(block, nebula), 10.0);
    EXPECT_EQ(after_opening("missing.nii").pixels, block.pixels);
}

}  // namespace
}  // namespace demo::volume::test
