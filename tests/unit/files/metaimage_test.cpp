#include "unit/files/files_test.hpp"

namespace demo::volume {
namespace {

class MetaImage : public FilesTest {
protected:
    MetaImage() : FilesTest{"a é.MHD"} { folder.write("voxels é.raw", little); }

    static std::string header(const std::string& more = "",
                              const std::string& data = "voxels é.raw") {
        return "ObjectType = Image\nNDims = 3\nDimSize = 3 2 1\nElementType = MET_SHORT\n" + more +
               "ElementDataFile = " + data + "\n";
    }
};

TEST_F(MetaImage, ReadsEveryWayOfStoringVoxels) {
    expect_small(read(header()));
    expect_small(read(header("", "LOCAL") + little));
    expect_small(read(header("ElementByteOrderMSB = True\n", "Local") + big));
    expect_small(read(header("CompressedData = True\n", "LOCAL") + gzip(little)));
    expect_small(read(header("BinaryData = False\n", "LOCAL") + "1 -2 3\n4 5 600\n"));
    folder.write("after", "abc" + little);
    expect_small(read(header("HeaderSize = 3\n", "after")));
    expect_small(read(header("HeaderSize = -1\n", "after")));
    folder.write("1", little.substr(6));
    folder.write("2", little.substr(0, 6));
    expect_small(read(header("", "%d 2 1 -1")));
    expect_small(read(header("", "LIST 1D\n2\n1")));
}

TEST_F(MetaImage, ReadsHeadersAsEditorsSaveThem) {
    const std::string clean = header("stray words\n\nMine = 1\nMine = 2\n");
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, " = ", "="),
          replaced(clean, " = ", " \t=\xC2\xA0"), replaced(clean, "DimSize", " dimsize"),
          header("", R"("C:\Scans\VOXELS é.RAW")"), clean.substr(0, clean.size() - 1)}) {
        SCOPED_TRACE(saved);
        expect_small(read(saved));
    }
    expect_small(read(replaced(header("", "LOCAL"), "\n", "\r\n") + little));
}

TEST_F(MetaImage, HonoursSpacingAndOrientation) {
    const auto axes = [&](const std::string& more) { return read(header(more)).axes; };
    EXPECT_EQ(axes("ElementSize = 1 2 3\n"), glm::dmat3({-1, 0, 0}, {0, -2, 0}, {0, 0, 3}));
    EXPECT_EQ(axes("ElementSize = 9 9 9\nElementSpacing = 1 2 3\n"
                   "TransformMatrix = 0 1 0 0 0 1 1 0 0\n"),
              glm::dmat3({0, -1, 0}, {0, 0, 2}, {-3, 0, 0}));
    EXPECT_EQ(axes("AnatomicalOrientation = LPI\n"), glm::dmat3(1.0));
    EXPECT_TRUE(read(header("AnatomicalOrientation = LPI\n")).anatomical);
    EXPECT_FALSE(read(header("ElementSize = 1 2 3\n")).anatomical);

    const Scan flat = read(header("ElementSpacing = 2 2 0\n"));
    EXPECT_EQ(flat.spacing(), glm::dvec3(2, 2, 1));
    EXPECT_EQ(flat.notices.size(), 1U);
}

TEST_F(MetaImage, TakesOnlyAsManyFilesAsItHasSlices) {
    const auto two_slices = [](const std::string& data) {
        return replaced(header("", data), "3 2 1", "3 1 2");
    };
    folder.write("s.000", "nought");
    folder.write("s.001", little.substr(0, 6));
    folder.write("s.002", little.substr(6));
    folder.write("s.003", "excess");
    for (const char* data : {"s.%03d", "s.%03d 1", "s.%03d 1 3 1", "LIST\ns.001\ns.002\ns.003"}) {
        const Scan scan = read(two_slices(data));
        EXPECT_EQ(all_values(scan), Numbers(values.begin(), values.end())) << data;
        EXPECT_EQ(scan.notices.size(), std::string_view{data}.size() > 8 ? 1U : 0U) << data;
    }
}

