#include "cook/host/loading/operator_factory.hpp"
#include "support/checks.hpp"
#include "unit/common/process.hpp"
#include "unit/cook_host/fixtures.hpp"

#include <gtest/gtest.h>

namespace demo::cook::test {
namespace {

using demo::test::failed_with;
using demo::test::ScratchFolder;
using glcu::test::mentions;

TEST(Cache, MissesOnAnotherKeyOrATruncatedEntry) {
    const ScratchFolder folder;
    const CodeCache cache{folder / "new"};
    cache.store("slot", "key\n", "code");
    EXPECT_EQ(cache.find("slot", "key\n"), "code");
    EXPECT_FALSE(cache.find("slot", "key"));
    EXPECT_FALSE(cache.find("other", "key\n"));

    const std::filesystem::path entry = *std::filesystem::directory_iterator{folder / "new"};
    for (std::uintmax_t size = file_size(entry); size-- > 0;) {
        resize_file(entry, size);
        EXPECT_FALSE(cache.find("slot", "key\n")) << size << " bytes";
    }
}

TEST(Cache, MissesIfItsFolderCannotBeCreated) {
    const ScratchFolder folder;
    const CodeCache cache{folder.write("file", "") / "below"};
    cache.store("slot", "key", "code");
    EXPECT_FALSE(cache.find("slot", "key"));
}

class Compiling : public testing::Test {
protected:
    Compiling() {
        folder_.write("probe.cu", "#include \"one.h\"\nextern \"C\" __global__ void cook() {}\n");
        folder_.write("one.h", "");
    }

    [[nodiscard]] Manifest manifest(const std::string& members = R"("inputs": {})") const {
        return parse_manifest(manifest_text(members), folder_ / "probe.json");
    }

    /// Simulates a start of the program, and returns how many compilations it needed.
    [[nodiscard]] int start(const Manifest& manifest, int architecture = 8) const {
        Compiler compiler{{architecture, 0}, CodeCache{folder_ / "cache"}};
        const OperatorFactory factory{manifest, compiler};
        return compiler.compilations();
    }

