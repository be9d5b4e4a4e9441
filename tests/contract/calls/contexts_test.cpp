// GL contexts, CUDA contexts, streams and capture.

#include <string_view>

#include "contract/cuda_context.hpp"
#include "contract/subject.hpp"

namespace glcu::test {
namespace {

using Contexts = RouteTest;
INSTANTIATE_TEST_SUITE_P(On, Contexts, both_routes(), route_name);

TEST_P(Contexts, OfGlMustBeCurrent) {
    const Subject subject{Kind::texture_2d, options()};
    demo::EglContext::release();
    for (const Kind kind : all_kinds) {
        EXPECT_TRUE(refuses(Reason::no_gl_context, {"context", "current"},
                            [&] { make_owner(kind, subject.name(), options()); }));
    }
    EXPECT_TRUE(
        refuses(Reason::no_gl_context, {"context", "current"}, [&] { subject.touch(stream()); }));
    gl_context().make_current();
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Contexts, OfGlMustBeCurrentToUnmap) {
    const Subject subject{Kind::texture_2d, options()};
    const Bytes written = pattern(subject.size_bytes(), 2);
    {
        ScopedMap mapped{stream(), subject.owner()};
        subject.write(mapped, stream(), written);
        demo::EglContext::release();
        EXPECT_TRUE(refuses(Reason::no_gl_context, {subject.label()}, [&] { mapped.unmap(); }));
        gl_context().make_current();
    }
    EXPECT_TRUE(same_bytes(subject.download(), written));
    {
        const ScopedMap mapped{stream(), subject.owner()};
        demo::EglContext::release();
    }
    EXPECT_TRUE(reported({"unmap", subject.label()}));
    gl_context().make_current();
    subject.touch(stream());  // Waits for the unmap. GL must not use the object before that.
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Contexts, OfGlMustShareTheOwnersObjects) {
    const demo::EglContext first{{.cuda_device = 0}};
    const Subject subject{Kind::buffer, options()};
    {
        // This context is set up like the first, so its objects get the same GL names and sizes.
        const demo::EglContext unrelated{{.cuda_device = 0}};
        const Subject namesake{Kind::buffer, options()};
        EXPECT_TRUE(refuses(Reason::wrong_share_group, {subject.label(), "share"},
                            [&] { subject.touch(stream()); }));
        EXPECT_TRUE(refuses(Reason::wrong_share_group, {}, [&] { subject.owner().refresh(); }));
        EXPECT_TRUE(refuses(Reason::wrong_share_group, {subject.label()}, [&] {
            const ScopedMap mapped{stream(), namesake.owner(), subject.owner()};
        }));
        EXPECT_TRUE(namesake.round_trips(stream()));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
    first.make_current();
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Contexts, OfOneShareGroupMayEachMap) {
    const demo::EglContext shared{{.share = &gl_context()}};
    gl_context().make_current();
    const Subject subject{Kind::texture_3d, options()};
    for (const demo::EglContext* context : {&shared, &gl_context()}) {
        glFinish();
        context->make_current();
        EXPECT_TRUE(subject.round_trips(stream()));
    }
}

// The GL specification allows a map to overtake an unmap in another context. Neither NVIDIA's
// driver nor Mesa has been seen to do so, so the test also counts the calls to glWaitSync.
TEST_P(Contexts, OfOneShareGroupSeeEachOthersMapsWithoutAFinish) {
    static int waits = 0;
    waits = 0;
    set_gl_loader([find = detail::current_window_system().find_function](const char* name) {
        const PFNGLWAITSYNCPROC wait = [](GLsync sync, GLbitfield flags, GLuint64 timeout) {
            ++waits;
            glWaitSync(sync, flags, timeout);
        };
        return std::string_view{name} == "glWaitSync" ? reinterpret_cast<void*>(wait) : find(name);
    });
    const Subject subject{Kind::buffer, options()};
    set_gl_loader(nullptr);
    glFinish();

    const Bytes bytes = pattern(subject.size_bytes(), 5);
    const demo::EglContext other{{.share = &gl_context()}};
    ScopedMap writing{stream(), subject.owner()};
    subject.write(writing, stream(), bytes);
    writing.unmap();

    gl_context().make_current();
    ScopedMap reading{stream(), subject.owner()};
    EXPECT_TRUE(same_bytes(subject.read(reading, stream()), bytes));
    EXPECT_EQ(waits, GetParam() == Route::copy ? 1 : 0);
}

TEST_P(Contexts, ThatADecoderMadeWork) {
    const DecoderContext decoder;
    CUcontext expected = current_cuda_context();
    for (const Kind kind : {Kind::buffer, Kind::texture_2d}) {
        EXPECT_TRUE(Subject(kind, options()).round_trips(decoder.stream()));
        EXPECT_EQ(current_cuda_context(), expected);
    }
}

TEST_P(Contexts, OfCudaMayChangeBeforeAViewIsTaken) {
    const GlTexture object{{}};
    const Texture2D<uchar4> texture{object.name(), options()};
    const ScopedMap mapped{stream(), texture};
    const DecoderContext decoder;
    CUcontext expected = current_cuda_context();
    const auto surface = mapped.surface(texture);
    const auto sampler = mapped.sampler(texture);
    EXPECT_EQ(current_cuda_context(), expected);
    decoder.leave();
    write_surface<uchar4>(stream(), surface, pattern(4));
    EXPECT_TRUE(same_bytes(read_surface<uchar4>(stream(), surface, 4), pattern(4)));
    EXPECT_EQ(mapped.sampler(texture).handle(), sampler.handle());
}

TEST_P(Contexts, ThatADecoderMadeMustBeCurrentForAView) {
    const DecoderContext decoder;
    const GlTexture object{{}};
    const Texture2D<uchar4> texture{object.name(), options()};
    const ScopedMap mapped{decoder.stream(), texture};
    decoder.leave();
    EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {"view"},
                        [&] { std::ignore = mapped.surface(texture); }));
    decoder.enter();
}

TEST_P(Contexts, OfCudaMustBeTheOwners) {
    const Subject subject{Kind::buffer, options()};
    const DecoderContext decoder;
    EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {subject.label(), "context"},
                        [&] { subject.touch(decoder.stream()); }));
    decoder.leave();
    EXPECT_TRUE(refuses(Reason::wrong_stream, {"stream", "context"},
                        [&] { subject.touch(decoder.stream()); }));
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Contexts, OfCudaAreRestoredByDestructors) {
    Subject subject{Kind::texture_2d, options()};
    auto mapped = std::make_unique<ScopedMap>(stream(), subject.owner());
    const Bytes written = pattern(subject.size_bytes(), 2);
    subject.write(*mapped, stream(), written);
    const DecoderContext decoder;
    CUcontext expected = current_cuda_context();
    mapped.reset();
    subject.destroy_owner();
    EXPECT_EQ(current_cuda_context(), expected);
    EXPECT_TRUE(same_bytes(subject.download(), written));
}

