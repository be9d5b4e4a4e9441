#include "unit/files/files_test.hpp"

namespace demo::volume {
namespace {

class NrrdFile : public FilesTest {
protected:
    NrrdFile() : FilesTest{"a é.NRRD"} {}

    std::string encoded(const std::string& encoding, const std::string& more = "") const {
        return replaced(header, "raw", encoding) + more + "\n";
    }

    std::string four_axes(const std::string& sizes, const std::string& more) const {
        return replaced(replaced(header, "n: 3", "n: 4"), "3 2 1", sizes) + more + "\n\n";
    }

    std::string header =
        "NRRD0004\n# A note\ntype: short\ndimension: 3\nsizes: 3 2 1\nendian: little\n"
        "encoding: raw\n";
};

TEST_F(NrrdFile, ReadsEveryEncoding) {
    expect_small(read(encoded("raw") + little));
    expect_small(read(replaced(encoded("raw"), "little", "big") + big));
    expect_small(read(encoded("gzip") + gzip(little.substr(0, 5)) + gzip(little.substr(5))));
    expect_small(read(encoded("bz2") + bzip2(little.substr(0, 5)) + bzip2(little.substr(5))));
    expect_small(read(encoded("ascii") + "1 -2 +3\r\n4, 5.0\t6e2"));
    expect_small(read(encoded("hex") + "0100feff0300\n040005005802\n"));
}

TEST_F(NrrdFile, SkipsLinesAndThenDecodedBytes) {
    expect_small(read(encoded("raw", "line skip: 2\nbyte skip: 1\n") + "a\nb\r\nc" + little));
    expect_small(read(encoded("gz", "lineskip: 1\nbyteskip: 2\n") + "a\n" + gzip("bc" + little)));
    expect_small(read(encoded("raw", "byte skip: -1\n") + "abc" + little));
    expect_small(read(encoded("bzip2", "byte skip: -1\n") + bzip2("abc" + little)));
    expect_refusal(encoded("raw", "byte skip: -5\n") + little, "at least -1");
    expect_refusal(encoded("raw", "line skip: 99999999999\n") + little, "truncated");
    expect_refusal(encoded("gzip", "byte skip: 99999999999\n") + gzip(little), "truncated");
}

TEST_F(NrrdFile, ReadsHeadersAsEditorsSaveThem) {
    const std::string clean = encoded("raw", "scanner: mine\nsizes:=9\n");
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
          replaced(clean, ": ", ":"), replaced(clean, " ", " \t "), replaced(clean, "\n", " \n"),
          replaced(clean, "type: short", "Type : SHORT"),
          replaced(clean, "A note", std::string(5000, '%'))}) {
        SCOPED_TRACE(saved.substr(0, 200));
        expect_small(read(saved + little));
    }
    std::string utf16 = "\xFF\xFE";
    for (const char letter : encoded("ascii") + "1 -2 3 4 5 600\n") (utf16 += letter) += '\0';
    expect_small(read(utf16));
}

TEST_F(NrrdFile, FindsDetachedData) {
    file_name = "a.nhdr";
    folder.write("tête 50%.RAW", little);
    expect_small(read(header + "\ndata file: ./tête 50%.raw"));
    expect_small(read(header + "datafile: t\xEAte 50%.RAW\n"));
    expect_small(read(header + "data file: tête 50%.RAW\n\nanything may follow\nsizes: 9"));
    folder.write("row 09", little.substr(0, 6));
    folder.write("row 10", little.substr(6));
    expect_small(read(header + "data file: row %02d 9 10 1 1\n"));
    expect_small(read(header + "data file: LIST 1\r\nrow 09\r\nrow 10\r\n\r\n"));
    expect_refusal(header + "data file: row %02d 9 11 1\n", "'row 11' is missing");
    expect_refusal(header + "data file: row %d 0 2000000000 1\n", "a series of");
    expect_refusal(header + "data file: LIST\n", "0 data files");
    expect_refusal(header, "neither data nor");
}

TEST_F(NrrdFile, HonoursSpacingAndSpace) {
    const auto axes = [&](const std::string& more) {
        return read(encoded("raw", more) + little).axes;
    };
    EXPECT_EQ(axes("spacings: 2 nan 0.5\n"), glm::dmat3({2, 0, 0}, {0, 1, 0}, {0, 0, 0.5}));
    EXPECT_EQ(axes("axis mins: 0 0 nan\naxis maxs: 8 8 nan\ncenterings: node cell ???\n"),
              glm::dmat3({4, 0, 0}, {0, 4, 0}, {0, 0, 1}));
    const std::string steps = "space directions: ( 0, 2,0)(3,0,0)  (0,0,4)\n";
    EXPECT_EQ(axes(steps + "space: RAS\n"), glm::dmat3({0, 2, 0}, {3, 0, 0}, {0, 0, 4}));
    EXPECT_EQ(axes(steps + "space: LAS\n"), glm::dmat3({0, 2, 0}, {-3, 0, 0}, {0, 0, 4}));
    EXPECT_EQ(axes(steps + "space: LPS\n"), glm::dmat3({0, -2, 0}, {-3, 0, 0}, {0, 0, 4}));
    EXPECT_TRUE(read(encoded("raw", steps + "space: LPS\n") + little).anatomical);
    EXPECT_FALSE(read(encoded("raw", steps + "space dimension: 3\n") + little).anatomical);
    expect_refusal(encoded("raw", "spacings: 1,5 1,5 1,5\n") + little, "3 numbers");
}

