#include "cook/host/chain/sizes.hpp"
#include "cook/host/program/describe.hpp"
#include "cook/host/program/output_renderer.hpp"
#include "gpu/cook/cook_test.hpp"
#include "unit/common/process.hpp"

#include <glcu/convert.hpp>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <numbers>
#include <random>

namespace demo::cook::test {
namespace {

using demo::test::difference;
using demo::test::find_subject;
using Counts = std::vector<std::uint64_t>;
using Colors = std::vector<glm::vec3>;

constexpr Size photo_size{37, 21};

Image draw(Session& session, Size size, double seconds = 0.0, const Camera& camera = {}) {
    const Canvas canvas{size};
    canvas.bind();
    session.cook(seconds, camera, size);
    OutputRenderer{}.draw({canvas, camera, seconds}, session.picture(), session.points());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return canvas.read();
}

Image picture_of(const Colors& colors) {
    Image image{photo_size};
    for (const glm::vec3 c : colors) {
        image.pixels.push_back(
            {glcu::to_unorm8(c.r), glcu::to_unorm8(c.g), glcu::to_unorm8(c.b), 255});
    }
    return image;
}

Colors noise() {
    std::mt19937 random{1};
    const auto level = [&] { return static_cast<float>(random() % 256) / 255.0F; };
    Colors colors(std::size_t{photo_size.width} * photo_size.height);
    for (glm::vec3& color : colors) color = {level(), level(), level()};
    return colors;
}

/// The CPU reference of the feedback example: blends a frame with the previous result.
Colors fed_back(Colors now, const Colors& past, float persistence, glm::ivec2 drift) {
    for (int index = 0; glm::vec3& color : now) {
        const int x = (index % photo_size.width) - drift.x;
        const int y = (index++ / photo_size.width) - drift.y;
        const bool inside = x >= 0 && y >= 0 && !past.empty();
        const int from = (y * photo_size.width) + x;
        const glm::vec3 before = inside ? past[static_cast<std::size_t>(from)] : glm::vec3{};
        color = glm::mix(color, before, persistence);
    }
    return now;
}

TEST_F(Cook, AChainWithTwoFeedbacksMatchesTheHostUnderOneMapAFrame) {
    Colors toned = noise();
    for (glm::vec3& color : toned) {
        const float brightness = glm::dot(color, {0.2126F, 0.7152F, 0.0722F});
        color = glm::mix(glm::vec3{0, 0.2F, 1}, glm::vec3{1, 0.6F, 0}, brightness);
    }
    for (const glcu::Route route : {glcu::Route::direct, glcu::Route::copy}) {
        SCOPED_TRACE(route == glcu::Route::direct ? "direct route" : "copy route");
        Session session = start({"monochrome", "duotone", "feedback", "feedback"},
                                {"dark=0,0.2,1", "light=1,0.6,0", "3.persistence=0.5",
                                 "3.drift=3,0", "4.persistence=0.25", "4.drift=0,2"},
                                {image_source("noise", picture_of(noise()))}, route);
        Colors first;
        Colors second;
        for (int frame = 0; frame < 4; ++frame) {
            first = fed_back(toned, first, 0.5F, {3, 0});
            second = fed_back(first, second, 0.25F, {0, 2});
            EXPECT_LT(difference(draw(session, photo_size), picture_of(second)), 0.75)
                << "frame " << frame;
        }
        EXPECT_EQ(cooks(session), (Counts{1, 1, 4, 4}));
        EXPECT_EQ(session.chain().maps(), 4U);
    }
}

TEST_F(Cook, OnlyAChangeCooksAgain) {
    const Image photo = picture_of(noise());
    Session session =
        start({"monochrome", "monochrome"}, {"1.amount=0"}, {image_source("", photo)});
    const Image grey = draw(session, photo_size);
    EXPECT_GT(difference(grey, photo), 10.0);
    EXPECT_EQ(difference(draw(session, photo_size), grey), 0.0);
    EXPECT_EQ(session.chain().maps(), 1U);

    session.chain().stages()[1].input(1).set(value_of<float>({0.0F}));
    EXPECT_LT(difference(draw(session, photo_size), photo), 0.1);
    EXPECT_EQ(cooks(session), (Counts{1, 2}));
}

TEST_F(Cook, AVolumeFollowsTheCamera) {
    Source half{
        "half", {{Kind::volume}, "r", StorageKind::texture}, value_of<float>({0, 1}, {2, 1, 1})};
    Session session = start({"xray"}, {}, {std::move(half)});
    const double from_the_front = find_subject(draw(session, {96, 64})).x;
    draw(session, {96, 64});
    const double from_behind =
        find_subject(draw(session, {96, 64}, 0.0, {.yaw = std::numbers::pi_v<float>})).x;
    EXPECT_GT(from_the_front, 0.51);
    EXPECT_NEAR(from_behind, 1.0 - from_the_front, 0.02);
    EXPECT_EQ(cooks(session), Counts{2});
}

TEST_F(Cook, SoundAndAVolumeThatIsComputedMoveWithTime) {
    Session sound = start({"waveform"}, {}, {load_source(example("chord.wav"))});
    Session volume = start({"gyroid", "xray"}, {"size=32,32,32"});
    for (Session* session : {&sound, &volume}) {
        SCOPED_TRACE(session == &sound ? "sound" : "volume");
        const Image early = draw(*session, {96, 64}, 0.1);
        EXPECT_GT(find_subject(early).share, 0.005);
        EXPECT_GT(difference(early, draw(*session, {96, 64}, 0.73)), 0.05);
        EXPECT_EQ(session->chain().maps(), 2U);
    }
}

TEST_F(Cook, PointsGoFromAKernelThroughALibraryToTheScreen) {
    Session session =
        start({"arithmetic", "thin"}, {"1.points=[[1,0,0],[-9,0,0],[1,0.1,0]]", "scale=0.5,1,1"});
    EXPECT_NEAR(find_subject(draw(session, {64, 64})).x, 0.72, 0.03);
    EXPECT_EQ(describe(session.chain().stages()[1].output(0)), "[[0.5, 0, 0], [0.5, 0.1, 0]]");
    EXPECT_EQ(session.chain().maps(), 1U);
}

std::vector<Attribute> formats_of(Kind kind) {
    std::vector<Attribute> formats;
    for (const ImageAccess access : {ImageAccess::surface, ImageAccess::linear}) {
        for (const Scalar scalar : {Scalar::uint8, Scalar::float32}) {
            for (const std::string order : {"r", "rg", "rgba", "argb"}) {
                formats.push_back({.name = order +
                                           (scalar == Scalar::uint8 ? " bytes" : " floats") +
                                           (access == ImageAccess::linear ? ", linear" : ""),
                                   .type = {kind, scalar, static_cast<int>(order.size())},
                                   .initial = {.size = {0, 0, 1}},
                                   .access = access,
                                   .order = order});
            }
        }
    }
    return formats;
}

Value texels_of(const Type& type, GlcuSize size) {
    Value value{std::vector<std::byte>(count_of(size) * element_size(type)), size};
    for (std::size_t i = 0; i < value.bytes.size() / size_of(type.scalar); ++i) {
        const auto level = static_cast<double>(i * 37 % 251);
        write_scalar(type.scalar, value.bytes, i,
                     type.scalar == Scalar::uint8 ? level : (level - 20) / 200);
    }
    return value;
}

Value converted(const Value& value, const Attribute& from, const Attribute& to) {
    const auto channel = [&](std::size_t texel, char letter) {
        const bool grey = from.order.size() == 1 && letter != 'a';
        const std::size_t index = grey ? 0 : from.order.find(letter);
        if (index == std::string::npos) return letter == 'a' ? 1.0F : 0.0F;
        const auto stored = static_cast<float>(
            read_scalar(from.type.scalar, value.bytes, texel * from.order.size() + index));
        return from.type.scalar == Scalar::uint8 ? stored / 255 : stored;
    };
    Value result = texels_of(to.type, value.size);
    for (std::size_t i = 0; i < count_of(value.size) * to.order.size(); ++i) {
        const float level = channel(i / to.order.size(), to.order[i % to.order.size()]);
        write_scalar(to.type.scalar, result.bytes, i,
                     to.type.scalar == Scalar::uint8 ? glcu::to_unorm8(level) : double{level});
    }
    return result;
}

TEST_F(Cook, EveryFormatConvertsAsOnTheHost) {
    for (const Kind kind : {Kind::image, Kind::volume}) {
        const std::vector<Attribute> formats = formats_of(kind);
        for (std::size_t index = 0; index < formats.size(); ++index) {
            const Attribute& from = formats[index];
            const Value value = texels_of(from.type, {35, 9, kind == Kind::image ? 1 : 3});
            AttributeData source{gpu(), format_of(from), value};
            for (const std::size_t step : {1U, 6U, 8U, 13U}) {
                const Attribute& to = formats[(index + step) % formats.size()];
                InputSlot input_slot{gpu(), to, Memory::cuda};
                input_slot.link(source);
                Resources resources;
                input_slot.plan(true, resources);
                input_slot.convert_source(glcu::ScopedMap{stream(), resources});
                const auto failure = mismatch(to.type, input_slot.delivered().fetch(),
                                              converted(value, from, to), 1e-6);
                EXPECT_FALSE(failure) << "depth " << value.size.z << ", " << from.name << " to "
                                      << to.name << ": " << failure.value_or("");
            }
        }
    }
}

}  // namespace
}  // namespace demo::cook::test
