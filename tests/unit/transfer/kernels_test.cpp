// Runs every thread of glcu::transfer's kernels on the host, and compares with the reference.

#include <gtest/gtest.h>

#include "unit/transfer/host_surfaces.hpp"
#include "unit/transfer/reference.hpp"

namespace glcu::test {
namespace {

detail::Operand operand_of(HostImage& image, int3 extent) {
    if (image.is_surface()) return detail::operand(surface_of(image), image.region(extent));
    if (image.holder == Holder::video) return detail::operand(image.frame(image.bytes.data()));
    return detail::operand(image.pixels(image.bytes.data(), extent));
}

void run_general(const detail::TransferJob& job) {
    for (int z = 0; z < job.extent.z; ++z) {
        for (int y = 0; y < job.extent.y; ++y) {
            for (int x = 0; x < job.extent.x; ++x)
                detail::transfer_texel<HostSurfaces>(job, {x, y, z});
        }
    }
}

template <class Work>
void run_blocks(const detail::TransferJob& job, const detail::TilePlan& tiling) {
    const dim3 grid = tiling.grid;
    for (unsigned block = 0; block < grid.x * grid.y * grid.z; ++block) {
        Bytes stage(static_cast<size_t>(tiling.stage_bytes()), std::byte{0xA5});
        const Work work{job,
                        tiling,
                        {block % grid.x, block / grid.x % grid.y, block / grid.x / grid.y},
                        stage.data()};
        if (!work.exists()) continue;
        for (int thread = 0; thread < detail::tile_threads; ++thread) work.first(thread);
        for (int thread = 0; thread < detail::tile_threads; ++thread) work.second(thread);
    }
}

template <class Texel>
void run_video(const detail::TransferJob& job) {
    const detail::VideoPlan plan = detail::plan_video(job);
    const dim3 size = plan.block;
    for (unsigned block = 0; block < plan.grid.x * plan.grid.y; ++block) {
        for (unsigned thread = 0; thread < size.x * size.y * size.z; ++thread) {
            detail::transfer_video<HostSurfaces, Texel>(
                job, plan, {block % plan.grid.x, block / plan.grid.x, 0},
                {thread % size.x, thread / size.x % size.y, thread / size.x / size.y});
        }
    }
}

template <class Texel>
bool run_if_suited(const detail::TransferJob& job) {
    if (job.from.is_surface() == job.to.is_surface() || !Texel::suits(job)) return false;
    if constexpr (Texel::channels == 4) {
        if (job.from.place == detail::Place::video && detail::suits_video_kernel(job)) {
            run_video<Texel>(job);
            return true;
        }
    }
    const detail::TilePlan tiling = detail::plan_tiling(job);
    if (tiling.planes == 0) return false;
    if (job.from.is_surface()) {
        run_blocks<detail::TileFromSurface<HostSurfaces, Texel>>(job, tiling);
    } else {
        run_blocks<detail::TileToSurface<HostSurfaces, Texel>>(job, tiling);
    }
    return true;
}

template <class... Texels>
bool run_tuned(const detail::TransferJob& job, detail::TexelList<Texels...> /*texels*/) {
    return (run_if_suited<Texels>(job) || ...);
}

detail::TransferJob job_of(TransferCase& transfer, HostImage& to) {
    return detail::plan_transfer(operand_of(transfer.from, transfer.extent),
                                 operand_of(to, transfer.extent), transfer.options)
        .job;
}

TEST(TransferKernels, TheGeneralOneMatchesTheReferenceAndTheTunedOnesMatchIt) {
    constexpr unsigned cases = 1500;
    unsigned tuned_cases = 0;
    for (unsigned seed = 0; seed < cases; ++seed) {
        TransferCase transfer = random_case(seed);
        HostImage general = transfer.to;
        run_general(job_of(transfer, general));
        ASSERT_EQ(first_error(transfer, general.bytes), "") << "seed " << seed;

        HostImage tuned = transfer.to;
        if (!run_tuned(job_of(transfer, tuned), detail::TiledTexels{})) continue;
        ++tuned_cases;
        ASSERT_TRUE(tuned.bytes == general.bytes)
            << "seed " << seed << ": " << first_error(transfer, tuned.bytes);
    }
    EXPECT_GT(tuned_cases, cases / 4);
}

TEST(TransferKernels, TheReferenceNoticesOneWrongStepAndOneStrayByte) {
    TransferCase transfer{.extent = {1, 1, 1}};
    transfer.from = {.type = ElementType::float32, .bytes = to_bytes(std::vector{0.25F})};
    transfer.to = {.bytes = Bytes(2)};
    const auto result = [](unsigned char a, unsigned char b) {
        return to_bytes(std::vector{a, b});
    };
    EXPECT_EQ(first_error(transfer, result(64, 0)), "");
    EXPECT_NE(first_error(transfer, result(63, 0)), "");
    EXPECT_NE(first_error(transfer, result(64, 1)), "");
}

TEST(TransferKernels, CommonLayoutsAreTiled) {
    for (const ElementType type :
         {ElementType::uint8, ElementType::float16, ElementType::float32}) {
        for (const int texel_channels : {1, 4}) {
            for (int width = 2; width < 1100; width += 61) {
                const int3 extent{width, 1080, 1};
                HostImage image{
                    .holder = Holder::flat, .channels = texel_channels, .whole = extent};
                alignas(4) std::byte memory[4]{};
                for (const AnyPixels& pixels : {planar(memory, type, extent, 3).flipped(),
                                                interleaved(memory, type, extent, 3)}) {
                    const detail::TilePlan tiling = detail::plan_tiling(
                        detail::plan_transfer(detail::operand(pixels),
                                              detail::operand(surface_of(image)), {})
                            .job);
                    ASSERT_GT(tiling.planes, 0);
                }
            }
        }
    }
}

}  // namespace
}  // namespace glcu::test
