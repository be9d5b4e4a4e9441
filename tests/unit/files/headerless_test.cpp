#include "unit/files/files_test.hpp"
#include "unit/files/png_file.hpp"

#include <algorithm>
#include <set>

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
    const LoadOptions given{.size = int3{3, 2, 1}, .type = VoxelType::int16};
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
    expect_refused(folder.write("notes.txt", "hello"), "give --dims and --type");
    expect_refused(folder / "gone.raw", "No such file");
}

TEST_F(Raw, IsNotSuggestedForAKnownFormat) {
    const std::string filler(400, 'x');
    expect_refused(folder.write("brain.mgz", gzip(filler)), "FreeSurfer MGH files cannot be read");
    expect_refused(folder.write("a.REC", filler), "PAR/REC files cannot be read");
    expect_refused(folder.write("a.VTI", filler), "VTK XML files cannot be read");
    expect_refused(folder.write("a.lsm", std::string{"II*\0", 4} + filler), "LSM files cannot");
    expect_refused(folder.write("download", "\x89HDF" + filler), "HDF5 or netCDF files cannot");
    expect_refused(folder.write("scan_9x9x9.zip", "PK\3\4" + filler), "unpack it first");
    expect_refused(folder.write("a.tif.gz", gzip(filler)), "packed TIFF file; unpack it first");
    expect_refused(folder.write("a.hdr", "ENVI\nsamples = 3\n"), "ENVI");
}

TEST_F(Raw, MayBePackedAndPadded) {
    expect_small(read(bzip2(little)));
    expect_small(read(gzip(little) + std::string(20, '\0')));
    expect_small(read(bzip2(little) + "padding"));
}

TEST_F(Raw, KeepsSixtyFourBitIntegers) {
    const std::vector<std::int64_t> wide{INT64_MAX, INT64_MAX, -(std::int64_t{1} << 40), 0};
    const Scan scan = load(folder.write("4x1x1_int64.raw", test::bytes_of(wide.data(), 4)));
    EXPECT_EQ(scan.type, VoxelType::int64);
    EXPECT_EQ(scan.statistics.min, -0x1p40);
    EXPECT_EQ(scan.statistics.max, 0x1p63);
    EXPECT_EQ(scan.statistics.mean, 0x1p62 - 0x1p38);
}

TEST_F(Raw, IsRefusedBeyondTheSideLimitBeforeAnyVoxelIsRead) {
    const auto path = folder.write(file_name, little);
    const LoadOptions two{.side_limit = [](const Scan&) { return 2; }};
    expect_refused(path, "3x2x1 voxels is beyond this GPU's limit of 2", two);
    EXPECT_THROW(load(path, two, [](double) { ADD_FAILURE() << "voxels were read"; }), BadInput);
    expect_small(load(path, {.side_limit = [](const Scan&) { return 3; }}));
}

TEST_F(Raw, RefusesOptionsThatDoNotApply) {
    expect_refused(folder.write(file_name, little), "only one channel", {.channel = 1});
    expect_refused(folder / file_name, "--series is for DICOM", {.series = "1"});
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

TEST_F(Slices, FollowDecimalAndNegativeNumbers) {
    for (const auto& names :
         std::vector<std::vector<std::string>>{{"z0.0", "z0.25", "z0.5", "z0.75", "z1.0"},
                                               {"z-10", "z-1.5", "z-1.25", "z0", "z2"},
                                               {"z_-3", "z_-2", "z_-1"},
                                               {"scan_-0", "scan_-1", "scan_-2"},
                                               {"1-1", "1-2", "2-1", "10-1"},
                                               {"-0.50", "-0.25", "0.00", "0.25"},
                                               {"slice", "slice-1", "slice-2", "slice-10"},
                                               {"scan1.8", "scan1.9", "scan1.10", "scan1.11"},
                                               {"1.2.840.9", "1.2.840.11", "1.2.840.101"}}) {
        const test::ScratchFolder stack;
        Numbers order;
        for (const std::string& name : names) {
            stack.write(name + ".png", png_file({1, 1}, {static_cast<char>(order.size())}));
            order.push_back(static_cast<double>(order.size()));
        }
        EXPECT_EQ(all_values(load(stack / "")), order) << names.front();
    }
}

TEST_F(Slices, ShowTheChosenChannelAndListTheirFiles) {
    const auto file =
        folder.write("1.png", png_file({.width = 2, .height = 1, .rgb = true}, "\1\2\3\4\5\6"));
    const Scan scan = load(folder / "", {.channel = 2});
    EXPECT_EQ(all_values(scan), (Numbers{3, 6}));
    EXPECT_EQ(scan.files, std::vector{file});
    expect_refused(folder / "", "--channel, from 0 to 2", {.channel = 3});
}

TEST_F(Slices, AreRefusedBeyondTheSideLimitBeforeTheyAreDecoded) {
    folder.write("1.png", png_file({3, 1}, "abc").substr(0, 45));
    expect_refused(folder / "", "limit of 2", {.side_limit = [](const Scan&) { return 2; }});
}

TEST_F(Slices, ReportProgressAndCanBeStopped) {
    for (const char* name : {"1.png", "2.png"}) folder.write(name, png_file({2, 1}, "ab"));
    std::set<double> shares;
    load(folder / "", {}, [&](double share) { shares.insert(share); });
    EXPECT_EQ(shares, (std::set{0.0, 0.5, 1.0}));
    EXPECT_THROW(load(folder / "", {}, [](double) { throw std::logic_error{"stop"}; }),
                 std::logic_error);
}

TEST_F(Slices, KeepSixteenBits) {
    folder.write("1.png", png_file({2, 3, 16}, "\1\2\xFF\xFE"));
    const Scan scan = load(folder / "");
    EXPECT_EQ(scan.type, VoxelType::uint16);
    EXPECT_EQ(scan.voxels()[4], 0x0102);
    EXPECT_EQ(scan.voxels()[5], 0xFFFE);
}

TEST_F(Slices, NameWhatIsWrong) {
    expect_refused(folder / "", "no DICOM, PNG or TIFF slices");
    expect_second_refused(png_file({3, 1}, "abc"), "1.png is 2x1 uint8, and 2.png is 3x1 uint8");
    expect_second_refused(png_file({2, 1, 16}, "abcd"), "2.png is 2x1 uint16");
    expect_second_refused(png_file({.width = 2, .height = 1, .rgb = true}, "aaabbc"), "colour");
    expect_second_refused(png_file({30000, 30000}, ""), "promises");
    expect_second_refused(png_file({2, 1}, "ab").substr(0, 45), "truncated");
    std::string damaged = png_file({2, 1}, "ab");
    damaged[damaged.size() - 18] ^= 1;  // In the checksum of the pixels.
    expect_second_refused(damaged, "damaged");
    expect_second_refused("words", "not a PNG");
    expect_refused(folder / "1.png", "give the folder");
}

}  // namespace
}  // namespace demo::volume
