#include "common/errors.hpp"
#include "cook/host/chain/convert.hpp"
#include "cook/host/chain/sizes.hpp"
#include "cook/host/program/chain_config.hpp"
#include "support/checks.hpp"
#include "unit/cook_host/fixtures.hpp"
#include "unit/transfer/host_surfaces.hpp"

#include <gtest/gtest.h>

#include <bit>

namespace demo::cook::test {
namespace {

using glcu::test::mentions;
using Floats = std::array<float, 4>;

/// Runs glcu::transfer's code for one texel on the host, with the options that the chain passes. A
/// texel of any format is its raw bytes at the start of a uint4.
auto make_texel_converter(bool from_floats, std::string_view from, bool to_floats,
                          std::string_view to) {
    return [=](uint4 texel) {
        const auto operand = [](uint4& bytes, bool floats, std::string_view order) {
            const auto type = floats ? glcu::ElementType::float32 : glcu::ElementType::uint8;
            return glcu::detail::operand(
                glcu::interleaved(&bytes, type, {1, 1, 1}, static_cast<int>(order.size())));
        };
        uint4 result{};
        const glcu::detail::TransferPlan plan = glcu::detail::plan_transfer(
            operand(texel, from_floats, from), operand(result, to_floats, to),
            conversion_options(from, to));
        glcu::detail::transfer_texel<glcu::test::HostSurfaces>(plan.job, {});
        return result;
    };
}

TEST(Texels, BytesMoveBetweenOrders) {
    const uint4 rgba{0x44332211, 0, 0, 0};
    EXPECT_EQ(make_texel_converter(false, "rgba", false, "bgra")(rgba).x, 0x44112233U);
    EXPECT_EQ(make_texel_converter(false, "rgba", false, "argb")(rgba).x, 0x33221144U);
    EXPECT_EQ(make_texel_converter(false, "abgr", false, "rg")(rgba).x, 0x3344U);
    EXPECT_EQ(make_texel_converter(false, "r", false, "rgba")(rgba).x, 0xFF111111U);
    EXPECT_EQ(make_texel_converter(false, "r", false, "rg")(rgba).x, 0x1111U);
    EXPECT_EQ(make_texel_converter(false, "rg", false, "abgr")(rgba).x, 0x112200FFU);
}

TEST(Texels, EveryByteSurvivesFloats) {
    for (unsigned byte = 0; byte < 256; ++byte) {
        const uint4 floats = make_texel_converter(false, "r", true, "r")({byte, 0, 0, 0});
        EXPECT_FLOAT_EQ(std::bit_cast<float>(floats.x), static_cast<float>(byte) / 255.0F);
        EXPECT_EQ(make_texel_converter(true, "r", false, "r")(floats).x, byte);
    }
}

TEST(Texels, FloatsAreClampedOnlyIntoBytes) {
    const auto texel = std::bit_cast<uint4>(Floats{-1.0F, 0.25F, 7.0F, 0.6F});
    EXPECT_EQ(make_texel_converter(true, "rgba", false, "rgba")(texel).x, 0x99FF4000U);
    EXPECT_EQ(std::bit_cast<Floats>(make_texel_converter(true, "rgba", true, "abgr")(texel)),
              (Floats{0.6F, 7.0F, 0.25F, -1.0F}));
}

TEST(Sizes, OutputsFollowAnInputANumberOrThePicture) {
    const Manifest mono = example_manifest("monochrome");
    const Value photo{.size = {5, 3, 1}};
    const Value absent{.size = {0, 0, 1}};
    EXPECT_TRUE(same_size(size_by_rule(mono, mono.outputs[0], &photo, {9, 9, 1}), {5, 3, 1}));
    EXPECT_TRUE(same_size(size_by_rule(mono, mono.outputs[0], &absent, {9, 8, 1}), {9, 8, 1}));

    const Manifest gyroid = example_manifest("gyroid");
    const Value sides = value_of<int>({2, 3, 4});
    EXPECT_TRUE(same_size(size_by_rule(gyroid, gyroid.outputs[0], &sides, {}), {2, 3, 4}));
    EXPECT_TRUE(same_size(checked_size(mono, mono.outputs[0], {2, 3, 4}), {2, 3, 1}));
}

TEST(Sizes, ImpossibleOnesAreRefused) {
    const Manifest mono = example_manifest("monochrome");
    for (const GlcuSize size : {GlcuSize{-1, 1, 1}, GlcuSize{1LL << 62, 1LL << 62, 1}}) {
        const auto check = [&] { return checked_size(mono, mono.outputs[0], size); };
        EXPECT_TRUE(mentions(thrown_by<BadInput>(check), {"monochrome.json", "'image'", "size"}));
    }
}

TEST(Sizes, BlocksCoverTheThreads) {
    const dim3 grid = blocks_for({65, 8, 0}, {.block = {32, 8, 1}});
    EXPECT_EQ((std::array{grid.x, grid.y, grid.z}), (std::array{3U, 1U, 1U}));
}

TEST(Wiring, NamesGoFirstAndTheNearestOperatorWins) {
    const Manifest first = manifest_of(R"("outputs": {"gain": {"type": "float"},
        "left": {"type": "image"}, "bias": {"type": "int"}})");
    const Manifest second = manifest_of(R"("outputs": {"a": {"type": "image"},
        "left": {"type": "image", "format": "byte"}}, "state": {"past": {"type": "image"}})");
    const Manifest next = manifest_of(R"("inputs": {"left": {"type": "image"},
        "b": {"type": "image"}, "c": {"type": "image"}, "gain": {"type": "float"},
        "bias": {"type": "float"}, "volume": {"type": "volume"}})");
    EXPECT_EQ(match_inputs(std::array{&first, &second}, next),
              (Connections{Port{1, 1}, Port{1, 0}, Port{0, 1}, Port{0, 0}, {}, {}}));
}

