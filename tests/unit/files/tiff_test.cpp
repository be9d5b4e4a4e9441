#include "unit/files/files_test.hpp"

#include <tiffio.h>

namespace demo::volume {
namespace {

struct TiffStyle {
    std::string description;
    const char* mode = "w";
    int compression = COMPRESSION_NONE;
    int bits = 16;
    int samples = 1;
    bool tiled = false;
};

class Tiff : public FilesTest {
protected:
    Tiff() : FilesTest{"a.TIF"} {}

    /// Writes pages of 3x2 pixels at 4 pixels a unit. A tile holds 16x16.
    std::filesystem::path write(std::vector<std::string> pages, const TiffStyle& style = {},
                                const std::string& name = "a.TIF") const {
        TIFF* file = TIFFOpen((folder / name).c_str(), style.mode);
        for (std::string& page : pages) {
            for (const auto& [tag, value] : std::initializer_list<std::pair<unsigned, int>>{
                     {TIFFTAG_IMAGEWIDTH, 3},
                     {TIFFTAG_IMAGELENGTH, 2},
                     {TIFFTAG_BITSPERSAMPLE, style.bits},
                     {TIFFTAG_SAMPLESPERPIXEL, style.samples},
                     {TIFFTAG_COMPRESSION, style.compression},
                     {TIFFTAG_SAMPLEFORMAT,
                      style.bits == 16 ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT},
                     {TIFFTAG_PHOTOMETRIC,
                      style.samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK}}) {
                TIFFSetField(file, tag, value);
            }
            TIFFSetField(file, TIFFTAG_XRESOLUTION, 4.0);
            TIFFSetField(file, TIFFTAG_YRESOLUTION, 4.0);
            TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, style.description.c_str());
            if (style.tiled) {
                TIFFSetField(file, TIFFTAG_TILEWIDTH, 16);
                TIFFSetField(file, TIFFTAG_TILELENGTH, 16);
                page.insert(6, 26, '\0').resize(512);
            }
            (style.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(file, 0, page.data(),
                                                                         std::ssize(page));
            TIFFWriteDirectory(file);
        }
        TIFFClose(file);
        return folder / name;
    }

    /// Returns `count` pages, each of which holds its own index in every pixel.
    static std::vector<std::string> numbered(short count) {
        std::vector<std::string> pages;
        pages.reserve(static_cast<std::size_t>(count));
        for (short page = 0; page < count; ++page)
            pages.push_back(test::bytes_of(std::vector<short>(6, page).data(), 6));
        return pages;
    }

