// Owners that outlive their GL or CUDA context. A test that resets the device, or that leaks by
// design, runs in its own process.

#include <sys/wait.h>
#include <unistd.h>

#include <thread>
#include <vector>

#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>
#include <glcu/uploader.hpp>
#include <glcu/worker.hpp>

#include "contract/cuda_context.hpp"
#include "contract/subject.hpp"

namespace glcu::test {
namespace {

/// Counts the GL buffers. It tries more names than the whole suite uses.
int live_buffers() {
    int count = 0;
    for (GLuint name = 1; name < 100000; ++name) count += glIsBuffer(name);
    return count;
}

class Lifetimes : public RouteTest {
protected:
    /// A buffer and a texture that have been mapped, so that their owners have allocated
    /// everything.
    static std::vector<Subject> used_subjects(cudaStream_t stream) {
        std::vector<Subject> subjects;
        for (const Kind kind : {Kind::buffer, Kind::texture_3d}) {
            EXPECT_TRUE(subjects.emplace_back(kind, options()).round_trips(stream));
        }
        return subjects;
    }

    /// The fake runtime cannot export memory, so with it the automatic route falls back to copying
    /// and reports that.
    static Route exporting_route() {
        return GetParam() == Route::direct ? Route::automatic : Route::copy;
    }

