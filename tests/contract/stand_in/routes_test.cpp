// Which route is taken on which machine, and what each route costs, as counted by the fake runtime.

#include <vector>

#include <glcu/shared_buffer.hpp>

#include "contract/subject.hpp"
#include "fake_cuda/fake_cuda.hpp"

namespace glcu::test {
namespace {

class Automatic : public ContractTest {
protected:
    /// Expects every kind of owner to fall back to the copy route on `machine`, with a single
    /// message that contains `words`.
    void expect_fallback(const fake_cuda::Settings& machine, Words words) {
        fake_cuda::configure(machine);
        for (const Kind kind : all_kinds) {
            const Subject subject{kind, {}};
            EXPECT_EQ(subject.owner().route(), Route::copy);
            EXPECT_TRUE(succeeds(cudaPeekAtLastError()));
            EXPECT_TRUE(subject.round_trips(stream()));
        }
        EXPECT_TRUE(reported(words));
    }
};

TEST_F(Automatic, IsDirectAndSilentWhereThatWorks) {
    for (const Kind kind : all_kinds) EXPECT_EQ(Subject(kind, {}).owner().route(), Route::direct);
}

TEST_F(Automatic, CopiesWhenGlIsOnAnotherGpu) {
    expect_fallback({.gl_device = 1}, {"copy", "another GPU"});
}

TEST_F(Automatic, CopiesWhenGlIsAnotherVendors) {
    const std::string_view vendor = reinterpret_cast<const char*>(glGetString(GL_VENDOR));
    const char* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    // If GL really is NVIDIA's, the message cannot blame the vendor and gives CUDA's error code.
    expect_fallback({.gl_devices_status = cudaErrorUnknown, .register_status = cudaErrorUnknown},
                    {"copy", mentions(vendor, {"NVIDIA"}) ? "999" : renderer});
}

TEST_F(Automatic, CopiesWhenTheMachineRefusesRegistration) {
    for (const cudaError_t status :
         {cudaErrorUnknown, cudaErrorOperatingSystem, cudaErrorNotSupported,
          cudaErrorInvalidGraphicsContext, cudaErrorNoDevice}) {
        expect_fallback({.register_status = status}, {"copy", std::to_string(status)});
    }
}

TEST_F(Automatic, CopiesWhereStagingCannotBePageLocked) {
    expect_fallback({.gl_device = 1, .host_register_status = cudaErrorInvalidValue}, {"copy"});
}

TEST_F(Automatic, HidesNoMistakeAndNoOtherFailure) {
    const auto make = [] { const Subject subject{Kind::texture_2d, {}}; };
    fake_cuda::configure({.register_status = cudaErrorInvalidValue});
    EXPECT_TRUE(refuses(Reason::cuda_failure, {"cudaErrorInvalidValue"}, make));
    fake_cuda::configure({.register_status = cudaErrorMemoryAllocation});
    EXPECT_TRUE(refuses(Reason::out_of_memory, {"texture"}, make));
    fake_cuda::configure({.gl_device = 1});
    const GlTexture rgb{{.format = GL_RGB8}};
    EXPECT_TRUE(
        refuses(Reason::three_channels, {}, [&] { make_owner(Kind::texture_2d, rgb.name(), {}); }));
}

TEST_F(Automatic, StaysOnTheGpuForABindlessOrSparseTexture) {
    const GlTexture object{{.extent = {5, 3, 1}}};
    for (const auto& [status, cause] : {std::pair{cudaErrorInvalidResourceHandle, "bindless"},
                                        {cudaErrorIllegalState, "sparse"}}) {
        fake_cuda::configure({.refused_name = object.name(), .refusal = status});
        const Texture2D<uchar4> texture{object.name()};
        EXPECT_EQ(texture.route(), Route::direct);
        EXPECT_TRUE(reported({"on the GPU", cause}));
        ScopedMap mapped{stream(), texture};
        write_surface<uchar4>(stream(), mapped.surface(texture), pattern(60, status));
        mapped.unmap();
        EXPECT_TRUE(same_bytes(object.read(), pattern(60, status)));
    }
}

TEST_F(Automatic, CopiesAMutableBindlessTextureAndSaysWhy) {
    const GlTexture object{{.storage = Storage::resizable}};
    fake_cuda::configure(
        {.refused_name = object.name(), .refusal = cudaErrorInvalidResourceHandle});
    EXPECT_EQ(AnyTexture{object.name()}.route(), Route::copy);
    EXPECT_TRUE(reported({"copy route", "bindless handle"}));
    EXPECT_TRUE(refuses(Reason::direct_unavailable, {"bindless handle", "Route::automatic"}, [&] {
        const AnyTexture texture{object.name(), {.route = Route::direct}};
    }));
}

TEST_F(Automatic, IsSuggestedWhereDirectIsDemandedInVain) {
    fake_cuda::configure({.gl_device = 1, .register_status = cudaErrorUnknown});
    EXPECT_TRUE(refuses(Reason::direct_unavailable, {"999", "another GPU", "Route::automatic"},
                        [] { const Subject subject{Kind::buffer, {.route = Route::direct}}; }));
}

class Costs : public ContractTest {
protected:
    template <class... Resources>
    fake_cuda::Activity cost_of_a_map(Resources&... resources) {
        fake_cuda::take_activity();
        ScopedMap(stream(), resources...).unmap();
        return fake_cuda::take_activity();
    }

