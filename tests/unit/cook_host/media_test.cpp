// The files of `cook run --input`, which are decoded without a GPU.

#include "common/errors.hpp"
#include "cook/host/inputs/picture_file.hpp"
#include "cook/host/inputs/sound_file.hpp"
#include "cook/host/inputs/sources.hpp"
#include "support/checks.hpp"
#include "unit/common/process.hpp"
#include "unit/cook_host/fixtures.hpp"

#include <gtest/gtest.h>
#include <png.h>
#include <sndfile.h>

#include <cmath>

namespace demo::cook::test {
namespace {

using namespace std::string_literals;
using glcu::test::mentions;
using Pixels = std::vector<Rgba>;

constexpr Rgba grey(std::uint8_t level) { return {level, level, level, 255}; }

/// Writes a PNG file with libpng. `pixels` are as the file stores them, top row first.
std::string png_file(Size size, int depth, int colours, int interlacing, std::string pixels,
                     std::string exif = {}) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
    };
    png_set_write_fn(png, &file, append, [](png_structp /*writer*/) {});
    png_set_IHDR(png, info, size.width, size.height, depth, colours, interlacing, 0, 0);
    if (colours == PNG_COLOR_TYPE_PALETTE) {
        constexpr png_color palette[]{{1, 2, 3}, {4, 5, 6}};
        constexpr png_byte first_alpha = 7;
        png_set_PLTE(png, info, palette, 2);
        png_set_tRNS(png, info, &first_alpha, 1, nullptr);
    }
    if (!exif.empty()) {
        png_set_eXIf_1(png, info, static_cast<png_uint_32>(exif.size()),
                       reinterpret_cast<png_bytep>(exif.data()));
    }
    std::vector<png_bytep> rows;
    for (std::size_t at = 0; at < pixels.size(); at += png_get_rowbytes(png, info)) {
        rows.push_back(reinterpret_cast<png_bytep>(&pixels[at]));
    }
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

/// EXIF data with nothing but an orientation.
std::string exif_with(char orientation) {
    return "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation + "\0\0\0\0\0\0"s;
}

class Pictures : public testing::Test {
protected:
    [[nodiscard]] Image read(const std::string& bytes) const {
        return read_picture(folder_.write("a.picture", bytes));
    }

    [[nodiscard]] std::string refusal(const std::string& bytes) const {
        return thrown_by<BadInput>([&] { return read(bytes); });
    }

    [[nodiscard]] std::string encoded(const std::string& name, const Image& image) const {
        write_image(folder_ / name, image);
        return folder_.read(name);
    }

    /// 32 x 16 pixels in four quarters. Their greys, as they are read on a page, are 0, 80, 160 and
    /// 240.
    [[nodiscard]] std::string quarters(const std::string& name) const {
        Image image = Image::blank({32, 16});
        for (int at = 0; Rgba& pixel : image.pixels) {
            pixel = grey(static_cast<std::uint8_t>((at < 256 ? 160 : 0) + (at % 32 / 16 * 80)));
            ++at;
        }
        return encoded(name, image);
    }