ChainConfig config_of(const std::vector<std::string>& names,
                      const std::vector<std::string>& settings, std::vector<Source> sources = {}) {
    std::vector<Manifest> manifests;
    manifests.reserve(names.size());
    for (const std::string& name : names) manifests.push_back(example_manifest(name));
    return configure_chain(std::move(manifests), std::move(sources), settings);
}

TEST(ChainConfigs, ASettingReachesAllOperatorsOrOne) {
    const ChainConfig config = config_of({"feedback", "monochrome", "feedback"},
                                         {"persistence=0.5", "3.drift=1,2", "Monochrome.amount=0"});
    std::vector<Port> ports;
    ports.reserve(config.assignments.size());
    for (const auto& assignment : config.assignments) ports.push_back(assignment.input);
    EXPECT_EQ(ports, (std::vector<Port>{{0, 1}, {2, 1}, {2, 2}, {1, 1}}));
    EXPECT_EQ(config.assignments[2].value.bytes, value_of<int>({1, 2}).bytes);
    ASSERT_EQ(config.source_links.size(), 1U) << "only the first image is needed";
    EXPECT_EQ(config.sources.at(0).name, "the test card");
}

TEST(ChainConfigs, FilesGoToUnconnectedInputsInOrderAndAreSharedWhereNeeded) {
    const Source image{"image", {{Kind::image}}};
    const ChainConfig masked = config_of({"monochrome", "duotone", "feedback"}, {}, {image, image});
    EXPECT_EQ(masked.source_links.at(1).input, (Port{2, 4}));
    EXPECT_EQ(masked.source_links.at(1).source, 1U);
    const ChainConfig twice =
        config_of({"waveform", "waveform"}, {}, {{"sound", {{Kind::channels}}}});
    EXPECT_EQ(twice.source_links.size(), 2U);
}

TEST(ChainConfigs, AVolumeFileBringsItsPlacement) {
    const Value placement = value_of(std::vector<float>(16, 2.0F));
    const ChainConfig config = config_of({"xray"}, {}, {{"head", {{Kind::volume}}, {}, placement}});
    EXPECT_EQ(config.cameras, (std::vector<Port>{{0, 1}}));
    EXPECT_EQ(config.assignments.at(0).input, (Port{0, 2}));
    EXPECT_EQ(config.assignments.at(0).value.bytes, placement.bytes);
}

TEST(ChainConfigs, MistakesAreNamed) {
    const auto refusal = [](const std::string& name, const std::vector<std::string>& settings,
                            const std::vector<Source>& sources = {}) {
        return thrown_by<BadInput>([&] { return config_of({name}, settings, sources); });
    };
    EXPECT_TRUE(mentions(refusal("monochrome", {"amount"}), {"NAME=VALUE"}));
    EXPECT_TRUE(mentions(refusal("monochrome", {"2.amount=1"}), {"'2.amount'", "amount, image"}));
    EXPECT_TRUE(mentions(refusal("monochrome", {"amount=2"}), {"amount", "maximum"}));
    EXPECT_TRUE(mentions(refusal("waveform", {}), {"'audio'", "WAV", "--input"}));
    EXPECT_TRUE(mentions(refusal("gyroid", {}, {{"a.wav", {{Kind::channels}}}}), {"a.wav"}));
}

}  // namespace
}  // namespace demo::cook::test
