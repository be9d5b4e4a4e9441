#include "unit/common/process.hpp"

namespace demo::test {
namespace {

class Cook : public testing::Test {
protected:
    Outcome run(const std::string& command) { return run_in(folder_, command); }

    /// Runs a command that must succeed and print nothing on standard error, and returns its
    /// output.
    std::string output_of(const std::string& command) {
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.exit_code, 0) << command;
        EXPECT_EQ(outcome.errors, "") << command;
        return outcome.output;
    }

    ScratchFolder folder_;
};

bool has(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

TEST_F(Cook, EveryExamplePassesTheCheck) {
    const std::string report = output_of("glcu-cook check '" BUILT_EXAMPLES "'/*.json");
    for (const char* code :
         {"arithmetic.cu compiles", "duotone.cu compiles", "gyroid.cu compiles",
          "monochrome.cu compiles", "waveform.ptx fits", "xray.fatbin", "feedback.so", "thin.so"}) {
        EXPECT_PRED2(has, report, code);
    }
    EXPECT_FALSE(has(report, " 0 tests") || has(report, "warning")) << report;
}

TEST_F(Cook, NewWritesAWorkingOperatorOnce) {
    output_of("glcu-cook new effects/tint");
    EXPECT_EQ(output_of("glcu-cook check effects/tint.json"),
              "effects/tint.json: tint is valid, with 2 inputs, 1 output and 1 test; "
              "tint.cu compiles\n");
    EXPECT_TRUE(failed_with(run("glcu-cook new effects/tint"), 2, "tint.json exists already"));
    EXPECT_TRUE(failed_with(run("glcu-cook new 'a\"b'"), 2, "cannot name an operator"));
}

TEST_F(Cook, TheTemplateCompilesAheadOfTimeAsCxx17AndCxx20) {
    output_of("glcu-cook new tint && glcu-cook header tint.json > attributes.h");
    for (const std::string standard : {"17", "20"}) {
        output_of(CUDA_COMPILER " -std=c++" + standard +
                  " -Werror=all-warnings -arch=compute_75 --ptx " INCLUDES " tint.cu -o built.ptx");
        output_of(R"(sed 's/"version"/"code": "built.ptx", &/' tint.json > built.json)");
        EXPECT_PRED2(has, output_of("glcu-cook check built.json"), "built.ptx fits it");
    }
}

TEST_F(Cook, CheckFindsHeadersBesideTheCode) {
    output_of("glcu-cook new tint && touch local.h && echo '#include <local.h>' >> tint.cu");
    EXPECT_PRED2(has, output_of("glcu-cook check tint.json"), "tint.cu compiles");
}

TEST_F(Cook, CheckNamesWhatIsWrongWithTheCode) {
    folder_.write("op.json", R"({"Op": {}})");
    EXPECT_PRED2(has, output_of("glcu-cook check op.json"), "there is no code");
    folder_.write("op.cu", "\nint broken = ;");
    const Outcome broken = run("glcu-cook check op.json");
    EXPECT_EQ(broken.exit_code, 2);
    EXPECT_PRED2(has, broken.errors, "op.cu(2): error");
    folder_.write("op.cu", "__global__ void cook() {}");
    EXPECT_TRUE(failed_with(run("glcu-cook check op.json"), 2, "no kernel extern \"C\""));
    folder_.write("op.cu", "extern \"C\" __global__ void cook(int) {}");
    EXPECT_TRUE(failed_with(run("glcu-cook check op.json"), 2, "other parameters"));
    folder_.write("op.json", R"({"Op": {"code": ")" BUILT_EXAMPLES R"(/waveform.ptx"}})");
    EXPECT_TRUE(failed_with(run("glcu-cook check op.json"), 2, "built for other attributes"));
    folder_.write("op.json", R"({"Op": {"code": "lost.so"}})");
    EXPECT_TRUE(failed_with(run("glcu-cook check op.json"), 2, "no file 'lost.so'"));
}

TEST_F(Cook, CheckRefusesAnArchitectureThatNvrtcDoesNotKnow) {
    output_of("glcu-cook new tint");
    EXPECT_PRED2(has, output_of("glcu-cook check --arch 90 tint.json"), "tint.cu compiles");
    for (const std::string number : {"999", "77", "10"}) {
        EXPECT_TRUE(failed_with(run("glcu-cook check tint.json --arch " + number), 2, "75, 80"));
    }
}

TEST_F(Cook, AWrongManifestEndsWithTwo) {
    folder_.write("op.json", R"({"Op": {"inputs": {"a": {"type": "flot"}}}})");
    EXPECT_TRUE(failed_with(run("glcu-cook header op.json"), 2, "op.json: inputs:a: type:"));
    EXPECT_TRUE(failed_with(run("glcu-cook check ."), 2, "Is a directory"));
    folder_.write("big.json", std::string((16 << 20) + 1, ' '));
    EXPECT_TRUE(failed_with(run("glcu-cook check big.json"), 2, "larger than 16 MB"));
}

TEST_F(Cook, AManifestMayComeFromAPipeUpToTheSameLimit) {
    folder_.write("op.json", R"({"Op": {}})");
    EXPECT_EQ(output_of("cat op.json | glcu-cook header /dev/stdin"),
              output_of("glcu-cook header op.json"));
    EXPECT_TRUE(failed_with(run("glcu-cook header /dev/zero"), 2, "larger than 16 MB"));
}

// The header asserts every offset, so each compiler also confirms the host's layout.
TEST_F(Cook, TheHeaderCompilesEverywhereAndHoldsNoManifestText) {
    output_of("cp '" FIXTURES "/every_type.json' op.json");
    const std::string header = output_of("glcu-cook header op.json");
    EXPECT_FALSE(has(header, "#error")) << header;
    folder_.write("attributes.h", header);
    folder_.write("host.c", "#include \"attributes.h\"\n");
    const std::string flags = " -fsyntax-only -Wall -Wextra -Wpedantic " INCLUDES " host.c";
    output_of(C_COMPILER " -std=c11" + flags);
    output_of(CXX_COMPILER " -std=c++17 -xc++" + flags);
    output_of(CXX_COMPILER " -std=c++20 -xc++" + flags);
    folder_.write("op.cu", R"(#include "attributes.h"
        extern "C" __global__ void cook(Inputs in, Outputs out) {
            out.d.write(0, 0, glcu::to_unorm8(in.n.sample(0.5F, 0.5F)));
            out.e.at(0, 0, 0) = in.o.at(0, 0, 0) + in.p.read(0, 0, 0).x + in.m.track(0)[0];
            *out.a = in.class_ + in.NULL_ > in.time.frame;
        })");
    EXPECT_PRED2(has, output_of("glcu-cook check op.json"), "op.cu compiles");
}

}  // namespace
}  // namespace demo::test