    static void destroy_owners(std::vector<Subject>& subjects) {
        for (Subject& subject : subjects) subject.destroy_owner();
    }
};
INSTANTIATE_TEST_SUITE_P(On, Lifetimes, both_routes(), route_name);

TEST_P(Lifetimes, EndOnAThreadWithNoGlContext) {
    for (const bool last_owners : {true, false}) {
        std::optional<Subject> survivor;
        if (!last_owners) survivor.emplace(Kind::buffer, options());
        const int buffers = live_buffers();
        {
            auto subjects = used_subjects(stream());
            std::thread{[&] { destroy_owners(subjects); }}.join();
        }
        // The next map, or the next owner, releases the rest. The fixture checks CUDA's side.
        if (survivor) survivor->touch(stream());
        if (!survivor) used_subjects(stream());
        EXPECT_EQ(live_buffers(), buffers);
    }
}

TEST_P(Lifetimes, EndUnderAnotherContext) {
    const int buffers = live_buffers();
    {
        auto subjects = used_subjects(stream());
        const demo::EglContext other{{.cuda_device = 0}};
        const auto bystanders = used_subjects(stream());
        destroy_owners(subjects);
        for (const Subject& subject : bystanders) EXPECT_TRUE(subject.round_trips(stream()));
        gl_context().make_current();
        subjects.clear();
        other.make_current();
    }
    gl_context().make_current();
    used_subjects(stream());
    EXPECT_EQ(live_buffers(), buffers);
}

TEST_P(Lifetimes, EndAfterTheGlContext) {
    std::optional<demo::EglContext> context{demo::EglOptions{.cuda_device = 0}};
    auto without_context = used_subjects(stream());
    auto under_successor = used_subjects(stream());
    for (Subject& subject : without_context) subject.gl_object().release();
    for (Subject& subject : under_successor) subject.gl_object().release();
    context.reset();
    destroy_owners(without_context);
    EXPECT_TRUE(succeeds(cudaGetLastError()));

    // The new context reuses the old handles and GL names. Its objects must not be affected.
    context.emplace(demo::EglOptions{.cuda_device = 0});
    const auto bystanders = used_subjects(stream());
    destroy_owners(under_successor);
    for (const Subject& subject : bystanders) EXPECT_TRUE(subject.round_trips(stream()));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST_P(Lifetimes, InAForkedChildAreRefusedByName) {
    std::vector<Subject> subjects = used_subjects(stream());
    const pid_t child = fork();
    if (child == 0) {
        const Words words{"fork()", "spawn"};
        const bool refused =
            refuses(Reason::used_after_fork, words, [&] { subjects[0].touch(stream()); }) &&
            refuses(Reason::used_after_fork, words,
                    [&] { make_owner(Kind::buffer, 1, options()); });
        destroy_owners(subjects);  // This must leave the parent's drivers alone.
        _exit(refused ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
    for (const Subject& subject : subjects) EXPECT_TRUE(subject.round_trips(stream()));
}

TEST_P(Lifetimes, EndAfterADeviceReset) {
    in_subprocess([&] {
        auto subjects = used_subjects(stream());
        ASSERT_TRUE(succeeds(cudaDeviceReset()));
        subjects[0].destroy_owner();

        const auto bystanders = used_subjects(nullptr);
        EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {subjects[1].label()},
                            [&] { subjects[1].touch(nullptr); }));
        subjects[1].destroy_owner();
        for (const Subject& subject : bystanders) EXPECT_TRUE(subject.round_trips(nullptr));
        EXPECT_TRUE(succeeds(cudaGetLastError()));
    });
}

TEST_P(Lifetimes, BeyondTheCoreEndAfterADeviceReset) {
    in_subprocess([&] {
        {
            const SharedBuffer<int> shared{16, {.route = exporting_route()}};
            SwapChain<int> chain{16, {.route = exporting_route()}};
            messages().take();
            auto frame = chain.try_acquire(stream());
            Uploader<int> uploader{16};
            Worker worker;
            ASSERT_TRUE(succeeds(cudaDeviceReset()));
            ASSERT_TRUE(succeeds(cudaSetDevice(0)));  // Creates a new context with the old handle.

            const auto expect_refusal = [](const char* action, const std::function<void()>& call) {
                EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {action, "reset"}, call));
            };
            expect_refusal("map", [&] { const ScopedMap mapped{nullptr, shared}; });
            expect_refusal("acquire", [&] { std::ignore = chain.try_acquire(nullptr); });
            expect_refusal("publish", [&] { frame.value().publish(16); });
            expect_refusal("append", [&] { uploader.append(std::vector{1}); });
            expect_refusal("flush", [&] { std::ignore = uploader.flush(nullptr); });
            expect_refusal("job", [&] { worker.submit([](cudaStream_t) {}).get(); });
        }
        EXPECT_EQ(messages().take(), std::vector<std::string>{});
        used_subjects(nullptr);
        EXPECT_TRUE(succeeds(cudaGetLastError()));
    });
}

TEST_P(Lifetimes, EndOutsideTheDecodersContextAndKeepWhatItUses) {
    in_subprocess([&] {
        const DecoderContext decoder;
        std::optional<SharedBuffer<int>> shared{std::in_place, 16U,
                                                Options{.route = exporting_route()}};
        messages().take();
        int* const memory = shared->data();
        const int buffers = live_buffers();
        const bool staged = shared->route() == Route::copy;
        decoder.leave();
        shared.reset();
        EXPECT_TRUE(reported({"leaked", "CUDA context"}));

        // The GL buffer is deleted, and on the direct route so is the extra buffer that orders GL
        // and CUDA work. The page-locked memory stays allocated.
        EXPECT_EQ(live_buffers(), buffers - (staged ? 1 : 2));
        decoder.enter();
        EXPECT_TRUE(same_bytes(from_device(decoder.stream(), memory, 64), Bytes(64)));
    });
}

TEST_P(Lifetimes, EndAfterTheDecodersContext) {
    in_subprocess([&] {
        std::vector<Subject> subjects;
        std::optional<Uploader<int>> uploader;
        {
            const DecoderContext decoder;
            subjects = used_subjects(decoder.stream());
            uploader.emplace(16U).append(std::vector{1});
        }
        EXPECT_TRUE(refuses(Reason::wrong_cuda_context, {"append"},
                            [&] { uploader.value().append(std::vector{2}); }));
        subjects.clear();
        used_subjects(stream());
        EXPECT_TRUE(succeeds(cudaGetLastError()));
    });
}

/// These are constructed before any static state of CUDA or glcu, and so are destroyed after it.
std::vector<std::unique_ptr<Resource>> early_statics;
std::optional<Worker> early_worker;
std::optional<Uploader<int>> early_uploader;

TEST_P(Lifetimes, EndAsStatics) {
    in_subprocess([&] {
        set_message_handler({});
        static std::vector<Subject> late_statics = used_subjects(stream());
        for (Subject& subject : late_statics) subject.gl_object().release();
        early_statics.push_back(make_owner(Kind::buffer, late_statics[0].name(), options()));
        early_statics.push_back(make_owner(Kind::texture_3d, late_statics[1].name(), options()));
        early_worker.emplace();
        early_uploader.emplace(16U);
        const ScopedMap mapped{stream(), early_statics};
    });
}

}  // namespace
}  // namespace glcu::test
