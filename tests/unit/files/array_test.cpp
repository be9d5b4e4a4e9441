// The formats that are a short header and one array: MRC, NumPy and legacy VTK.

#include "unit/files/files_test.hpp"

#include <bit>

namespace demo::volume {
namespace {

class Mrc : public FilesTest {
protected:
    Mrc() : FilesTest{"a.MRC"} {
        set(0, {3, 2, 1, 1});  // The size and the mode.
        set(7, {3, 2, 1});
        set_real(10, {3, 4, 3, 90, 90, 90});
        set(16, {1, 2, 3});
    }

    void set(std::ptrdiff_t word, std::initializer_list<std::uint32_t> numbers) {
        std::ranges::copy(numbers, words.begin() + word);
    }
    void set_real(std::size_t word, std::initializer_list<float> numbers) {
        for (const float number : numbers) words.at(word++) = std::bit_cast<std::uint32_t>(number);
    }
    std::string header() const { return test::bytes_of(words.data(), words.size()); }

    std::array<std::uint32_t, 256> words{};
};

TEST_F(Mrc, ReadsBothByteOrdersAndAnExtendedHeader) {
    const Scan scan = read(header() + little);
    expect_small(scan);
    EXPECT_EQ(scan.axes, glm::dmat3({1, 0, 0}, {0, 2, 0}, {0, 0, 3}));
    EXPECT_FALSE(scan.anatomical);
    set(23, {5});
    std::string file = header() + "extra" + little;
    expect_small(load(folder.write("emd_1.map.gz", gzip(file.replace(208, 4, "MAP ")))));
    for (std::uint32_t& word : words) word = __builtin_bswap32(word);
    expect_small(read(header() + "extra" + big));
}

TEST_F(Mrc, FollowsTheAxisOrderAndTheCellAngles) {
    set(16, {3, 1, 2});
    EXPECT_EQ(read(header() + little).axes, glm::dmat3({0, 0, 3}, {1, 0, 0}, {0, 2, 0}));
    set_real(15, {120});
    const glm::dvec3 second_edge = read(header() + little).axes[2];
    EXPECT_NEAR(second_edge.x, -1.0, 1e-12);
    EXPECT_NEAR(second_edge.y, std::sqrt(3.0), 1e-12);
}

TEST_F(Mrc, TakesBytesAsSignedUnlessTheHeaderSaysOtherwise) {
    set(3, {0});
    EXPECT_EQ(read(header() + "\xFFxxxxx").voxels()[0], -1);
    set_real(20, {255});  // The maximum.
    EXPECT_EQ(read(header() + "\xFFxxxxx").voxels()[0], 255);
    set_real(20, {0});
    set(38, {1146047817, 0});
    EXPECT_EQ(read(header() + "\xFFxxxxx").voxels()[0], 255);
}

TEST_F(Mrc, ShowsTheFirstVolumeOfAStack) {
    set(2, {2});
    set(22, {401});
    expect_small(read(header() + little + big));
}

TEST_F(Mrc, NamesWhatIsWrong) {
    expect_truncations_refused(header() + little, "truncated");
    set(3, {4});
    expect_refusal(header() + little, "MRC mode 4");
    set(0, {2000, 2000, 2000, 1});
    expect_refusal(header() + little, "promises");
}

class NumPy : public FilesTest {
protected:
    NumPy() : FilesTest{"a.npy"} {}