    demo::test::ScratchFolder folder_;
};

TEST_F(Pictures, PnmSamplesAreScaledByTheirMaximum) {
    for (const std::string& file :
         {"P5 3 1 255\n\0\x33\xFF"s, "P5 3 1 15\n\0\3\x0F"s, "P5 3 1 1000\n\0\0\0\xC8\3\xE8"s,
          "P5 3 1 65535\n\0\1\x33\x40\xFF\xF0"s, "P2\r\n# note\r\n3 1\r\n5\r\n0 1 5"s}) {
        EXPECT_EQ(read(file).pixels, (Pixels{grey(0), grey(51), grey(255)})) << file;
    }
    for (const std::string& file : {"P6 1 2 5\n\5\0\1\0\2\0"s, "P3 1 2 500 500 0 100 0 200 0\n"s,
                                    "P6 1 2 65535\n\xFF\xFF\0\0\x33\x33\0\0\x66\x66\0\0"s}) {
        EXPECT_EQ(read(file).pixels, (Pixels{{0, 102, 0, 255}, {255, 0, 51, 255}})) << file;
    }
    EXPECT_EQ(read("P1 2 1 1 0").pixels, (Pixels{grey(0), grey(255)}));
    EXPECT_EQ(read("P4 2 1\n\x80").pixels, (Pixels{grey(0), grey(255)}));
    EXPECT_EQ(read("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 5\nENDHDR\n\1\2").pixels,
              (Pixels{{51, 51, 51, 102}}));
}

TEST_F(Pictures, AnAsciiPnmMayHaveAByteOrderMark) {
    for (const std::string& file :
         {"\xEF\xBB\xBFP2 1 1 5 1"s, "\xFF\xFEP\0"s + "2\0 \0001\0 \0001\0 \0005\0 \0001\0"s}) {
        EXPECT_EQ(read(file).pixels, Pixels{grey(51)});
    }
}

TEST_F(Pictures, EveryKindOfPngBecomesRgba) {
    for (const int interlacing : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
        const auto column = [&](int depth, int colours, const std::string& pixels) {
            return read(png_file({1, 2}, depth, colours, interlacing, pixels)).pixels;
        };
        EXPECT_EQ(column(2, PNG_COLOR_TYPE_GRAY, "\x40\xC0"), (Pixels{grey(255), grey(85)}));
        EXPECT_EQ(column(16, PNG_COLOR_TYPE_GRAY_ALPHA, "\1\1\2\2\3\3\4\4"),
                  (Pixels{{3, 3, 3, 4}, {1, 1, 1, 2}}));
        EXPECT_EQ(column(8, PNG_COLOR_TYPE_RGB, "\1\2\3\4\5\6"),
                  (Pixels{{4, 5, 6, 255}, {1, 2, 3, 255}}));
        EXPECT_EQ(column(1, PNG_COLOR_TYPE_PALETTE, "\x80\0"s),
                  (Pixels{{1, 2, 3, 7}, {4, 5, 6, 255}}));
    }
}

TEST_F(Pictures, APngIsTurnedUpright) {
    const Image image =
        read(png_file({2, 1}, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, "\1\2", exif_with(6)));
    EXPECT_EQ(image.size, (Size{1, 2}));
    EXPECT_EQ(image.pixels, (Pixels{grey(2), grey(1)}));
}

TEST_F(Pictures, APngWithAnyByteChangedIsRefused) {
    const std::string whole = png_file({2, 1}, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, "\1\2");
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string changed = whole;
        ++changed[at];
        EXPECT_TRUE(mentions(refusal(changed), {"a.picture"})) << "byte " << at;
    }
}

TEST_F(Pictures, ALarge16BitFileIsReadInFull) {
    constexpr std::size_t count = std::size_t{512} * 512;
    EXPECT_EQ(read("P5 512 512 65535\n" + std::string(2 * count, '\x40')).pixels,
              Pixels(count, grey(64)));
}

TEST_F(Pictures, AJpegIsTurnedUpright) {
    // For each EXIF orientation, the stored quarters that appear at the top left and the top right.
    constexpr std::pair<int, int> tops[]{{0, 1}, {1, 0}, {3, 2}, {2, 3},
                                         {0, 2}, {2, 0}, {3, 1}, {1, 3}};
    const std::string plain = quarters("a.jpg");
    for (char orientation = 1; const auto& [left, right] : tops) {
        SCOPED_TRACE(int{orientation});
        const std::string exif = "\xFF\xE1\0\x22"s + "Exif\0\0"s + exif_with(orientation);
        const Image image = read("\xFF\xD8\xFF\xE1\0\5xmp"s + exif + plain.substr(2));
        ASSERT_EQ(image.size, (orientation++ < 5 ? Size{32, 16} : Size{16, 32}));
        EXPECT_NEAR(image.pixels.end()[-image.size.width].g, 80 * left, 2);
        EXPECT_NEAR(image.pixels.back().g, 80 * right, 2);
    }
}

TEST_F(Pictures, AFileThatIsCutAnywhereIsRefused) {
    const Image red{{1, 1}, {{255, 0, 0, 255}}};
    const std::string red_gif =
        "GIF89a\1\0\1\0\x80\0\0\xFF\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;
    const std::string red_psd =
        "8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\1\0\x08\0\3"s + std::string(14, '\0') + "\xFF\0\0"s;
    const std::string raw_tga =
        "\0\0\2\0\0\0\0\0\0\0\0\0\x32\0\2\0\x18\0"s + std::string(300, '\x40');
    EXPECT_EQ(read(red_gif).pixels, red.pixels);
    EXPECT_EQ(read(red_psd).pixels, red.pixels);
    EXPECT_EQ(read(raw_tga).pixels, Pixels(100, grey(64)));
    for (const std::string& file :
         {red_gif, red_psd, raw_tga, quarters("a.tga"), quarters("a.jpg"), quarters("a.png"),
          encoded("a.bmp", red), "P6 2 1 255\nabcdef"s, "P5 2 1 65535\nabcd"s, "P2 2 1 9 1 2"s}) {
        EXPECT_FALSE(read(file).pixels.empty());
        for (std::size_t size = 0; size < file.size(); ++size) {
            ASSERT_TRUE(mentions(refusal(file.substr(0, size)), {"a.picture"}))
                << size << " bytes of " << testing::PrintToString(file.substr(0, 4));
        }
    }
}

