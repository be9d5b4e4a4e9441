// diagnose(), and finding GL's functions through a loader.

#include <cstring>
#include <string_view>

#include "contract/contract_test.hpp"
#include "support/gl_formats.hpp"

namespace glcu::test {
namespace {

class Diagnose : public ContractTest {};

TEST_F(Diagnose, PredictsTheRouteAndTriesIt) {
    const auto [facts, advice] = diagnose();
    ASSERT_TRUE(facts.gl && facts.round_trip);
    EXPECT_EQ(facts.gl->renderer, reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    EXPECT_FALSE(facts.cuda.devices.empty());
    EXPECT_EQ(facts.round_trip->failure, "");
    EXPECT_GT(facts.round_trip->microseconds, 0);
    EXPECT_EQ(facts.direct_formats.size(),
              advice.route == Route::direct ? shareable_formats().size() : 0);
    EXPECT_TRUE(messages().take().empty());

    const GlBuffer storage{16};
    EXPECT_EQ(advice.route, Buffer<int>{storage.name()}.route());
    EXPECT_EQ(messages().take().size(), advice.route == Route::copy ? 1U : 0U);
}

TEST_F(Diagnose, WorksWithoutAGlContext) {
    demo::EglContext::release();
    const Diagnosis diagnosis = diagnose();
    EXPECT_EQ(diagnosis.advice.finding, Finding::no_gl_context);
    EXPECT_FALSE(diagnosis.facts.cuda.devices.empty());
}

class Loader : public ContractTest {
protected:
    void TearDown() override {
        set_gl_loader(nullptr);
        ContractTest::TearDown();
    }

    /// A GL function loader that makes the context report `claimed_version` as its version.
    static void claim_version(const char* claimed_version) {
        static const char* version = nullptr;
        version = claimed_version;
        set_gl_loader([find = detail::current_window_system().find_function](const char* name) {
            const PFNGLGETSTRINGPROC get_string = [](GLenum what) {
                return what == GL_VERSION ? reinterpret_cast<const GLubyte*>(version)
                                          : glGetString(what);
            };
            return std::string_view{name} == "glGetString" ? reinterpret_cast<void*>(get_string)
                                                           : find(name);
        });
    }
};

TEST_F(Loader, DecidesWhichGlIsSeen) {
    const GlBuffer storage{16};
    const auto make_owner = [&] { return Buffer<int>{storage.name(), {.route = Route::copy}}; };
    for (const char* version : {"4.1 Metal", "3.3.0", "OpenGL ES 3.2 Mesa"}) {
        claim_version(version);
        EXPECT_TRUE(refuses(Reason::gl_too_old, {version, "4.5"}, make_owner));
    }
    claim_version("4.6.0");
    EXPECT_EQ(make_owner().size(), 4U);
}

}  // namespace
}  // namespace glcu::test
