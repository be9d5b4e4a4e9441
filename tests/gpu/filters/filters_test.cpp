// GL uploads a volume and the kernels filter it. What GL reads back must equal the host reference
// bit for bit.

#include <stdexcept>

#include "gpu/kernel_fixture.hpp"
#include "unit/filters/cases.hpp"

namespace demo::volume::filters {
namespace {

using glcu::test::GlTexture;
using glcu::test::KernelTest;

class Filters : public KernelTest {
protected:
    template <Voxel T>
    void expect_reference(GLenum format, int3 extent) {
        const glcu::test::ImageSpec spec{GL_TEXTURE_3D, format, extent};
        const GlTexture textures[]{GlTexture{spec}, GlTexture{spec}, GlTexture{spec}};
        const glcu::Texture3D<const T> source{textures[0].name(), options()};
        const glcu::Texture3D<T> target{textures[1].name(), options(glcu::Access::write_discard)};
        const glcu::Texture3D<T> scratch{textures[2].name(), options(glcu::Access::write_discard)};
        const std::vector<T> voxels = noise<T>(extent);
        const glcu::test::Bytes stale = glcu::test::pattern(textures[1].size_bytes());
        textures[0].upload(glcu::test::to_bytes(voxels));

        for (const auto& [name, filter] : named_filters()) {
            textures[1].upload(stale);
            glcu::ScopedMap mapped{stream(), source, target, scratch};
            apply<T>(stream(), filter, mapped.surface(source), mapped.surface(target),
                     needs_scratch(filter) ? mapped.surface(scratch) : glcu::Surface3D<T>{});
            mapped.unmap();
            EXPECT_TRUE(same_voxels(extent, glcu::test::from_bytes<T>(textures[1].read()),
                                    reference(filter, extent, voxels)))
                << name;
        }
    }

    template <Voxel T>
    void expect_reference(GLenum format) {
        for (const int3 extent :
             {int3{1, 1, 1}, {17, 1, 3}, {37, 21, 50}, {130, 67, 35}, {256, 8, 32}, {531, 9, 10}})
            expect_reference<T>(format, extent);
    }
};
INSTANTIATE_TEST_SUITE_P(Routes, Filters, glcu::test::both_routes(), glcu::test::route_name);

TEST_P(Filters, EqualTheReferenceInR8) { expect_reference<unsigned char>(GL_R8); }
TEST_P(Filters, EqualTheReferenceInR16) { expect_reference<unsigned short>(GL_R16); }
TEST_P(Filters, EqualTheReferenceInR32F) { expect_reference<float>(GL_R32F); }

TEST_P(Filters, RefuseSurfacesThatDoNotSuitEachOther) {
    const auto texture = [](int depth) {
        return GlTexture{{GL_TEXTURE_3D, GL_R32F, {4, 4, depth}}};
    };
    const GlTexture textures[]{texture(4), texture(4), texture(5)};
    std::vector<glcu::Texture3D<float>> volumes;
    for (const GlTexture& each : textures) volumes.emplace_back(each.name(), options());
    const glcu::ScopedMap mapped{stream(), volumes};
    const auto first = mapped.surface(volumes[0]);
    const auto second = mapped.surface(volumes[1]);
    const auto deeper = mapped.surface(volumes[2]);

    EXPECT_THROW(apply<float>(stream(), Median{}, first, first), std::invalid_argument);
    EXPECT_THROW(apply<float>(stream(), Median{}, first, deeper), std::invalid_argument);
    EXPECT_THROW(apply<float>(stream(), Blur{}, first, second), std::invalid_argument);
    EXPECT_THROW(apply<float>(stream(), Blur{}, first, second, second), std::invalid_argument);
}

}  // namespace
}  // namespace demo::volume::filters
