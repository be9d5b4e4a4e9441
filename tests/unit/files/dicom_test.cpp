#include "unit/files/dicom_file.hpp"
#include "unit/files/files_test.hpp"

namespace demo::volume {
namespace {

using test::DicomFile;

class Dicom : public FilesTest {
protected:
    Dicom() : FilesTest{"a.dcm"} {}

    /// A CT slice of 3x2 pixels that all hold `value`, at the height `z`.
    DicomFile slice(double z, short value, const std::string& series = "4") {
        const std::vector<short> pixels(6, value);
        const std::string instance = std::to_string(++instances_);
        DicomFile file;
        file.set(0x0008'0016, "UI", "1.2.840.10008.5.1.4.1.1.2")
            .set(0x0008'0018, "UI", "1.2." + instance);
        file.set(0x0008'0060, "CS", "CT").set(0x0008'103E, "LO", "Head " + series);
        file.set(0x0020'000E, "UI", "1.3." + series)
            .set(0x0020'0011, "IS", series)
            .set(0x0020'0013, "IS", instance);
        file.set(DicomFile::position, "DS", "0\\0\\" + std::to_string(z))
            .set(DicomFile::orientation, "DS", R"(1\0\0\0\1\0)");
        file.set(0x0028'0002, 1)
            .set(0x0028'0004, "CS", "MONOCHROME2")
            .set(0x0028'0010, 2)
            .set(0x0028'0011, 3);
        file.set(0x0028'0030, "DS", "0.5\\0.25").set(0x0018'0050, "DS", "7");
        file.set(0x0028'0100, 16).set(0x0028'0101, 16).set(0x0028'0102, 15).set(0x0028'0103, 1);
        return file.set(DicomFile::pixels, "OW", test::bytes_of(pixels.data(), pixels.size()));
    }

    std::filesystem::path add(const DicomFile& file) {
        return folder.write("IM" + std::to_string(++files_), file.bytes());
    }

    /// Returns the first voxel of each slice.
    static Numbers column(const Scan& scan) {
        Numbers found;
        for (int z = 0; z < scan.size.z; ++z)
            found.push_back(scan.voxels()[voxel_index({0, 0, z}, scan.size)]);
        return found;
    }

    std::filesystem::path all = folder / "";

private:
    int instances_ = 0;
    int files_ = 0;
};

TEST_F(Dicom, OrdersSlicesByPositionFromTheFolderOrAnyFile) {
    add(slice(2, 3));
    const auto one = add(slice(-2, 1));
    add(slice(0, 2));
    folder.write("notes.txt", "no slice");
    folder.write("preview.png", "outnumbered");
    for (const auto& path : {all, one}) {
        const Scan scan = load(path);
        EXPECT_EQ(to_string(scan.size), "3x2x3");
        EXPECT_EQ(column(scan), (Numbers{1, 2, 3}));
        EXPECT_EQ(scan.axes, glm::dmat3({-0.25, 0, 0}, {0, -0.5, 0}, {0, 0, 2}));
        EXPECT_TRUE(scan.anatomical);
        EXPECT_EQ(scan.files.size(), 3U);
        EXPECT_EQ(scan.notices, Notices{});
    }
}

TEST_F(Dicom, ReadsCompressedSlices) {
    DicomFile file = slice(0, 0);
    file.set_compressed(little);
    const Scan scan = read(file.bytes());
    expect_small(scan);
    EXPECT_EQ(scan.spacing().z, 7.0);
    expect_refusal(file.set(0x0028'0010, 60000).bytes(), "not of the size that it promises");
}

TEST_F(Dicom, ReadsTheJpegFamilyOnlyAtItsOwnSize) {
    // These hold `values` as lossless JPEG, JPEG-LS and JPEG 2000.
    const std::map<std::string, std::string> streams{
        {"70",
         "ffd8ffc40016000101010000000000000000000000000003020fffc3000b100002000301001100ff"
         "da0008010000060000c000216db02510ffd9"},
        {"80",
         "ffd8fff7000b100002000301011100fff8000d01ffff0012004301140040ffda0008010100000000"
         "40180d0260340d4a90ffd900"},
        {"90",
         "ff4fff51002900000000000300000002000000000000000000000003000000020000000000000000"
         "00018f0101ff52000c00000001000004040001ff5c00044080ff90000a0000000000180001ff93c0"
         "7ec0c0141da742946fffd900"},
    };
    for (const auto& [syntax, hex] : streams) {
        SCOPED_TRACE(syntax);
        std::string stream;
        for (std::size_t at = 0; at < hex.size(); at += 2)
            stream += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
        DicomFile file = slice(0, 0);
        file.set_fragment("1.2.840.10008.1.2.4." + syntax, stream);
        expect_small(read(file.bytes()));
        expect_refusal(file.set(0x0028'0010, 3).bytes(), "not of the size that it promises");
    }
}

TEST_F(Dicom, ReadsAFileThatIsDeflatedAsAWhole) {
    const std::string packed = gzip(slice(0, 0).set(DicomFile::pixels, "OW", little).data_set());
    // A gzip file is a bare deflate stream between a header of 10 bytes and a trailer of 8.
    const std::string file =
        DicomFile::preamble("1.2.840.10008.1.2.1.99") + packed.substr(10, packed.size() - 18);
    expect_small(read(file));
    expect_refusal(file.substr(0, file.size() - 6), "truncated");
}

TEST_F(Dicom, ReadsFloatingPointPixels) {
    const std::vector<float> floats(values.begin(), values.end());
    DicomFile file = slice(0, 0).set(0x0028'0100, 32);
    for (const std::uint32_t tag : {0x0028'0101U, 0x0028'0102U, 0x0028'0103U, DicomFile::pixels})
        file.elements.erase(tag);
    expect_small(read(file.set(0x7FE0'0008, "OF", test::bytes_of(floats.data(), 6)).bytes()));
}

TEST_F(Dicom, UsesOnlyTheStoredBits) {
    EXPECT_EQ(column(read(slice(0, 0x5FFE).set(0x0028'0101, 12).set(0x0028'0102, 11).bytes())),
              Numbers{-2});
}

TEST_F(Dicom, KeepsTheStoredTypeUnlessTheRescaleVaries) {
    for (const double z : {0, 1})
        add(slice(z, 10).set(DicomFile::slope, "DS", "2").set(0x0028'1052, "DS", "-1024"));
    EXPECT_EQ(column(load(all)), (Numbers{-1004, -1004}));
    EXPECT_EQ(load(all).type, VoxelType::int16);
    add(slice(2, 10).set(DicomFile::slope, "DS", "0.25"));
    EXPECT_EQ(column(load(all)), (Numbers{-1004, -1004, 2.5}));
}

TEST_F(Dicom, FollowsItsOrientationAndATiltedGantry) {
    for (const char* position : {R"(0\0\0)", R"(-3\1\0)"}) {
        add(slice(0, 1)
                .set(DicomFile::orientation, "DS", R"(0\1\0\0\0\-1)")
                .set(DicomFile::position, "DS", position));
    }
    EXPECT_EQ(load(all).axes, glm::dmat3({0, -0.25, 0}, {0, 0, -0.5}, {3, -1, 0}));
}

TEST_F(Dicom, RefusesAGapUnlessASpacingIsGiven) {
    for (const double z : {0, 1, 3, 4}) add(slice(z, 1));
    expect_refused(all, "unevenly spaced, from 1 to 2 apart");
    const Scan scan = load(all, {.spacing = glm::dvec3{1, 1, 5}});
    EXPECT_EQ(scan.spacing().z, 5.0);
    EXPECT_EQ(scan.notices.size(), 1U);
}

TEST_F(Dicom, ListsItsSeriesAndTakesOne) {
    add(slice(0, 1));
    add(slice(1, 2));
    const auto other = add(slice(0, 9, "12"));
    add(slice(0, 5).set(DicomFile::orientation, "DS", R"(0\1\0\0\0\-1)"));  // A localizer.
    expect_refused(
        all,
        "--series: 4 is 'CT Head 4', 3x2x2; 4.2 is 'CT Head 4', 3x2x1; 12 is 'CT Head 12', 3x2x1");
    expect_refused(all, "no series '5'", {.series = "5"});
    EXPECT_EQ(column(load(all, {.series = "4"})), (Numbers{1, 2}));
    EXPECT_EQ(column(load(all, {.series = "4.2"})), Numbers{5});
    EXPECT_EQ(column(load(all, {.series = "1.3.12"})), Numbers{9});
    EXPECT_EQ(column(load(other)), Numbers{9});
}

TEST_F(Dicom, SearchesSubfolders) {
    std::filesystem::create_directories(folder / "study/series");
    folder.write("study/series/1", slice(0, 8).bytes());
    EXPECT_EQ(column(load(all)), Numbers{8});
}

TEST_F(Dicom, ShowsTheFirstTimePointAndIgnoresCopies) {
    const DicomFile first = slice(0, 1);
    const DicomFile second = slice(1, 2);
    add(slice(0, 3));
    add(first);
    add(first);
    add(second);
    expect_refused(all, "slices are missing or two scans are mixed");
    add(slice(1, 4));
    const Scan scan = load(all);
    EXPECT_EQ(column(scan), (Numbers{1, 2}));
    EXPECT_EQ(scan.notices, Notices{"showing the first of 2 frames"});
}

TEST_F(Dicom, OrdersTheFramesOfAnEnhancedFile) {
    const auto group = [](std::uint32_t sequence, std::uint32_t tag, const std::string& value) {
        return DicomFile{}
            .set(sequence, "SQ", DicomFile::item(DicomFile{}.set(tag, "DS", value).data_set()))
            .data_set();
    };
    DicomFile file = slice(0, 0);
    file.set(0x0028'0008, "IS", "2").set(DicomFile::pixels, "OW", std::string(12, '\1') + little);
    const Scan unordered = read(file.bytes());
    EXPECT_EQ(column(unordered), (Numbers{0x0101, 1}));
    EXPECT_EQ(unordered.notices.size(), 1U);

    file.set(0x5200'9229, "SQ", DicomFile::item(group(0x0028'9145, DicomFile::slope, "2")));
    file.set(0x5200'9230, "SQ",
             DicomFile::item(group(0x0020'9113, DicomFile::position, R"(0\0\4)")) +
                 DicomFile::item(group(0x0020'9113, DicomFile::position, R"(0\0\1)")));
    const Scan scan = read(file.bytes());
    EXPECT_EQ(column(scan), (Numbers{2, 0x0202}));
    EXPECT_EQ(scan.spacing().z, 3.0);
}

TEST_F(Dicom, NamesWhatIsWrong) {
    expect_refusal(slice(0, 1).set(0x0008'0008, "CS", "ORIGINAL\\MOSAIC").bytes(),
                   "Siemens mosaics");
    expect_refusal(slice(0, 1).set(0x0028'0010, 60000).bytes(), "truncated");
    expect_refusal(slice(0, 1).set(0x0028'0030, "DS", "0,5\\0,5").bytes(), "is not a number");
}

TEST_F(Dicom, RefusesTruncation) {
    DicomFile compressed = slice(0, 1);
    compressed.set_compressed(little);
    // The last eight bytes of the compressed file only mark the end of its pixels.
    for (const std::string& whole :
         {slice(0, 1).bytes(), compressed.bytes().erase(compressed.bytes().size() - 8)}) {
        // Each attempt starts a process, so only some lengths are tried.
        for (const std::size_t missing : {1U, 4U, 9U, 12U, 14U, 24U, 100U, 250U}) {
            SCOPED_TRACE(missing);
            expect_refusal(whole.substr(0, whole.size() - missing), file_name);
        }
    }
}

}  // namespace
}  // namespace demo::volume
