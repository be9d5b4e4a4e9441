// Runs glcu-volume --info as a user would.

#include "readers/decoder/protocol.hpp"
#include "unit/common/process.hpp"
#include "unit/files/files_test.hpp"
#include "unit/files/png_file.hpp"

#include <cmath>

namespace demo::volume {
namespace {

class Info : public FilesTest {
protected:
    Info() : FilesTest{"a.raw"} { folder.write(file_name, big); }

    test::Outcome run(const std::string& arguments) const {
        return test::run_in(folder, "glcu-volume " + arguments);
    }

    /// Loads a file with the address space limited to twice `voxel_bytes` plus 100 MB.
    test::Outcome run_within_bound(const std::string& name, std::size_t voxel_bytes) const {
        const std::size_t kibibytes = ((2 * voxel_bytes) + 100'000'000) / 1024;
        return test::run_in(
            folder, "ulimit -v " + std::to_string(kibibytes) + " && glcu-volume --info " + name);
    }
};

TEST_F(Info, PrintsOneJsonObject) {
    const auto outcome = run("a.raw --info --dims 3x1x2 --type int16 --big-endian --voxel 2,0,1");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.errors, "");
    EXPECT_EQ(outcome.output,
              R"({"size": [3, 1, 2], "spacing": [1, 1, 1], "type": "int16", "min": -2, )"
              R"("max": 600, "mean": 101.83333333333333, "voxel": 600})"
              "\n");
}

TEST_F(Info, KeepsNoticesAndNanOutOfTheJson) {
    test::NiftiFile file{{1, 1, 1}, DT_FLOAT32, std::vector{std::nanf(""), 1.0F}};
    file.header.dim[0] = 4;
    file.header.dim[4] = 2;
    folder.write("a.nii", file.bytes());
    const auto outcome = run("a.nii --info --voxel 0,0,0");
    EXPECT_EQ(outcome.errors, "a.nii: showing the first of 2 frames\n");
    EXPECT_TRUE(outcome.output.ends_with(R"("max": null, "mean": null, "voxel": null})"
                                         "\n"))
        << outcome.output;
}

TEST_F(Info, RefusesBadOptionsInOneLine) {
    const std::string good = "a.raw --dims 3x2x1 --type int16 ";
    EXPECT_TRUE(test::failed_with(run("--info"), 2, "needs a file"));
    EXPECT_TRUE(test::failed_with(run(good + "--voxel 0,0,0"), 2, "needs --info"));
    EXPECT_TRUE(test::failed_with(run(good + "--info --voxel 3,0,0"), 2, "outside"));
    EXPECT_TRUE(test::failed_with(run(good + "--info --voxel 1,1"), 2, "X,Y,Z"));
    EXPECT_TRUE(test::failed_with(run("a.raw --info --dims 3x0x1"), 2, "XxYxZ"));
    EXPECT_TRUE(test::failed_with(run("a.raw --info --type int12"), 2, "uint16"));
    for (const char* spacing : {"1,2", "1,0,1", "1,nan,1", "0,5,0,5,1"}) {
        EXPECT_TRUE(test::failed_with(run(good + "--info --spacing " + spacing), 2, "X,Y,Z"));
    }
    EXPECT_TRUE(test::failed_with(run(good + "--info --channel -1"), 2, "--channel"));
    EXPECT_TRUE(test::failed_with(run("--series 2"), 2, "need a file"));
}

TEST_F(Info, TakesTheSpacingAndTheChannel) {
    folder.write("rgb.nii",
                 test::NiftiFile{{1, 1, 1}, DT_RGB24, std::vector<char>{1, 2, 3}}.bytes());
    EXPECT_EQ(
        run("rgb.nii --info --channel 2 --spacing 0.5,1,2.5").output,
        R"({"size": [1, 1, 1], "spacing": [0.5, 1, 2.5], "type": "uint8", "min": 3, "max": 3, "mean": 3})"
        "\n");
}

TEST_F(Info, LetsNoLibraryPrint) {
    const std::string noise(300, '\x7F');
    folder.write("a.tif", std::string{"II*\0\x08\0\0\0", 8} + noise);
    folder.write("a.mnc", "\x89HDF\r\n\x1A\n" + noise);
    folder.write("a.dcm", std::string(128, '\0') + "DICM" + noise);
    for (const std::string name : {"a.tif", "a.mnc", "a.dcm"}) {
        const test::Outcome outcome = run("--info " + name);
        EXPECT_TRUE(test::failed_with(outcome, 2, name));
        EXPECT_EQ(outcome.output, "");
    }
}

TEST_F(Info, NeedsTheDecoderOnlyForItsFormats) {
    const auto shell = [&](const std::string& command) { return test::run_in(folder, command); };
    ASSERT_EQ(shell("cp \"$(command -v glcu-volume)\" . && touch a.dcm").exit_code, 0);
    EXPECT_EQ(shell("./glcu-volume a.raw --info --dims 3x2x1 --type int16").exit_code, 0);
    EXPECT_TRUE(
        test::failed_with(shell("./glcu-volume a.dcm --info"), 2, "decode-volume: No such"));

    std::filesystem::permissions(folder.write("glcu-decode-volume", "#!/bin/sh\nexit 127\n"),
                                 std::filesystem::perms::owner_all);
    EXPECT_TRUE(
        test::failed_with(shell("./glcu-volume a.dcm --info"), 2, "lacks a shared library"));
}

TEST_F(Info, NamesTheFileOnWhichTheDecoderStopped) {
    const Message message{Message::Kind::file, 5};
    folder.write("messages", test::bytes_of(&message, 1) + "7.dcm");
    std::filesystem::permissions(folder.write("glcu-decode-volume", "#!/bin/sh\ncat messages\n"),
                                 std::filesystem::perms::owner_all);
    EXPECT_TRUE(test::failed_with(
        test::run_in(folder, "cp \"$(command -v glcu-volume)\" . && ./glcu-volume . --info"), 2,
        "7.dcm: its decoder stopped"));
}

TEST_F(Info, RefusesFromTheHeaderWhatOpenGlCannotHold) {
    // The data is damaged, which would be reported if it were read.
    folder.write("long.nrrd",
                 "NRRD0004\ntype: uchar\nencoding: gzip\ndimension: 1\nsizes: 70000\n\n" +
                     std::string(100, 'x'));
    EXPECT_TRUE(test::failed_with(run("long.nrrd --headless --device cpu"), 2,
                                  "is beyond this GPU's limit"));
}

// Sanitizers reserve far more address space than the limit allows.
#ifndef GLCU_SANITIZED
TEST_F(Info, StaysWithinTheMemoryBound) {
    constexpr std::size_t slice_bytes = std::size_t{1} << 20U;
    // Just past a power of two, which is the worst case for a buffer that grows by doubling.
    constexpr std::size_t slices = 129;
    const std::string packed_slice = gzip(std::string(slice_bytes, '\1'));
    const std::string png = test::png_file({1024, 1024}, std::string(1024, '\1'));
    std::string packed;
    for (std::size_t slice = 0; slice < slices; ++slice) {
        packed += packed_slice;
        folder.write(std::to_string(slice) + ".png", png);
    }
    const std::string nrrd = "NRRD0004\ntype: uchar\nencoding: gzip\nbyte skip: -1\n";
    folder.write("one.nrrd", nrrd + "dimension: 3\nsizes: 1024 1024 129\n\n" + packed);
    folder.write("many.nrrd", nrrd + "dimension: 4\nsizes: 1024 1024 1 129\n\n" + packed);
    for (const auto& outcome : {run_within_bound("one.nrrd", slices * slice_bytes),
                                run_within_bound(".", slices * slice_bytes),
                                run_within_bound("many.nrrd", slice_bytes)}) {
        EXPECT_TRUE(outcome.output.ends_with("\"mean\": 1}\n")) << outcome.errors;
    }

    folder.write("bold.nrrd", nrrd + "dimension: 3\nsizes: 2048 2048 2048\n\n" + packed);
    EXPECT_TRUE(test::failed_with(run_within_bound("bold.nrrd", 0), 2, "promises"));
    EXPECT_TRUE(test::failed_with(run_within_bound("one.nrrd", 0), 2, "do not fit"));
}
#endif

}  // namespace
}  // namespace demo::volume