TEST_F(Pictures, DamageIsNamed) {
    EXPECT_TRUE(mentions(refusal("P5 40000 40000 255\nab"), {"truncated"}));
    EXPECT_TRUE(mentions(refusal("\0\0\0\x18"s + "ftypheic"), {"is not a PNG, JPEG"}));
    EXPECT_TRUE(mentions(refusal("P5 1 1 15\n\x10"), {"maxval"}));
    const std::string jpeg = quarters("a.jpg");
    EXPECT_TRUE(mentions(refusal(jpeg.substr(0, jpeg.size() - 20) + "\xFF\xD9"), {"premature"}));
    EXPECT_EQ(read(jpeg.substr(0, 20) + "pad" + jpeg.substr(20)).pixels, read(jpeg).pixels);
}

TEST_F(Pictures, VariantsThatStbImageMisreadsAreRefused) {
    const std::string os2_bmp =
        "BM\0\0\0\0\0\0\0\0\x4A\0\0\0\x0C\0\0\0\1\0\1\0\1\0\4\0"s + std::string(52, '\xF0');
    const std::string right_to_left_tga = "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\1\0\x08\x10\1\2"s;
    const std::string offset_palette_tga = "\0\1\1\1\0\1\0\x18\0\0\0\0\1\0\1\0\x08\0rgb\1 footer"s;
    const std::string wide_psd =
        "8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\1\0\0\0\2\0\x10\0\3\0\0\0\0\0\0\0\2id\0\0\0\0"s;
    const std::string packed_psd = wide_psd + "\0\1\0\6\0\6\0\6\1aa\1bb\1cc\1dd\1ee\1ff"s;
    for (const std::string& file : {os2_bmp, right_to_left_tga, offset_palette_tga, packed_psd}) {
        EXPECT_TRUE(mentions(refusal(file), {"save it as PNG"})) << testing::PrintToString(file);
    }
    EXPECT_EQ(read(wide_psd + "\0\0aabbccddeeff"s).pixels,
              (Pixels{{'a', 'c', 'e', 255}, {'b', 'd', 'f', 255}}));
}

TEST_F(Pictures, AreRecognisedUnderOtherNames) {
    const std::string jpeg = quarters("a.jpg");
    for (const char* name : {"a.jfif", "a.JPE", "a.png", "a.jpg_large", "a"}) {
        const Source source = load_source(folder_.write(name, jpeg));
        EXPECT_EQ(source.format.type.kind, Kind::image) << name;
        EXPECT_EQ(source.value.size.x, 32) << name;
    }
    const auto webp = [&] { return load_source(folder_.write("a.webp", "RIFF....WEBP")); };
    EXPECT_TRUE(mentions(thrown_by<BadInput>(webp), {"a.webp is not a PNG, JPEG"}));
}

class Sounds : public testing::Test {
protected:
    /// A WAV file with no lengths, as a program writes it to a pipe.
    static std::string streamed_wav(char coding, char tracks, char bits,
                                    const std::string& samples) {
        return "RIFF\0\0\0\0WAVEodd \1\0\0\0x\0fmt \x10\0\0\0"s + coding + '\0' + tracks +
               "\0\x40\x1F\0\0\0\0\0\0\0\0"s + bits + "\0data\xFF\xFF\xFF\xFF"s + samples;
    }

    [[nodiscard]] Sound read(const std::string& bytes) const {
        return read_sound(folder_.write("a.wav", bytes));
    }

    /// Writes stereo at 8 kHz, with a sine wave on the left and silence on the right.
    void write_tone(const std::string& name, int format) const {
        SF_INFO info{.samplerate = 8000, .channels = 2, .format = format};
        SNDFILE* file = sf_open((folder_ / name).c_str(), SFM_WRITE, &info);
        ASSERT_NE(file, nullptr) << name << ": " << sf_strerror(nullptr);
        for (std::size_t at = 0; at < tone_length; ++at) {
            sf_writef_float(file, std::array{tone(at), 0.0F}.data(), 1);
        }
        sf_close(file);
    }