    static std::string header(const std::string& type, const std::string& shape,
                              const std::string& fortran = "False") {
        const std::string text = "{'descr': " + type + ", 'fortran_order': " + fortran +
                                 ", 'shape': (" + shape + "), }  \n";
        return std::string{"\x93NUMPY\1\0", 8} + static_cast<char>(text.size()) + '\0' + text;
    }
};

TEST_F(NumPy, TakesTheFastestAxisAsX) {
    expect_small(read(header("'<i2'", "1, 2, 3") + little));
    expect_small(read(header("'>i2'", "3L, 2L, 1L", "True") + big));
    expect_small(read(header("'<i2'", "2, 3").insert(10, 2, '\0').replace(6, 1, "\2") + little));
    EXPECT_EQ(all_values(read(header("'|b1'", "2,") + std::string{"\1\0", 2})), (Numbers{1, 0}));
}

TEST_F(NumPy, HasChannelsOrFramesWithAFourthAxis) {
    expect_refusal(header("'<i2'", "1, 2, 3, 3") + interleaved(), "--channel, from 0 to 2");
    expect_small(read(header("'<i2'", "1, 2, 3, 3") + interleaved(), {.channel = 0}));
    const Scan deep = read(header("'<i2'", "3, 1, 2, 3") + interleaved(), {.channel = 0});
    EXPECT_EQ(to_string(deep.size), "2x1x3");
    EXPECT_EQ(all_values(deep), Numbers(values.begin(), values.end()));
    const Scan scan = read(header("'<i2'", "2, 1, 1, 6") + little + big);
    EXPECT_EQ(all_values(scan), Numbers(values.begin(), values.end()));
    EXPECT_EQ(scan.notices, Notices{"showing the first of 2 frames"});
}

TEST_F(NumPy, NamesWhatIsWrong) {
    expect_truncations_refused(header("'<i2'", "1, 2, 3") + little, "truncated");
    expect_refusal(header("'<c8'", "1,") + little, "type 'c8'");
    expect_refusal(header("'|O'", "1,") + little, "type 'O'");
    expect_refusal(header("[('a', '<i2')]", "6,") + little, "no plain 'descr'");
    expect_refusal(header("'<i2'", "") + little, "shape");
}

class Vtk : public FilesTest {
protected:
    Vtk() : FilesTest{"a.vtk"} {}

    std::string binary =
        "# vtk DataFile Version 3.0\nA title\nBINARY\nDATASET STRUCTURED_POINTS\nDIMENSIONS 3 2 1\n"
        "ORIGIN 0 0 0\nSPACING 1 2 3\nPOINT_DATA 6\nSCALARS density short\nLOOKUP_TABLE default\n";
    std::string ascii = replaced(binary, "BINARY", "ASCII") + "1 -2 3\n4 5 600\n";
};

TEST_F(Vtk, ReadsTheFirstArray) {
    const std::string scalars = "SCALARS density short\nLOOKUP_TABLE default\n";
    for (const std::string& file :
         {binary + big + "\n", binary + big + "\n" + scalars + little, ascii, ascii + "METADATA\n",
          replaced(binary, scalars, "FIELD FieldData 2\ndensity 1 6 short\n") + big +
              "\nz 1 6 short\n" + little,
          replaced(ascii, "POINT_DATA", "CELL_DATA 2\nPOINT_DATA"),
          replaced(replaced(ascii, "POINT_DATA", "CELL_DATA"), "3 2 1", "4 3 2")}) {
        SCOPED_TRACE(file);
        const Scan scan = read(file);
        expect_small(scan);
        EXPECT_EQ(scan.spacing(), glm::dvec3(1, 2, 3));
        EXPECT_TRUE(scan.notices.empty());
    }
}

TEST_F(Vtk, ReadsHeadersAsEditorsSaveThem) {
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + ascii, replaced(ascii, "\n", "\r\n"), replaced(ascii, "\n", "\r"),
          replaced(ascii, " ", " \t "), replaced(ascii, "\n", "\n\n"),
          replaced(ascii, "A title", ""), replaced(ascii, "DIMENSIONS", "Dimensions"),
          replaced(ascii, "SPACING", "aspect_ratio")}) {
        SCOPED_TRACE(saved);
        expect_small(read(saved));
    }
}

TEST_F(Vtk, ShowsTheChosenChannel) {
    const std::string file = replaced(binary, "short", "short 3") + interleaved();
    expect_refusal(file, "--channel, from 0 to 2");
    EXPECT_EQ(all_values(read(file, {.channel = 1})), Numbers(6, 0x7878));
}

TEST_F(Vtk, NamesWhatIsWrong) {
    expect_truncations_refused(binary + big, file_name);
    expect_refusal(replaced(ascii, "STRUCTURED_POINTS", "POLYDATA"), "'polydata'");
    expect_refusal(replaced(ascii, "POINT_DATA 6", "POINT_DATA 5"), "DIMENSIONS calls for");
    expect_refused(folder.write("a.vtk.gz", gzip(ascii)), "unpack it first");
    expect_refusal(replaced(ascii, "short", "bit"), "type 'bit'");
    expect_refusal(replaced(ascii, "600", "6,5"), "more than the 6 values");
    expect_refusal(replaced(ascii, "600", ""), "truncated");
}

}  // namespace
}  // namespace demo::volume
