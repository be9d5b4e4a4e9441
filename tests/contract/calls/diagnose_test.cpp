// diagnose().

#include <glcu/shared_buffer.hpp>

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

TEST_F(Diagnose, SaysWhetherExportedMemoryWorks) {
    const auto [facts, advice] = diagnose();
    const SharedBuffer<int> shared{4};
    if (shared.route() == Route::direct) {
        EXPECT_EQ(facts.export_failure, "");
        EXPECT_EQ(advice.remedy, "");
    } else {
        EXPECT_TRUE(mentions(facts.export_failure, {"OpenGL lacks GL_"}));
        EXPECT_TRUE(mentions(advice.cause, {"SharedBuffer", facts.export_failure}));
        EXPECT_TRUE(reported({"copy route", facts.export_failure}));
    }
}

TEST_F(Diagnose, WorksWithoutAGlContext) {
    demo::EglContext::release();
    const Diagnosis diagnosis = diagnose();
    EXPECT_EQ(diagnosis.advice.finding, Finding::no_gl_context);
    EXPECT_FALSE(diagnosis.facts.cuda.devices.empty());
}

}  // namespace
}  // namespace glcu::test
