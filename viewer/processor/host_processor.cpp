// Runs the jobs and the ray marcher in plain loops, for arrays in host memory.

#include "viewer/points/splat.hpp"
#include "viewer/processor/processor.hpp"
#include "viewer/volume/host_textures.hpp"
#include "viewer/volume/marcher.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>
#include <vector>

namespace glcu::viewer {
namespace {

void run_on_host(const Job& job) {
    std::visit([](const auto& work) { work(Thread{}); }, job);
}

/// Calls `f` for each number below `count`, on all cores.
template <class Function>
void in_parallel(int count, const Function& f) {
    std::atomic<int> next = 0;
    const auto work = [&] {
        for (int item = next++; item < count; item = next++) f(item);
    };
    std::vector<std::jthread> others;
    for (unsigned i = 1; i < std::min(std::thread::hardware_concurrency(), 16U); ++i) {
        others.emplace_back(work);
    }
    work();
}

class HostCopyOrder final : public CopyOrder {
    void queue(cudaStream_t /*stream*/, std::span<const Job> jobs) override {
        std::ranges::for_each(jobs, run_on_host);
    }
    void wait(const std::function<bool()>& /*is_enough*/) const override {}
};

class HostMarchTextures final : public MarchTextures {
public:
    HostMarchTextures(int3 voxels, int3 cells)
        : textures{.volume = {voxels, 1},
                   .transfer = {{glsl::table_size, 1, 1}, 4},
                   .grid = {cells, 1}} {}

    void set_voxels(const PlaceVoxels& voxels) override {
        const int3 size = voxels.array.extent;
        in_parallel(size.z, [&](int z) {
            float* value = &textures.volume.values[voxels.array.index_of({0, 0, z})];
            for (int y = 0; y < size.y; ++y) {
                for (int x = 0; x < size.x; ++x) *value++ = voxels({x, y, z});
            }
        });
    }

    void set_table(const TransferTable& table) override {
        std::memcpy(textures.transfer.values.data(), table.data(), sizeof table);
    }

    void set_clearance(const unsigned char* distances) override {
        for (float& value : textures.grid.values) value = to_float(*distances++);
    }

    HostTextures textures;
};

/// Samples the volume without filtering.
struct UnfilteredTextures {
    const HostTextures& textures;

    [[nodiscard]] glm::vec4 voxel(glm::vec3 at) const { return textures.volume.nearest(at); }
    [[nodiscard]] glm::vec4 table(float at) const { return textures.table(at); }
    [[nodiscard]] float clearance(glm::vec3 at) const { return textures.clearance(at); }
};

template <class Shade>
void paint_on_host(Picture& picture, const Shade& shade) {
    const Size size = picture.texture.size();
    std::vector<uchar4> pixels(static_cast<std::size_t>(size.width * size.height));
    in_parallel(size.height, [&](int y) {
        uchar4* row = pixels.data() + (y * size.width);
        for (int x = 0; x < size.width; ++x) row[x] = shade({x, y});
    });
    picture.texture.upload(pixels);
}

template <class Textures>
void march_on_host(Picture& picture, const Scene& scene, const Textures& textures) {
    paint_on_host(picture, [&](int2 pixel) {
        const glm::vec4 color =
            glsl::Marcher<Textures>{scene, textures}.shade_pixel({pixel.x, pixel.y}, scene.mode);
        return to_unorm8(float4{color.x, color.y, color.z, color.w});
    });
}

void paint_on_host(Picture& picture, const MarchVolume& march) {
    const HostTextures& textures = static_cast<const HostMarchTextures*>(march.textures)->textures;
    if (march.scene.mode == glsl::mode_slices) {
        march_on_host(picture, march.scene, UnfilteredTextures{textures});
    } else {
        march_on_host(picture, march.scene, textures);
    }
}

class HostProcessor final : public Processor {
    Memory allocate(std::size_t bytes) override {
        return {::operator new(bytes), [](void* memory) { ::operator delete(memory); }};
    }

    MappedMemory allocate_on_host(std::size_t bytes) override {
        const Memory memory = allocate(bytes);
        return {memory, memory.get()};
    }

    std::unique_ptr<CopyOrder> make_copy_order() override {
        return std::make_unique<HostCopyOrder>();
    }

    std::optional<int> enter() override { return std::nullopt; }
    void run(const Job& job) override { run_on_host(job); }
    void finish() override {}

    void upload(void* to, const void* from, std::size_t bytes) override {
        std::memcpy(to, from, bytes);
    }
    void clear(void* memory, std::size_t bytes) override { std::memset(memory, 0, bytes); }
    void download(const MappedMemory& to, const void* from, std::size_t bytes) override {
        std::memcpy(to.on_host.get(), from, bytes);
    }

    void splat(const SplatView& view, Span<const float4> positions, SplatKey* keys) override {
        splat_keys_on_host(view, {positions.data(), positions.size()}, keys);
    }

    std::unique_ptr<MarchTextures> make_textures(int3 voxels, int3 cells) override {
        return std::make_unique<HostMarchTextures>(voxels, cells);
    }

    void paint(std::span<const Painting> paintings) override {
        for (const Painting& painting : paintings) {
            std::visit([&](const auto& shade) { paint_on_host(*painting.picture, shade); },
                       painting.shading);
        }
    }
};

}  // namespace

std::unique_ptr<Processor> make_host_processor() { return std::make_unique<HostProcessor>(); }

}  // namespace glcu::viewer