TEST_F(MetaImage, FindsDataThatWasGzippedLater) {
    const auto packed = folder.write("later.raw.gz", gzip(little));
    const Scan scan = read(header("", "later.raw"));
    expect_small(scan);
    EXPECT_EQ(scan.files, (std::vector{packed, folder / file_name}));
    folder.write("later.raw.gz", gzip("abc" + little));
    expect_small(read(header("HeaderSize = 3\n", "later.raw")));
}

TEST_F(MetaImage, ReadsNumbersAsMetaIoDoes) {
    EXPECT_EQ(read(header("TransformMatrix = 0 1 0\n 0 0 1\n\n 1 0 0\n")).axes,
              glm::dmat3({0, -1, 0}, {0, 0, 1}, {-1, 0, 0}));
    const Scan flat = read(
        replaced(replaced(header("ElementSpacing = 2 3 4\n"), "s = 3", "s = 2"), "3 2 1", "3 2"));
    expect_small(flat);
    EXPECT_EQ(flat.spacing(), glm::dvec3(2, 3, 1));
}

TEST_F(MetaImage, ShowsTheChosenChannel) {
    const std::string file = header("ElementNumberOfChannels = 3\n", "LOCAL") + interleaved();
    expect_small(read(file, {.channel = 0}));
    EXPECT_EQ(all_values(read(file, {.channel = 2})), Numbers(6, 0x7979));
}

TEST_F(MetaImage, ReadsSixtyFourBitIntegersAndZlibStreams) {
    const std::vector<std::int64_t> wide{values.begin(), values.end()};
    std::string packed(200, '\0');
    uLongf length = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &length,
             reinterpret_cast<const Bytef*>(wide.data()), 48);
    const std::string file =
        replaced(header("CompressedData = True\n", "LOCAL"), "SHORT", "LONG_LONG") +
        packed.substr(0, length);
    expect_small(read(file));
    expect_truncations_refused(file, file_name);
}

TEST_F(MetaImage, TakesTheUsersSpacingAndKeepsItsDirections) {
    const Scan scan = read(header("ElementSpacing = 9 9 0\n"), {.spacing = glm::dvec3{1, 2, 3}});
    EXPECT_EQ(scan.axes, glm::dmat3({-1, 0, 0}, {0, -2, 0}, {0, 0, 3}));
    EXPECT_TRUE(scan.notices.empty());
}

TEST_F(MetaImage, NoticesDataBeyondTheLastVoxel) {
    EXPECT_TRUE(read(header("", "LOCAL") + little + "\r\n").notices.empty());
    EXPECT_EQ(read(replaced(header(), "SHORT", "UCHAR")).notices.size(), 1U);
}

TEST_F(MetaImage, NamesWhatIsWrong) {
    expect_truncations_refused(header("", "LOCAL") + little, file_name);
    expect_refusal(header("", "gone.raw"), "'gone.raw' is missing");
    expect_refusal(header("", "elsewhere/voxels é.raw"), "is missing");
    expect_refusal(header("ElementNumberOfChannels = 3\n"), "--channel, from 0 to 2");
    expect_refusal(header("ElementSpacing = 0,5 0,5 1\n"), "3 numbers");
    expect_refusal(header("CompressedData = True\n"), "damaged");
    expect_refusal(header("CompressedData = Perhaps\n"), "True or False");
    expect_refusal(replaced(header(), "SHORT", "STRING"), "MET_STRING");
    expect_refusal(replaced(header(), "3 2 1", "3 2"), "3 numbers");
    expect_refusal(replaced(header(), "3 2 1", "3 2 2"), "truncated");
    expect_refusal(replaced(header(), "3 2 1", "3 -2 1"), "side of -2");
    expect_refusal(replaced(header(), "3 2 1", "4294967299 2 1"), "limit");
}

}  // namespace
}  // namespace demo::volume