TEST_F(NrrdFile, ShowsTheFirstFrameWhetherFramesComeFirstOrLast) {
    expect_small(read(four_axes("3 2 1 2", "kinds: space space space time") + little + big));
    const Scan scan =
        read(four_axes("3 3 2 1", "kinds: list domain domain domain\nspacings: nan 1 2 3") +
             interleaved());
    expect_small(scan);
    EXPECT_EQ(scan.spacing(), glm::dvec3(1, 2, 3));
    EXPECT_EQ(scan.notices, std::vector<std::string>{"showing the first of 3 frames"});
}

TEST_F(NrrdFile, ShowsColourOnlyByChannel) {
    for (const char* more : {"kinds: RGB-color space space space", "spacings: nan 1 1 1",
                             "kinds: vector domain domain domain"}) {
        expect_refusal(four_axes("3 3 2 1", more) + interleaved(), "--channel");
        expect_small(read(four_axes("3 3 2 1", more) + interleaved(), {.channel = 0}));
    }
}

TEST_F(NrrdFile, FindsAComponentAxisWhereverItLies) {
    const std::string steps = "space: RAS\nspace directions: (1,0,0) none (0,2,0) (0,0,3)";
    const std::string rows = "xxxxxx" + little.substr(0, 6) + "yyyyyy" + little.substr(6);
    for (const std::string& more : {steps, steps + "\nkinds: space vector space space"}) {
        expect_refusal(four_axes("3 2 2 1", more) + rows, "--channel, from 0 to 1");
        const Scan scan = read(four_axes("3 2 2 1", more) + rows, {.channel = 1});
        expect_small(scan);
        EXPECT_EQ(scan.spacing(), glm::dvec3(1, 2, 3));
    }
    expect_small(read(four_axes("3 2 2 1", "kinds: space space vector space") + big + little,
                      {.channel = 1}));
    expect_small(read(four_axes("3 2 2 1", "kinds: space space time space") + little + big));
    expect_small(
        read(four_axes("3 2 1 2", "kinds: space space space list") + big + little, {.channel = 1}));
}

TEST_F(NrrdFile, PicksAChannelAcrossTheReadBuffer) {
    std::string voxels(std::size_t{3} * 700 * 700, '\0');
    std::string green;
    for (std::size_t at = 0; at < voxels.size(); ++at) voxels[at] = static_cast<char>(at % 251);
    for (std::size_t at = 1; at < voxels.size(); at += 3) green += voxels[at];
    const Scan scan =
        read(replaced(four_axes("3 700 100 7", "spacings: nan 1 1 1"), "short", "uchar") + voxels,
             {.channel = 1});
    EXPECT_TRUE(test::bytes_of(scan.bytes.data(), scan.bytes.size()) == green);
}

TEST_F(NrrdFile, ReadsSixtyFourBitText) {
    const std::string start = replaced(encoded("ascii"), "short", "long  long");
    EXPECT_EQ(read(start + "9223372036854775807 1 2 3 4 5").voxels()[0], 0x1p63);
    expect_refusal(start + "9223372036854775808 1 2 3 4 5", "no int64 value");
}

TEST_F(NrrdFile, RefusesEveryTruncation) {
    expect_truncations_refused(encoded("raw") + little, "truncated");
    expect_truncations_refused(encoded("gzip") + gzip(little), "truncated");
    expect_truncations_refused(encoded("bzip2") + bzip2(little), "truncated");
}

TEST_F(NrrdFile, RefusesHugeClaims) {
    for (const char* encoding : {"raw", "gzip", "bzip2", "ascii", "hex"}) {
        const std::string file = encoded(encoding) + bzip2(little);
        expect_refusal(replaced(file, "3 2 1", "2049 2049 2049"), "promises");
        expect_refusal(replaced(file, "3 2 1", "65536 65536 65536"), "limit");
    }
}

TEST_F(NrrdFile, NamesWhatIsWrong) {
    const std::string file = encoded("raw") + little;
    expect_refusal(replaced(file, "short", "block"), "block");
    expect_refusal(replaced(file, "short", "shrot"), "shrot");
    expect_refusal(replaced(file, "short", std::string(3000, 's')), "type is 'sss");
    expect_refusal(replaced(file, "endian: little\n", ""), "endian");
    expect_refusal(encoded("raw", "space: RAS\nspace directions: (1,0,0)\n"),
                   "space directions is");
    expect_refusal(encoded("raw", "sizes: 2 3 1\n") + little, "two values");
    expect_refusal(encoded("ascii") + "1 2 3 4 5 40000", "'40000' in its data is no int16");
    expect_refusal(encoded("ascii") + "1 2 3 4 5 6,5", "more than the 6 values");
    expect_refusal(encoded("ascii") + "1 2 3 4 5 6 x", "more than the 6 values");
    expect_refusal(encoded("hex") + "0100feff03000400050058g2", "not hexadecimal");
}

}  // namespace
}  // namespace demo::volume