    static Numbers pages_of(const Scan& scan) {
        Numbers found;
        for (std::size_t at = 0; at < voxel_count(scan.size); at += 6)
            found.push_back(scan.voxels()[at]);
        return found;
    }
};

TEST_F(Tiff, ReadsStripsAndTilesInEveryContainer) {
    for (const TiffStyle& style :
         std::vector<TiffStyle>{{},
                                {.mode = "wb"},
                                {.mode = "w8"},
                                {.compression = COMPRESSION_LZW},
                                {.compression = COMPRESSION_ADOBE_DEFLATE, .tiled = true}}) {
        expect_small(load(write({little}, style)));
    }
    EXPECT_EQ(all_values(load(write({"\xA0\x40"}, {.bits = 1}))), (Numbers{1, 0, 1, 0, 1, 0}));
    EXPECT_EQ(all_values(load(write({"\x12\x34\x56\x78\x90\xFE\xDC\xBA\x98\x70"}, {.bits = 12}))),
              (Numbers{0x123, 0x456, 0x789, 0xFED, 0xCBA, 0x987}));
}

TEST_F(Tiff, TakesTheSpacingOnlyFromImageJOrOme) {
    const Scan plain = load(write(numbered(3)));
    EXPECT_EQ(pages_of(plain), (Numbers{0, 1, 2}));
    EXPECT_EQ(plain.spacing(), glm::dvec3(1));
    for (
        const char* description :
        {"ImageJ=1.53\nimages=3\nslices=3\nunit=um\nspacing=0.5\n",
         "ImageJ=1.53\nimages=3\nframes=3\nspacing=0.5\n",
         R"(<Pixels DimensionOrder="XYCZT" PhysicalSizeX="0.25" PhysicalSizeY="0.25" PhysicalSizeZ="0.5" SizeZ="3"/>)",
         "ImageJ=1.53\nimages=3\nunit=micron\nzunit=nm\nspacing=500\n",
         R"(<Pixels DimensionOrder="XYCZT" PhysicalSizeX="0.25" PhysicalSizeY="0.25" PhysicalSizeZ="500" PhysicalSizeZUnit="nm" SizeZ="3"/>)"}) {
        const Scan scan = load(write(numbered(3), {description}));
        EXPECT_EQ(pages_of(scan), (Numbers{0, 1, 2})) << description;
        EXPECT_EQ(scan.spacing(), glm::dvec3(0.25, 0.25, 0.5)) << description;
    }
}

TEST_F(Tiff, SeparatesChannelsAndFrames) {
    const auto path =
        write(numbered(12), {"ImageJ=1.53\nimages=12\nchannels=2\nslices=3\nframes=2\n"});
    expect_refused(path, "--channel, from 0 to 1");
    const Scan scan = load(path, {.channel = 1});
    EXPECT_EQ(pages_of(scan), (Numbers{1, 3, 5}));
    EXPECT_EQ(scan.notices, Notices{"showing the first of 2 frames"});

    write(numbered(12), {R"(<Pixels DimensionOrder="XYTZC" SizeC="2" SizeT="2" SizeZ="3"/>)"});
    EXPECT_EQ(pages_of(load(path, {.channel = 1})), (Numbers{6, 8, 10}));

    expect_refused(write({interleaved()}, {.samples = 3}), "--channel, from 0 to 2");
    expect_small(load(path, {.channel = 0}));
}

TEST_F(Tiff, FollowsTheShapeThatTifffileRecords) {
    const auto pages = [&](const std::string& shape, const LoadOptions& options = {}) {
        return pages_of(load(write(numbered(6), {R"({"shape": )" + shape + "}"}), options));
    };
    for (const char* shape :
         {"[6, 2, 3]", "[6, 2, 3, 1]", "[6, 1, 2, 3]", "[1, 6, 2, 3]", "[2, 3]"})
        EXPECT_EQ(pages(shape), (Numbers{0, 1, 2, 3, 4, 5})) << shape;
    EXPECT_EQ(pages("[3, 2, 2, 3]"), (Numbers{0, 1}));
    EXPECT_EQ(pages("[3, 2, 2, 3]", {.channel = 2}), (Numbers{4, 5}));
    EXPECT_EQ(pages(R"([3, 2, 2, 3], "axes": "ZTYX")"), (Numbers{0, 2, 4}));
    EXPECT_EQ(pages(R"([3, 2, 2, 3], "axes": "ZCYX")", {.channel = 1}), (Numbers{1, 3, 5}));
    expect_refused(folder / file_name, "--channel, from 0 to 1");
}

TEST_F(Tiff, StacksAFolder) {
    write({numbered(3)[2]}, {}, "s10.tif");
    write({numbered(3)[1]}, {}, "s9.tiff");
    EXPECT_EQ(pages_of(load(folder / "")), (Numbers{1, 2}));
    write(numbered(2), {}, "s11.tif");
    expect_refused(folder / "", "s11.tif: it has several pages");
}

TEST_F(Tiff, RefusesAPageThatTheFileCannotHold) {
    const std::string width{"\0\1\3\0\1\0\0\0\3\0\0\0", 12};  // A 16-bit value of 3.
    const std::string million{"\0\1\4\0\1\0\0\0\0\0\x10\0", 12};
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
        write({little}, {.compression = compression});
        expect_refusal(replaced(folder.read(file_name), width, million),
                       "fewer pixels than it promises");
    }
}

TEST_F(Tiff, NamesWhatIsWrong) {
    expect_refused(write(numbered(2), {"ImageJ=1.53\nimages=3\nslices=3\n"}),
                   "promises more pages");
    expect_refused(write({little}, {.bits = 24}), "type uint24");
    write(numbered(2));
    const std::string whole = folder.read(file_name);
    for (const std::size_t length :
         {std::size_t{6}, std::size_t{15}, whole.size() / 2 + 9, whole.size() - 30}) {
        expect_refusal(whole.substr(0, length), "truncated");
    }
}

}  // namespace
}  // namespace demo::volume
