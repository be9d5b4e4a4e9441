#include "cook/host/program/describe.hpp"
#include "cook/host/program/test_runner.hpp"
#include "gpu/cook/cook_test.hpp"
#include "unit/common/process.hpp"

namespace demo::cook::test {
namespace {

using demo::test::ScratchFolder;
using glcu::test::mentions;

class Examples : public Cook, public testing::WithParamInterface<const char*> {};

TEST_P(Examples, PassTheirTests) {
    const OperatorFactory factory{example_manifest(GetParam()), compiler()};
    EXPECT_FALSE(factory.manifest().tests.empty());
    for (int number = 1; const cook::Test& test : factory.manifest().tests) {
        EXPECT_EQ(run_test(gpu(), factory, test), std::vector<std::string>{}) << "test " << number;
        ++number;
    }
}

INSTANTIATE_TEST_SUITE_P(Cook, Examples,
                         testing::Values("arithmetic", "duotone", "feedback", "gyroid",
                                         "monochrome", "thin", "waveform", "xray"),
                         [](const auto& instance) { return std::string{instance.param}; });

/// An operator that multiplies the first element of a `cpu` array, and writes a `cpu` result.
class Probe : public Cook {
protected:
    void write_manifest(const std::string& more = "", const std::string& type = "int") const {
        folder_.write("probe.json", manifest_text(more + R"("inputs": {"a": {"type": ")" + type +
                                                  R"([]", "default": [7]}},
            "outputs": {"b": {"type": "int"}}, "tests": [{"outputs:b": 21}])"));
    }

    void write_kernel(const std::string& factor, const std::string& more = "") const {
        folder_.write("probe.cu",
                      "#include \"attributes.h\"\n"
                      "extern \"C\" __global__ void cook(Inputs in, Outputs out" +
                          more + ") { *out.b = in.a[0] * " + factor + "; }\n");
    }

    [[nodiscard]] Session start_probe() const { return start({folder_ / "probe"}); }

    static std::string result_of(Session& session) {
        session.cook(0.0, {}, {1, 1});
        return describe(session.chain().stages()[0].output(0));
    }

    ScratchFolder folder_;
};

TEST_F(Probe, ASavedKernelReloadsAndABrokenOneLeavesTheLast) {
    write_manifest();
    write_kernel("2");
    Session session = start_probe();
    EXPECT_EQ(result_of(session), "14");

    write_kernel("nonsense");
    session.reload(compiler());
    EXPECT_TRUE(mentions(session.failure(0), {"probe.cu(2)", "nonsense"}));
    write_kernel("3", ", int extra");
    session.reload(compiler());
    EXPECT_TRUE(mentions(session.failure(0), {"probe.cu", "(Inputs, Outputs)"}));
    session.chain().stages()[0].input(0).set(value_of<int>({5}));
    EXPECT_EQ(result_of(session), "10");

    write_kernel("100");
    session.reload(compiler());
    EXPECT_EQ(session.failure(0), "");
    EXPECT_EQ(result_of(session), "500");
}

TEST_F(Probe, AWarmStartAndACubinCompileNothing) {
    write_manifest();
    write_kernel("3");
    const Manifest manifest = load_manifest(folder_ / "probe.json");
    folder_.write("built.cubin", compiler().image_of(manifest, find_code(manifest)));
    const int compilations = compiler().compilations();
    Session warm = start_probe();
    EXPECT_EQ(result_of(warm), "21");

    write_manifest(R"("code": "built.cubin",)");
    Session built = start_probe();
    EXPECT_EQ(result_of(built), "21");
    EXPECT_EQ(compiler().compilations(), compilations);

    write_manifest(R"("code": "built.cubin",)", "float");
    EXPECT_TRUE(mentions(thrown_by<BadInput>([&] { return start_probe(); }),
                         {"built.cubin", "other attributes"}));
}

TEST_F(Probe, TheTestCommandCountsFailures) {
    write_manifest();
    write_kernel("2");
    const auto outcome = run_in(folder_, "GLCU_CACHE_DIR=cache glcu-cook test probe.json '" +
                                             example("feedback.json").string() + "'");
    EXPECT_TRUE(failed_with(outcome, 1, "tests failed"));
    EXPECT_TRUE(
        mentions(outcome.output, {"FAILED  Probe", "output 'b'", "14", "passed  Feedback"}));
}

TEST_F(Probe, AKernelSeesTokensAndTheIdentityAndSkippedTestsDoNotFail) {
    folder_.write("probe.ogn", manifest_text(R"(
        "inputs": {"a": {"type": "token[]"}, "basis": {"type": "matrixd[2]"}},
        "outputs": {"b": {"type": "int"}},
        "tests": [{"inputs:a": ["x", "yz"], "outputs:b": 122}, {"setup": {}, "outputs:b": 0}])"));
    folder_.write("probe.cu", R"(#include "attributes.h"
        extern "C" __global__ void cook(Inputs in, Outputs out) {
            *out.b = in.a[2] + in.a[4] + static_cast<int>(in.basis.m[1][1]);
        })");
    const auto outcome = run_in(folder_, "GLCU_CACHE_DIR=cache glcu-cook test probe.ogn");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
    EXPECT_TRUE(mentions(outcome.output, {"1 of 1 tests passed, and 1 skipped"}));
}

TEST_F(Probe, TheRunCommandWritesAPictureOfTheInputsSize) {
    write_image(folder_ / "in.png", {{3, 1}, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 0, 255}}});
    const auto outcome =
        run_in(folder_, "GLCU_CACHE_DIR=cache glcu-cook run --input in.png --output out.png '" +
                            example("monochrome.json").string() + "'");
    ASSERT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
    EXPECT_EQ(read_image(folder_ / "out.png").pixels,
              (std::vector<Rgba>{{54, 54, 54, 255}, {182, 182, 182, 255}, {0, 0, 0, 255}}));
}

}  // namespace
}  // namespace demo::cook::test