    ScratchFolder folder_;
};

TEST_F(Compiling, AWarmStartCompilesOnlyWhatChanged) {
    EXPECT_EQ(start(manifest()), 1);
    EXPECT_EQ(start(manifest()), 0);
    EXPECT_EQ(start(manifest(), 9), 1);
    EXPECT_EQ(start(manifest()), 0) << "each architecture has its own entry";
    folder_.write("one.h", "constexpr int one = 1;");
    EXPECT_EQ(start(manifest()), 1);
    EXPECT_EQ(start(manifest(R"("inputs": {"a": {"type": "int", "default": 1}})")), 1);
    EXPECT_EQ(start(manifest(R"("inputs": {"a": {"type": "int", "default": 2}})")), 0);
}

TEST_F(Compiling, AMissingHeaderIsNoticedWhenItAppears) {
    Compiler compiler{{8, 0}, CodeCache{folder_ / "cache"}};
    OperatorFactory factory{manifest(), compiler};
    folder_.write("one.h", "#include \"late.h\"\n");
    EXPECT_THROW(factory.rebuild(compiler), BadInput);
    EXPECT_FALSE(factory.outdated());
    folder_.write("late.h", "");
    EXPECT_TRUE(factory.outdated());
}

TEST_F(Compiling, AHeaderNamedByAMacroIsNeverStale) {
    folder_.write("one.h", "#define TWO \"two.h\"\n# include TWO\n");
    folder_.write("two.h", "");
    EXPECT_EQ(start(manifest()) + start(manifest()), 2);
}

TEST_F(Compiling, ABrokenHeaderIsReportedOnce) {
    Compiler compiler{{8, 0}, CodeCache{""}};
    OperatorFactory factory{manifest(), compiler};
    EXPECT_FALSE(factory.outdated());
    folder_.write("one.h", "\nint broken = ;");
    EXPECT_TRUE(factory.outdated());
    EXPECT_TRUE(mentions(thrown_by<BadInput>([&] { factory.rebuild(compiler); }), {"one.h(2)"}));
    EXPECT_FALSE(factory.outdated());
}

TEST(Libraries, UnsuitableOnesAreRefusedByName) {
    const auto refusal = [](const std::filesystem::path& file) {
        return thrown_by<BadInput>([&] { return Library{example_manifest("feedback"), file}; });
    };
    EXPECT_TRUE(mentions(refusal(GLCU_PROBES "/newer.so"), {"newer.so", "ABI 2", "ABI 1"}));
    EXPECT_TRUE(
        mentions(refusal(GLCU_PROBES "/incomplete.so"), {"incomplete.so", "glcu_operator_detach"}));
    EXPECT_TRUE(mentions(refusal(example("thin.so")), {"thin.so", "feedback.json"}));
    EXPECT_TRUE(mentions(refusal(example("chord.wav")), {"cannot load", "chord.wav"}));
}

TEST(Commands, SkippedTestsAreListedWithoutAGpu) {
    const ScratchFolder folder;
    folder.write("op.json", R"({"Op": {"tests": [{}, {"name": "scene", "setup": {}}]}})");
    EXPECT_TRUE(mentions(run_in(folder, "glcu-cook test op.json").output,
                         {"skipped Op, test 2: scene ('setup' needs"}));
    EXPECT_TRUE(
        mentions(run_in(folder, "glcu-cook check op.json").output, {"2 tests (1 skipped)"}));
}

TEST(Commands, TheOptionsThatVolumeErrorsNameExist) {
    const ScratchFolder folder;
    folder.write("op.json", R"({"Op": {"inputs": {"a": {"type": "volume", "optional": true}}}})");
    folder.write("op.cu", "");
    folder.write("voxels", "az");
    const auto cook = [&](const std::string& arguments) {
        return run_in(folder,
                      "CUDA_VISIBLE_DEVICES= GLCU_CACHE_DIR= glcu-cook run op.json " + arguments);
    };
    EXPECT_TRUE(failed_with(cook("--input voxels"), 2, "give --dims and --type"));
    EXPECT_TRUE(failed_with(cook("--input voxels --dims 2x1x1 --type uint8"), 3, "no CUDA device"));
    EXPECT_TRUE(failed_with(cook("--channel 1"), 2, "need a volume"));
}

TEST(Commands, BadInputComesBeforeAMissingGpu) {
    const ScratchFolder folder;
    const auto cook = [&](const std::string& arguments) {
        return run_in(folder, "CUDA_VISIBLE_DEVICES= GLCU_CACHE_DIR=cache glcu-cook " + arguments);
    };
    const std::string waveform = "'" + example("waveform.json").string() + "'";
    const std::string sound = " --input '" + example("chord.wav").string() + "' ";
    folder.write("noise.wav", "noise");
    EXPECT_TRUE(failed_with(cook("run absent.json"), 2, "absent.json"));
    EXPECT_TRUE(failed_with(cook("test absent.json"), 2, "absent.json"));
    EXPECT_TRUE(
        failed_with(cook("run " + waveform + " --input noise.wav"), 2, "noise.wav as audio"));
    EXPECT_TRUE(failed_with(cook("run " + waveform + " --input absent.nii"), 2, "absent.nii"));
    EXPECT_TRUE(failed_with(cook("run --set gian=1" + sound + waveform), 2, "'gian'"));
    EXPECT_TRUE(failed_with(cook("run --device cpu" + sound + waveform), 2, "--device cpu"));
    EXPECT_TRUE(failed_with(cook("run --set gain=1" + sound + waveform), 3, "no CUDA device"));
    EXPECT_TRUE(failed_with(cook("test " + waveform), 3, "no CUDA device"));
}

}  // namespace
}  // namespace demo::cook::test