    /// How many bytes an owner of `name` copies to CUDA and back.
    template <class Owner>
    std::pair<std::size_t, std::size_t> traffic(GLuint name, Access access) {
        Owner owner{name, {.access = access, .route = Route::copy}};
        const fake_cuda::Activity cost = cost_of_a_map(owner);
        return {cost.bytes_to_device, cost.bytes_to_host};
    }

    template <class Writer, class Reader>
    void expect_least_traffic(GLuint name, std::size_t size) {
        constexpr std::size_t none = 0;
        EXPECT_EQ(traffic<Writer>(name, Access::read_write), std::pair(size, size));
        EXPECT_EQ(traffic<Writer>(name, Access::write_discard), std::pair(none, size));
        EXPECT_EQ(traffic<Reader>(name, Access::read_write), std::pair(size, none));
    }

    /// Maps, asks for a surface and a sampler, and returns the generation.
    std::uint64_t use(Texture2D<uchar4>& texture, cudaStream_t on) {
        const ScopedMap mapped{on, texture};
        EXPECT_NE(mapped.surface(texture).handle(), mapped.sampler(texture).handle());
        return mapped.generation();
    }
};

TEST_F(Costs, OfTheCopyRouteAreWhatTheAccessNeeds) {
    const GlBuffer buffer{1000};
    const GlTexture texture{{.target = GL_TEXTURE_3D, .extent = {5, 4, 3}}};
    expect_least_traffic<Buffer<int>, Buffer<const int>>(buffer.name(), 1000);
    expect_least_traffic<Texture3D<uchar4>, Texture3D<const uchar4>>(texture.name(), 240);
}

TEST_F(Costs, OfTheDirectRouteAreOneMapAndOneUnmapWithNoWaitOrCopy) {
    std::vector<Subject> subjects;
    std::vector<Resource*> owners;
    for (const Kind kind : all_kinds) {
        owners.push_back(&subjects.emplace_back(kind, Options{}).owner());
        EXPECT_TRUE(subjects.back().round_trips(stream()));
    }
    const fake_cuda::Activity cost = cost_of_a_map(owners);
    EXPECT_EQ(cost.map_calls, 1U);
    EXPECT_EQ(cost.unmap_calls, 1U);
    EXPECT_EQ(cost.waits, 0U);
    EXPECT_EQ(cost.registrations, 0U);
    EXPECT_EQ(cost.bytes_to_device + cost.bytes_to_host, 0U);
}

TEST_F(Costs, OfASharedBufferIncludeNoWaitForTheUsersStreams) {
    const DeviceBytes memory{stream(), Bytes(8)};
    ASSERT_TRUE(succeeds(cudaMemsetAsync(memory.span<int>().data(), 1, 8, cudaStreamPerThread)));
    const SharedBuffer<int> buffer{4, {.route = Route::copy}};
    EXPECT_EQ(cudaStreamQuery(cudaStreamPerThread), cudaErrorNotReady);
    EXPECT_TRUE(succeeds(cudaStreamQuery(cudaStreamPerThread)));
}

TEST_F(Costs, OfViewsArePaidOnceWhileTheArrayStays) {
    const GlTexture object{{}};
    Texture2D<uchar4> texture{object.name()};
    const std::uint64_t generation = use(texture, stream());
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(use(texture, stream()), generation);
    EXPECT_EQ(fake_cuda::take_activity().objects_created, 2U);
}

TEST_F(Costs, OfViewsStayBoundedWhenTheArrayMoves) {
    fake_cuda::configure({.move_arrays = true});
    const GlTexture object{{}};
    Texture2D<uchar4> texture{object.name()};
    std::uint64_t generation = use(texture, stream());
    for (cudaStream_t on : {cudaStream_t{}, stream(), cudaStream_t{}}) {
        const std::uint64_t before = std::exchange(generation, use(texture, on));
        EXPECT_NE(generation, before);
        EXPECT_EQ(fake_cuda::live().objects, 2U);
    }
    EXPECT_TRUE(Subject(Kind::cube, {}).round_trips(stream()));
}

}  // namespace
}  // namespace glcu::test