    static float tone(std::size_t at) { return 0.5F * std::sin(0.2F * static_cast<float>(at)); }

    static constexpr std::size_t tone_length = 5000;
    demo::test::ScratchFolder folder_;
};

TEST_F(Sounds, TracksAreDeinterleavedFromEverySampleFormat) {
    const Sound stereo = read(streamed_wav(1, 2, 16, "\0\x40\0\x80\0\x20\0\0\1"s));
    EXPECT_EQ(stereo.samples, (std::vector{0.5F, 0.25F, -1.0F, 0.0F}));
    EXPECT_EQ(stereo.length, 2U);
    EXPECT_EQ(stereo.rate, 8000.0F);
    for (const std::string& file : {streamed_wav(1, 1, 8, "@"), streamed_wav(1, 1, 24, "\0\0\xC0"s),
                                    streamed_wav(3, 1, 32, "\0\0\0\xBF"s)}) {
        EXPECT_EQ(read(file).samples, std::vector{-0.5F});
    }
    EXPECT_EQ(read(streamed_wav(3, 1, 32, "\0\0\xC0\x7F"s)).samples, std::vector{0.0F}) << "NaN";
}

TEST_F(Sounds, OtherContainersAndCodingsAreRead) {
    const std::pair<const char*, int> files[]{{"rf64.wav", SF_FORMAT_RF64 | SF_FORMAT_PCM_16},
                                              {"ulaw.wav", SF_FORMAT_WAV | SF_FORMAT_ULAW},
                                              {"a.w64", SF_FORMAT_W64 | SF_FORMAT_DOUBLE},
                                              {"a.AIFF", SF_FORMAT_AIFF | SF_FORMAT_PCM_24},
                                              {"a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                              {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS}};
    for (const auto& [name, format] : files) {
        SCOPED_TRACE(name);
        write_tone(name, format);
        const Value value = load_source(folder_ / name).value;
        EXPECT_EQ(value.names, (std::vector<std::string>{"left", "right"}));
        EXPECT_EQ(value.rate, 8000.0F);
        ASSERT_EQ(value.size.x, tone_length);
        EXPECT_NEAR(read_scalar(Scalar::float32, value.bytes, 4500), tone(4500), 0.02);
        EXPECT_NEAR(read_scalar(Scalar::float32, value.bytes, tone_length + 4500), 0.0, 0.02);
    }
}

TEST_F(Sounds, ATruncatedFileIsReadWithAWarning) {
    for (const int container :
         {SF_FORMAT_RF64, SF_FORMAT_W64, SF_FORMAT_AIFF, SF_FORMAT_AU, SF_FORMAT_WAV}) {
        SCOPED_TRACE(container);
        write_tone("a.wav", container | SF_FORMAT_PCM_16);
        const std::string whole = folder_.read("a.wav");
        EXPECT_FALSE(read(whole).truncated);
        const Sound cut = read(whole.substr(0, whole.size() - 400));
        EXPECT_TRUE(cut.truncated);
        EXPECT_EQ(cut.length, tone_length - 100);
    }
    const std::string command =
        "glcu-cook run --input a.wav '" + example("monochrome.json").string() + "'";
    EXPECT_TRUE(mentions(run_in(folder_, command).errors,
                         {"a.wav: it seems to be truncated", "4900", "a.wav, which is audio"}));
}

TEST_F(Sounds, DamageIsNamed) {
    const auto refusal = [&](const std::string& file) {
        return thrown_by<BadInput>([&] { return read(file); });
    };
    EXPECT_TRUE(mentions(refusal(streamed_wav(99, 1, 4, "abcd")), {"a.wav", "'fmt '"}));
    EXPECT_TRUE(mentions(refusal(streamed_wav(1, 0, 16, "abcd")), {"Channel count is zero"}));
    const std::string whole = streamed_wav(1, 1, 16, "ab");
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_TRUE(mentions(refusal(whole.substr(0, size)), {"a.wav"})) << size << " bytes";
    }
}

TEST_F(Sounds, TheMp3DecoderPrintsNothing) {
    folder_.write("a.mp3", "\xFF\xFB\x90\x64"s + std::string(4000, 'x'));
    const std::string command =
        "glcu-cook run --input a.mp3 '" + example("waveform.json").string() + "'";
    EXPECT_TRUE(demo::test::failed_with(run_in(folder_, command), 2, "a.mp3 as audio"));
}

}  // namespace
}  // namespace demo::cook::test
