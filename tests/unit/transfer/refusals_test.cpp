// The arguments that glcu::transfer refuses before it calls CUDA.

#include <gtest/gtest.h>

#include "support/checks.hpp"
#include "unit/transfer/host_surfaces.hpp"

namespace glcu::test {
namespace {

class TransferRefusals : public testing::Test {
protected:
    template <class From, class To>
    static auto planning(From from, To to, Region region = {}, TransferOptions options = {}) {
        return [=] {
            detail::plan_transfer(detail::operand(from, region), detail::operand(to, region),
                                  options);
        };
    }

    alignas(4) std::byte memory_[8 * 4 * 3 * 4]{};
    AnyPixels pixels_ = planar(memory_, ElementType::float32, {8, 4, 1}, 3);
    HostImage image_{.holder = Holder::flat, .channels = 4, .whole = {8, 4, 1}};
    detail::UntypedSurface surface_ = surface_of(image_);
};

TEST_F(TransferRefusals, ShapesThatDoNotFit) {
    EXPECT_NO_THROW(planning(pixels_, surface_)());
    EXPECT_TRUE(refuses(Reason::size_mismatch, {"pixels of 8x4x1", "region of 7x4x1"},
                        planning(pixels_, surface_, {{1, 0}})));
    EXPECT_TRUE(refuses(Reason::out_of_range, {"leaves the surface"},
                        planning(surface_, pixels_, {{1, 0}, {8, 4}})));
    pixels_.extent = {4, 8, 1};
    EXPECT_TRUE(
        refuses(Reason::size_mismatch, {"4x8x1", "surface of 8x4x1"}, planning(pixels_, surface_)));
    pixels_.extent = {8, 4, 0};
    EXPECT_TRUE(
        refuses(Reason::invalid_argument, {"8x4x0", "z of 1"}, planning(pixels_, surface_)));
    pixels_.extent = {0, 4, 1};
    EXPECT_NO_THROW(planning(pixels_, surface_, {{}, {0, 0}})());
    pixels_.extent = {8, -4, 1};
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"negative"}, planning(pixels_, surface_)));
    pixels_.channels = 5;
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"5 channels"}, planning(pixels_, surface_)));
}

TEST_F(TransferRefusals, BadPointersAndStrides) {
    pixels_.strides.channel = 0;
    EXPECT_NO_THROW(planning(pixels_, surface_)());
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"stride of 0"}, planning(surface_, pixels_)));
    pixels_.data = memory_ + 2;
    EXPECT_TRUE(refuses(Reason::misaligned, {"multiple of 4"}, planning(pixels_, surface_)));
    pixels_.data = nullptr;
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"null"}, planning(pixels_.flipped(), surface_)));
    pixels_.data = memory_;
    pixels_.strides.y = PTRDIFF_MIN;
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"any memory"}, planning(pixels_, surface_)));
}

TEST_F(TransferRefusals, DestinationsThatCannotBeWritten) {
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"glcu::transfer", "overlap"},
                        planning(surface_, surface_)));
    pixels_.read_only = true;
    surface_.writable = false;
    EXPECT_TRUE(
        refuses(Reason::invalid_argument, {"pixels", "read-only"}, planning(surface_, pixels_)));
    EXPECT_TRUE(
        refuses(Reason::invalid_argument, {"surface", "read-only"}, planning(pixels_, surface_)));
}

TEST_F(TransferRefusals, BadVideoFramesAndIntegerFormats) {
    EXPECT_TRUE(refuses(Reason::size_mismatch, {"pitch of 8", "16 bytes"},
                        planning(p010(memory_, memory_, 8, {8, 4}), surface_)));
    EXPECT_TRUE(refuses(Reason::misaligned, {"even"},
                        planning(p010(memory_, memory_, 17, {8, 4}), surface_)));
    EXPECT_TRUE(refuses(Reason::invalid_argument, {"chroma", "null"},
                        planning(nv12(memory_, nullptr, 8, {8, 4}), surface_)));
    surface_.target.encoding = detail::Encoding::integer;
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"video", "integer format"},
                        planning(nv12(memory_, memory_, 8, {8, 4}), surface_)));
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"sRGB", "integer format"},
                        planning(pixels_, surface_, {}, {.srgb = Srgb::encode})));
    AnyPixels signed_bytes = pixels_;
    signed_bytes.type = ElementType::int8;
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"video", "signed"},
                        planning(nv12(memory_, memory_, 8, {8, 4}), signed_bytes)));
}

}  // namespace
}  // namespace glcu::test
