#include "unit/files/files_test.hpp"
#include "unit/files/png_file.hpp"

#include <algorithm>

namespace demo::volume {
namespace {

using test::png_file;

class Raw : public FilesTest {
protected:
    Raw() : FilesTest{"crâne 2_3x2x1_int16.RAW"} {}
};

TEST_F(Raw, TakesItsLayoutFromItsNameUnlessOneIsGiven) {
    expect_small(read(little));
    expect_small(load(folder.write("box3X2X1_INT16.raw.gz", gzip(little))));
    expect_small(load(folder.write(file_name, big), {.big_endian = true}));
    const RawLayout given{.size = int3{3, 2, 1}, .type = VoxelType::int16};
    expect_small(load(folder.write("a_9x9x9_uint8.raw", little), given));
    expect_small(load(folder.write("a.bin", little), given));
}

TEST_F(Raw, MayBeginLikeAGzipFile) {
    EXPECT_EQ(load(folder.write("4x1x1_uint8.raw", "\x1F\x8B\x08\x01")).voxels()[1], 0x8B);
}

TEST_F(Raw, NamesWhatIsWrong) {
    expect_refusal(little + "x", "take 12 bytes, and the file has 13");
    expect_refusal(little.substr(1), "take 12 bytes, and the file has 11");
    expect_refusal(gzip(little + "x"), "more than the 6 values");
    expect_refused(folder.write("a.raw", little), "--dims XxYxZ --type T");
    expect_refused(folder.write("a_3x2x1.raw", little), "give --type T");
    expect_refused(folder.write("a_99999999999x2x1_uint8.raw", little), "limit");
    expect_refused(folder.write("a.nii", little), "for raw files", {.big_endian = true});
    expect_refused(folder.write("notes.txt", "hello"), "not a NIfTI, NRRD or MetaImage");
    expect_refused(folder / "gone.raw", "No such file");
}

TEST_F(Raw, ReportsRisingProgressAndCanBeStopped) {
    const auto path = folder.write("1024x1024x3_uint8.raw", std::string(3 << 20, 'x'));
    std::vector<double> shares;
    load(path, {}, [&](double share) { shares.push_back(share); });
    ASSERT_GE(shares.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1.0);
    EXPECT_THROW(load(path, {}, [](double) { throw std::logic_error{"stop"}; }), std::logic_error);
}

class Slices : public FilesTest {
protected:
    Slices() : FilesTest{"2.png"} {}

    void expect_second_refused(const std::string& png, const std::string& cause) const {
        folder.write("1.png", png_file({2, 1}, "ab"));
        folder.write(file_name, png);
        expect_refused(folder / "", cause);
    }
};

TEST_F(Slices, StackInTheOrderOfTheirNumbers) {
    folder.write("s10.png", png_file({2, 1}, "ef"));
    folder.write("S2.PNG", png_file({.width = 2, .height = 1, .rgb = true}, "cccddd"));
    folder.write("s01.png", png_file({2, 1}, "ab"));
    folder.write("._s01.png", "left by another system");
    folder.write("notes.txt", "no slice");
    const Scan scan = load(folder / "");
    EXPECT_EQ(to_string(scan.size), "2x1x3");
    EXPECT_EQ(test::bytes_of(scan.bytes.data(), scan.bytes.size()), "abcdef");
}

TEST_F(Slices, KeepSixteenBits) {
    folder.write("1.png", png_file({2, 3, 16}, "\1\2\xFF\xFE"));
    const Scan scan = load(folder / "");
    EXPECT_EQ(scan.type, VoxelType::uint16);
    EXPECT_EQ(scan.voxels()[4], 0x0102);
    EXPECT_EQ(scan.voxels()[5], 0xFFFE);
}

TEST_F(Slices, NameWhatIsWrong) {
    expect_refused(folder / "", "no PNG slices");
    expect_second_refused(png_file({3, 1}, "abc"), "1.png is 2x1 uint8, and 2.png is 3x1 uint8");
    expect_second_refused(png_file({2, 1, 16}, "abcd"), "2.png is 2x1 uint16");
    expect_second_refused(png_file({.width = 2, .height = 1, .rgb = true}, "aaabbc"), "colour");
    expect_second_refused(png_file({30000, 30000}, ""), "promises");
    expect_second_refused(png_file({2, 1}, "ab").substr(0, 45), "truncated");
    expect_second_refused("words", "not a PNG");
    expect_refused(folder / "1.png", "give the folder");
}

}  // namespace
}  // namespace demo::volume
