// Owners that outlive what they depend on. These leak by design, so each has its own process.

#include <thread>
#include <vector>

#include "contract/cuda_context.hpp"
#include "contract/subject.hpp"

namespace glcu::test {
namespace {

class Lifetimes : public RouteTest {
protected:
    /// A buffer and a texture that have been used, so that their owners hold all they can.
    static std::vector<Subject> used_subjects(cudaStream_t stream) {
        std::vector<Subject> subjects;
        for (const Kind kind : {Kind::buffer, Kind::texture_3d}) {
            EXPECT_TRUE(subjects.emplace_back(kind, options()).round_trips(stream));
        }
        return subjects;
    }

    /// Destroys the owners where their share group is not current.
    void expect_leak_reports(std::vector<Subject>& subjects) {
        for (Subject& subject : subjects) {
            subject.destroy_owner();
            EXPECT_TRUE(reported({subject.label(), "context"}));
        }
    }
};
INSTANTIATE_TEST_SUITE_P(On, Lifetimes, both_routes(), route_name);

TEST_P(Lifetimes, EndOnAThreadWithNoGlContext) {
    in_subprocess([&] {
        auto subjects = used_subjects(stream());
        std::thread{[&] { expect_leak_reports(subjects); }}.join();
        used_subjects(stream());
    });
}

TEST_P(Lifetimes, EndAfterTheGlContext) {
    in_subprocess([&] {
        std::optional<demo::EglContext> context{demo::EglOptions{.cuda_device = 0}};
        auto without_context = used_subjects(stream());
        auto under_successor = used_subjects(stream());
        for (Subject& subject : without_context) subject.gl_object().release();
        for (Subject& subject : under_successor) subject.gl_object().release();
        context.reset();
        expect_leak_reports(without_context);
        EXPECT_TRUE(succeeds(cudaGetLastError()));

        // The successor recycles handles and names, and its own objects must come to no harm.
        context.emplace(demo::EglOptions{.cuda_device = 0});
        const auto bystanders = used_subjects(stream());
        expect_leak_reports(under_successor);
        for (const Subject& subject : bystanders) EXPECT_TRUE(subject.round_trips(stream()));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    });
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

TEST_P(Lifetimes, EndAfterTheDecodersContext) {
    in_subprocess([&] {
        std::vector<Subject> subjects;
        {
            const DecoderContext decoder;
            subjects = used_subjects(decoder.stream());
        }
        subjects.clear();
        used_subjects(stream());
        EXPECT_TRUE(succeeds(cudaGetLastError()));
    });
}

/// Made before any state of CUDA or glcu, and so destroyed after it.
std::vector<std::unique_ptr<Resource>> early_statics;

TEST_P(Lifetimes, EndAsStatics) {
    in_subprocess([&] {
        set_message_handler({});
        static std::vector<Subject> late_statics = used_subjects(stream());
        for (Subject& subject : late_statics) subject.gl_object().release();
        early_statics.push_back(make_owner(Kind::buffer, late_statics[0].name(), options()));
        early_statics.push_back(make_owner(Kind::texture_3d, late_statics[1].name(), options()));
        const ScopedMap mapped{stream(), early_statics};
    });
}

}  // namespace
}  // namespace glcu::test
