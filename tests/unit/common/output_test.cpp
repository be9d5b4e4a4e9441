// What the demos write: pictures, and text on standard output.

#include "common/errors.hpp"
#include "unit/common/process.hpp"

#include <csignal>

namespace demo::test {
namespace {

class Output : public testing::Test {
protected:
    Outcome run(const std::string& command) { return run_in(folder_, command); }

    ScratchFolder folder_;
};

TEST_F(Output, TheExtensionDecidesTheFormat) {
    const Image image{{1, 2}, {{40, 40, 40, 255}, {200, 200, 200, 255}}};
    const std::pair<std::string, std::string> starts[]{
        {"a.png", "\x89PNG"},   {"a", "\x89PNG"}, {"a.jpg", "\xFF\xD8"},
        {"a.JPEG", "\xFF\xD8"}, {"a.bmp", "BM"},  {"a.tga", {0, 0, 10}}};
    for (const auto& [name, start] : starts) {
        write_image(folder_ / name, image);
        EXPECT_TRUE(folder_.read(name).starts_with(start)) << name;
        EXPECT_LT(difference(read_image(folder_ / name), image), 3.0) << name;
    }
    EXPECT_THROW(write_image("/dev/full", image), BadInput);
}

TEST_F(Output, AnUnknownExtensionIsRefusedBeforeAnyInputIsRead) {
    for (const std::string command :
         {"glcu-volume absent.nii", "glcu-particles", "glcu-cook run absent.json"}) {
        EXPECT_TRUE(failed_with(run(command + " --output a.gif"), 2, "must end in .png"));
    }
    EXPECT_FALSE(exists(folder_ / "a.gif"));
}

TEST_F(Output, TheViewerNeverOverwritesAFileOfItsVolume) {
    const std::string header =
        "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 1 1\nencoding: raw\ndata file: voxels\n";
    folder_.write("scan.nhdr", header);
    folder_.write("voxels", "az");
    run("mkdir slices && ln -s scan.nhdr soft.png && ln voxels hard.png");
    const Image slice{{1, 2}, {{0, 0, 0, 255}, {9, 9, 9, 255}}};
    for (const char* name : {"slices/1.png", "slices/glcu-volume.png"})
        write_image(folder_ / name, slice);

    const std::string volume = "glcu-volume --device cpu --headless --size 8x8 ";
    EXPECT_TRUE(failed_with(run(volume + "scan.nhdr --output scan.nhdr"), 2, "cannot write"));
    for (const std::string& command :
         {volume + "scan.nhdr --output soft.png", volume + "scan.nhdr --output hard.png",
          volume + "scan.nhdr --output slices/../voxels", volume + "slices --output slices/1.png",
          "cd slices && " + volume + "."}) {
        EXPECT_TRUE(failed_with(run(command), 2, "would overwrite the input")) << command;
    }
    EXPECT_EQ(folder_.read("scan.nhdr") + folder_.read("voxels"), header + "az");
    EXPECT_EQ(read_image(folder_ / "slices/1.png").pixels, slice.pixels);

    folder_.write("old.jpg", "an earlier picture");
    EXPECT_EQ(run(volume + "scan.nhdr --output old.jpg").exit_code, 0);
    EXPECT_EQ(format_of_image(folder_.read("old.jpg")), ImageFormat::jpeg);
}

TEST_F(Output, CookNeverOverwritesAnInputAManifestOrCode) {
    run("glcu-cook new op && touch local && echo '#include \"local\"' >> op.cu && "
        "ln -s op.json manifest.png && ln op.cu code.png");
    write_image(folder_ / "in.png", Image::blank({1, 1}));
    for (const std::string name : {"./in.png", "manifest.png", "code.png", "local"}) {
        EXPECT_TRUE(failed_with(run("glcu-cook run op.json --input in.png --output " + name), 2,
                                "would overwrite the input"))
            << name;
    }
    EXPECT_TRUE(failed_with(run("glcu-cook-header op.json ./op.json"), 2, "would overwrite"));
}

TEST_F(Output, AFailedWriteToStandardOutputIsAnError) {
    folder_.write("op.json", R"({"Op": {}})");
    folder_.write("a_2x1x1_uint8.raw", "az");
    for (const std::string command :
         {"glcu-cook header op.json", "glcu-cook check op.json", "glcu-doctor --help",
          "glcu-volume a_2x1x1_uint8.raw --info",
          "glcu-particles --device cpu --headless --size 8x8 --count 5 --frames 1"}) {
        EXPECT_TRUE(failed_with(run(command + " >/dev/full"), 2, "standard output")) << command;
        EXPECT_TRUE(failed_with(run(command + " >&-"), 2, "standard output")) << command;
    }
}

TEST_F(Output, ALostReportIsNotTakenForTheDoctorsVerdict) {
    for (const std::string command :
         {"glcu-doctor --headless --json", "glcu-decode-volume --help"}) {
        EXPECT_TRUE(failed_with(run(command + " >/dev/full"), 2, "No space left")) << command;
    }
}

TEST_F(Output, APipeThatNobodyReadsIsAnError) {
    folder_.write("op.json", R"({"Op": {}})");
    const std::string header = "glcu-cook header op.json >&4; exit $?";
    const std::string with_pipe = "rm -f pipe; mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; env ";
    EXPECT_EQ(run(with_pipe + "--default-signal=PIPE " + header).exit_code, 128 + SIGPIPE);
    EXPECT_TRUE(failed_with(run(with_pipe + "--ignore-signal=PIPE " + header), 2, "Broken pipe"));
}

TEST_F(Output, TheMinimalExampleRefusesWhatStbImageMisreads) {
    folder_.write("wide.pgm", "P5 512 512 65535\n" + std::string(std::size_t{1} << 19U, 'a'));
    write_image(folder_ / "a.bmp", Image::blank({8, 8}));
    write_image(folder_ / "a.jpg", Image::blank({8, 8}));
    run("truncate -s -20 a.bmp a.jpg");
    for (const std::string name : {"wide.pgm", "a.bmp", "a.jpg"}) {
        EXPECT_TRUE(failed_with(run("glcu-minimal-texture2d " + name), 2, "PNG or JPEG")) << name;
    }
}

}  // namespace
}  // namespace demo::test
