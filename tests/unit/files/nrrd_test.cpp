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
    expect_refusal(encoded("raw", "spacings: 1,5 1,5 1,5\n") + little, "3 numbers");
}

TEST_F(NrrdFile, ShowsTheFirstFrameWhetherFramesComeFirstOrLast) {
    expect_small(read(four_axes("3 2 1 2", "kinds: space space space time") + little + big));
    std::string mixed;
    for (std::size_t at = 0; at < little.size(); at += 2) mixed += little.substr(at, 2) + "xxyy";
    const Scan scan =
        read(four_axes("3 3 2 1", "kinds: list domain domain domain\nspacings: nan 1 2 3") + mixed);
    expect_small(scan);
    EXPECT_EQ(scan.spacing(), glm::dvec3(1, 2, 3));
    EXPECT_EQ(scan.notices, std::vector<std::string>{"showing the first of 3 frames"});
}

TEST_F(NrrdFile, RefusesColour) {
    for (const char* more : {"kinds: RGB-color space space space", "spacings: nan 1 1 1",
                             "kinds: vector domain domain domain"}) {
        expect_refusal(four_axes("3 3 2 1", more) + little + little + little, "colour");
    }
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
    expect_refusal(replaced(file, "short", "int64"), "long long");
    expect_refusal(replaced(file, "short", "shrot"), "shrot");
    expect_refusal(replaced(file, "short", std::string(3000, 's')), "shorter");
    expect_refusal(replaced(file, "endian: little\n", ""), "endian");
    expect_refusal(encoded("raw", "space: RAS\nspace directions: (1,0,0)\n"), "space directions: ");
    expect_refusal(encoded("raw", "sizes: 2 3 1\n") + little, "two values");
    expect_refusal(encoded("ascii") + "1 2 3 4 5 40000", "'40000' in its data is no int16");
    expect_refusal(encoded("ascii") + "1 2 3 4 5 6,5", "more than the 6 values");
}

}  // namespace
}  // namespace demo::volume