class Streams : public RouteTest {
protected:
    void begin_capture() {
        ASSERT_TRUE(succeeds(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal)));
    }

    /// Ends the stream capture, which must still be valid, and launches the captured graph.
    void launch_capture() {
        cudaGraph_t graph = nullptr;
        cudaGraphExec_t executable = nullptr;
        ASSERT_TRUE(succeeds(cudaStreamEndCapture(stream(), &graph)));
        ASSERT_TRUE(succeeds(cudaGraphInstantiate(&executable, graph, 0)));
        EXPECT_TRUE(succeeds(cudaGraphLaunch(executable, stream())));
        EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream())));
        EXPECT_TRUE(succeeds(cudaGraphExecDestroy(executable)));
        EXPECT_TRUE(succeeds(cudaGraphDestroy(graph)));
    }
};
INSTANTIATE_TEST_SUITE_P(On, Streams, both_routes(), route_name);

TEST_P(Streams, MayDifferInEachMap) {
    const Subject subject{Kind::texture_2d, options()};
    for (cudaStream_t each : {stream(), cudaStream_t{}, cudaStreamPerThread, cudaStreamLegacy}) {
        EXPECT_TRUE(subject.round_trips(each));
    }
}

TEST_P(Streams, MayDieBeforeTheOwner) {
    Subject subject{Kind::texture_2d, options()};
    for (const int scale : {3, 4}) {
        cudaStream_t brief = nullptr;
        ASSERT_TRUE(succeeds(cudaStreamCreate(&brief)));
        subject.resize(scale);
        EXPECT_TRUE(subject.round_trips(brief));
        EXPECT_TRUE(succeeds(cudaStreamDestroy(brief)));
    }
}

TEST_P(Streams, InCaptureAreRefusedAndLeftIntact) {
    Subject subject{Kind::buffer, options()};
    subject.resize(3);  // Registering the new storage would invalidate a stream capture.
    const DeviceBytes memory{stream(), Bytes(8)};
    begin_capture();
    EXPECT_TRUE(refuses(Reason::stream_capturing, {"captur"}, [&] { subject.touch(stream()); }));
    EXPECT_TRUE(succeeds(cudaMemsetAsync(memory.span<int>().data(), 7, 8, stream())));
    launch_capture();
    EXPECT_TRUE(same_bytes(memory.read(), Bytes(8, std::byte{7})));
    EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Streams, MayCaptureTheFirstUseOfAView) {
    const GlBuffer buffer_object{pattern(64)};
    const GlTexture texture_object{{.extent = {8, 8, 1}, .levels = 2}};
    Buffer<const uchar4> buffer{buffer_object.name(), options()};
    Texture2D<uchar4> texture{texture_object.name(), options()};
    ScopedMap mapped{stream(), buffer, texture};
    begin_capture();
    EXPECT_NO_THROW({
        std::ignore = mapped.sampler(texture);
        copy(stream(), mapped.span(buffer), mapped.surface(texture, {.level = 1}));
    });
    launch_capture();
    mapped.unmap();
    EXPECT_TRUE(same_bytes(texture_object.read(1), pattern(64)));
}

TEST_P(Streams, LeftInCaptureDoNotKeepAResourceMapped) {
    const Subject subject{Kind::buffer, options()};
    {
        ScopedMap mapped{stream(), subject.owner()};
        begin_capture();
        EXPECT_TRUE(refuses(Reason::stream_capturing, {"end the"}, [&] { mapped.unmap(); }));
        launch_capture();
        begin_capture();
    }
    EXPECT_TRUE(mentions(testing::PrintToString(messages().take()), {"capture", "abandoned"}));
    EXPECT_TRUE(subject.round_trips(stream()));
}

}  // namespace
}  // namespace glcu::test
