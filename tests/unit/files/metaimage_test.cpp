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

    const Scan flat = read(header("ElementSpacing = 2 2 0\n"));
    EXPECT_EQ(flat.spacing(), glm::dvec3(2, 2, 1));
    EXPECT_EQ(flat.notices.size(), 1U);
}

TEST_F(MetaImage, NoticesDataBeyondTheLastVoxel) {
    EXPECT_TRUE(read(header("", "LOCAL") + little + "\r\n").notices.empty());
    EXPECT_EQ(read(replaced(header(), "SHORT", "UCHAR")).notices.size(), 1U);
}

TEST_F(MetaImage, NamesWhatIsWrong) {
    expect_truncations_refused(header("", "LOCAL") + little, file_name);
    expect_refusal(header("", "gone.raw"), "'gone.raw' is missing");
    expect_refusal(header("", "elsewhere/voxels é.raw"), "is missing");
    expect_refusal(header("ElementNumberOfChannels = 3\n"), "colour");
    expect_refusal(header("ElementSpacing = 0,5 0,5 1\n"), "3 numbers");
    expect_refusal(header("CompressedData = True\n"), "damaged");
    expect_refusal(header("CompressedData = Perhaps\n"), "True or False");
    expect_refusal(replaced(header(), "SHORT", "LONG_LONG"), "MET_LONG_LONG");
    expect_refusal(replaced(header(), "3 2 1", "3 2"), "3 numbers");
    expect_refusal(replaced(header(), "3 2 1", "3 2 2"), "truncated");
    expect_refusal(replaced(header(), "3 2 1", "3 -2 1"), "side of -2");
    expect_refusal(replaced(header(), "3 2 1", "4294967299 2 1"), "limit");
}

}  // namespace
}  // namespace demo::volume
