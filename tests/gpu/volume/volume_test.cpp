// Checks the volume demo's kernels against their host reference, both texel by texel and in the
// picture.

#include "common/cuda.hpp"
#include "support/gl_transfer.hpp"
#include "support/interop_test.hpp"
#include "unit/common/process.hpp"
#include "unit/files/nifti_file.hpp"
#include "unit/volume/agreement.hpp"
#include "volume/data/nebula.hpp"
#include "volume/data/rescaled.hpp"
#include "volume/data/texture.hpp"
#include "volume/data/writer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

namespace demo::volume {
namespace {

using glcu::test::from_bytes;

class VolumeKernels : public glcu::test::InteropTest {
protected:
    /// Expects the kernel's texels, read through GL as `Channel`s, to be close to the host
    /// reference's.
    template <class Channel, class Field>
    void expect_agreement(int3 size, const Field& on_device, const Field& on_host, int tolerance) {
        const auto written = [size](const Field& field, auto make_writer) {
            const auto texture = make_volume_texture(size, format_of(typename Field::Texel{}));
            make_writer(texture.name())->write(field);
            return from_bytes<Channel>(glcu::test::read_image({texture.name(), GL_TEXTURE_3D}));
        };
        const auto actual = written(on_device, [this](GLuint texture) {
            return make_cuda_writer<Field>(texture, stream(), glcu::Route::automatic);
        });
        const auto expected = written(
            on_host, [size](GLuint texture) { return make_host_writer<Field>(texture, size); });

        EXPECT_GT(std::ranges::max(expected), 10 * tolerance) << "the reference is nearly empty";
        const auto [got, wanted] = std::ranges::mismatch(
            actual, expected,
            [tolerance](std::int64_t a, std::int64_t b) { return std::abs(a - b) <= tolerance; });
        if (got != actual.end()) {
            ADD_FAILURE() << "channel value " << got - actual.begin() << " of " << to_string(size)
                          << " is " << +*got << ", and " << +*wanted << " on the host";
        }
    }
};

TEST_F(VolumeKernels, NebulaMatchesTheHost) {
    for (const Nebula nebula : {Nebula{61, 0.0F}, Nebula{128, 71.5F}}) {
        expect_agreement<unsigned char>({nebula.side, nebula.side, nebula.side}, nebula, nebula, 1);
    }
}

TEST_F(VolumeKernels, EveryVoxelTypeMatchesTheHost) {
    constexpr int3 size{37, 21, 50};
    const glcu::test::Bytes bytes = glcu::test::pattern(voxel_count(size) * sizeof(double));
    const DeviceArray<std::byte> copy{Stream{}, bytes};
    const std::vector<std::pair<VoxelType, double>> types{
        {VoxelType::uint8, 200}, {VoxelType::int8, 100},   {VoxelType::uint16, 5e4},
        {VoxelType::int16, 3e4}, {VoxelType::uint32, 3e9}, {VoxelType::int32, 1e9},
        {VoxelType::float32, 1}, {VoxelType::float64, 1},  {VoxelType::uint64, 1e19},
        {VoxelType::int64, 5e18}};
    for (const auto& [type, reach] : types) {
        SCOPED_TRACE("voxel type " + std::to_string(static_cast<int>(type)));
        const Voxels on_host{bytes.data(), size, type, 0.75, 0.25};
        const Voxels on_device{copy.data(), size, type, 0.75, 0.25};
        const ValueRange range{-reach / 3, reach};
        with_voxel(format_for(type), [&]<class T>(T /*texel*/) {
            // Floats of the same sign that differ only in their last bits are also close as
            // integers.
            using Channel = std::conditional_t<std::is_same_v<T, float>, std::int32_t, T>;
            expect_agreement<Channel>(size, Rescaled<T>{on_device, range},
                                      Rescaled<T>{on_host, range}, 1);
        });
    }
}

TEST_F(VolumeKernels, RenderersAgreeAndSkippingChangesNothing) {
    Canvas canvas{{131, 97}};
    for (const Scan& scan : test::phantoms()) {
        const auto route =
            scan.type == VoxelType::int16 ? glcu::Route::copy : glcu::Route::automatic;
        Volume volume{scan, Gpu{stream(), route}};
        const VolumeTextures textures = volume.textures();
        const auto cuda = make_cuda_renderer(textures, canvas, stream(), route);
        const auto expect_like = [&](const std::string& names, Renderer& drawn, Renderer& wanted) {
            SCOPED_TRACE(names + ", voxel type " + std::to_string(static_cast<int>(scan.type)));
            test::expect_agreement(volume, canvas, drawn, wanted);
        };
        expect_like("cuda and host", *cuda, *make_host_renderer(textures, canvas));
        canvas.resize({canvas.size().width + 9, 97});
        expect_like("compute and cuda", *make_compute_renderer(textures, canvas), *cuda);
        expect_like("fragment and cuda", *make_fragment_renderer(textures, canvas), *cuda);
    }
}

TEST_F(VolumeKernels, CudaRendererFollowsTheCanvasThroughResizes) {
    for (const glcu::Route route : {glcu::Route::automatic, glcu::Route::copy}) {
        Canvas canvas{{64, 48}};
        Volume volume{test::phantoms().front(), Gpu{stream(), route}};
        const auto cuda = make_cuda_renderer(volume.textures(), canvas, stream(), route);
        const auto compute = make_compute_renderer(volume.textures(), canvas);
        for (const Size size : {Size{64, 48}, Size{203, 151}, Size{47, 33}, Size{64, 48}}) {
            SCOPED_TRACE("route " + std::to_string(static_cast<int>(route)) + ", width " +
                         std::to_string(size.width));
            canvas.resize(size);  // Throws if GL refuses.
            const Scene scene = volume.prepare(volume.suggest_appearance(), test::oblique(canvas));
            const Image picture = test::draw(*cuda, scene, canvas);
            EXPECT_GT(demo::test::find_subject(picture).share, 0.02);
            EXPECT_LT(demo::test::difference(picture, test::draw(*compute, scene, canvas)),
                      test::tolerance);
        }
    }
}

TEST_F(VolumeKernels, ChainsOfFiltersMatchTheHost) {
    for (const Scan& scan : test::phantoms()) {
        Volume on_device{scan, Gpu{stream()}};
        Volume on_host{scan, std::nullopt};
        for (const char* list : {"median", "blur", "blur:2,gradient", "window,median,blur"}) {
            const auto texels = [&](Volume& volume) {
                volume.filter(parse_filters(list));
                return read_floats(volume.textures().volume, GL_RED, 0, scan.size.z);
            };
            const std::vector<float> actual = texels(on_device);
            EXPECT_TRUE(std::ranges::equal(
                actual, texels(on_host), [](float a, float b) { return std::abs(a - b) < 0.02F; }))
                << list << ", voxel type " << static_cast<int>(scan.type);
        }
    }
}

TEST_F(VolumeKernels, ProgramDrawsTheHostsPicture) {
    const demo::test::ScratchFolder folder;
    folder.write("ball.nii", demo::test::ball({4, 0, 3}, 11).bytes());
    for (const std::string subject : {"ball.nii --filter median,blur", "--resolution 64 --time 5",
                                      "--resolution 64 --renderer cuda"}) {
        SCOPED_TRACE(subject);
        const std::string command =
            "glcu-volume --headless --size 160x90 --frames 3 --output out.png " + subject +
            " --device ";
        const auto picture = [&](const std::string& device) {
            const demo::test::Outcome outcome = demo::test::run_in(folder, command + device);
            EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
            return read_image(folder / "out.png");
        };
        const Image actual = picture("cuda");
        EXPECT_GT(demo::test::find_subject(actual).share, 0.05);
        EXPECT_LT(demo::test::difference(actual, picture("cpu")), 1.0);
    }
}

}  // namespace
}  // namespace demo::volume
