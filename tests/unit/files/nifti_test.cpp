#include "unit/files/files_test.hpp"

#include <nifti2_io.h>

#include <cmath>
#include <limits>

namespace demo::volume {
namespace {

using test::NiftiFile;

class Nifti : public FilesTest {
protected:
    Nifti() : FilesTest{"a é.NII"} {}

    template <class T>
    void expect_extremes(short datatype) const {
        using Limits = std::numeric_limits<T>;
        const Scan scan = read(
            NiftiFile{{2, 1, 1}, datatype, std::vector{Limits::lowest(), Limits::max()}}.bytes());
        EXPECT_EQ(scan.voxels()[0], static_cast<double>(Limits::lowest()))
            << "datatype " << datatype;
        EXPECT_EQ(scan.voxels()[1], static_cast<double>(Limits::max())) << "datatype " << datatype;
    }

    NiftiFile small{{3, 2, 1}, DT_INT16, values};
};

TEST_F(Nifti, ReadsPlainAndGzippedFilesWhateverTheirName) {
    expect_small(read(small.bytes()));
    expect_small(read(gzip(small.bytes())));
}

TEST_F(Nifti, ReadsEveryScalarType) {
    expect_extremes<std::uint8_t>(DT_UINT8);
    expect_extremes<std::int8_t>(DT_INT8);
    expect_extremes<std::uint16_t>(DT_UINT16);
    expect_extremes<std::int16_t>(DT_INT16);
    expect_extremes<std::uint32_t>(DT_UINT32);
    expect_extremes<std::int32_t>(DT_INT32);
    expect_extremes<std::uint64_t>(DT_UINT64);
    expect_extremes<std::int64_t>(DT_INT64);
    expect_extremes<float>(DT_FLOAT32);
    expect_extremes<double>(DT_FLOAT64);
}

TEST_F(Nifti, ReadsTheOtherByteOrder) {
    nifti_swap_as_nifti1(&small.header);
    nifti_swap_2bytes(6, small.voxels.data());
    expect_small(read(small.bytes()));
}

TEST_F(Nifti, ReadsVersionTwo) {
    const nifti_2_header header{.sizeof_hdr = sizeof header,
                                .magic = {'n', '+', '2', '\0', '\r', '\n', '\032', '\n'},
                                .datatype = DT_INT16,
                                .bitpix = 16,
                                .dim = {3, 3, 2, 1},
                                .vox_offset = sizeof header + 20};
    expect_small(read(test::bytes_of(&header, 1) + std::string(20, '\0') + small.voxels));
}

TEST_F(Nifti, ReadsTheFirstVolumeOfASeries) {
    small.header.dim[0] = 4;
    small.header.dim[4] = 2;
    const Scan scan = read(small.bytes() + std::string(12, 'x'));
    expect_small(scan);
    EXPECT_EQ(scan.notices, std::vector<std::string>{"showing the first of 2 frames"});
    expect_refusal(small.bytes(), "truncated");
    expect_refusal(gzip(small.bytes()), "truncated");
}

TEST_F(Nifti, ReadsAPairFromEitherFile) {
    small.header.magic[1] = 'i';
    small.header.vox_offset = 0.0F;
    const auto header = folder.write("pair.HDR", test::bytes_of(&small.header, 1));
    expect_refused(header, "'pair.img' is missing");
    const auto image = folder.write("pair.IMG.gz", gzip(little));
    expect_small(load(header));
    expect_small(load(image));

    std::ranges::fill(small.header.magic, '\0');
    folder.write("analyze.img", little);
    expect_small(load(folder.write("analyze.hdr", test::bytes_of(&small.header, 1))));
}

TEST_F(Nifti, IsKnownByItsContentUnderAnyOtherName) {
    expect_small(load(folder.write("download", gzip(small.bytes()))));
}

TEST_F(Nifti, MeasuresOnlyFiniteValues) {
    const double huge = std::numeric_limits<double>::max();
    const std::vector<double> mixed{std::nan(""), huge, HUGE_VAL, huge, -HUGE_VAL, -huge};
    const Statistics found = read(NiftiFile{{6, 1, 1}, DT_FLOAT64, mixed}.bytes()).statistics;
    EXPECT_EQ(found.finite, 3U);
    EXPECT_EQ(found.min, -huge);
    EXPECT_EQ(found.max, huge);
    EXPECT_DOUBLE_EQ(found.mean, huge / 3.0);
}

TEST_F(Nifti, AppliesSlopeAndIntercept) {
    small.header.scl_slope = 0.5F;
    small.header.scl_inter = -10.0F;
    EXPECT_EQ(read(small.bytes()).voxels()[5], 290.0);

    small.header.scl_slope = -6.0F;
    const Statistics found = read(small.bytes()).statistics;
    EXPECT_EQ(found.min, -3610.0);
    EXPECT_EQ(found.max, 2.0);
    EXPECT_DOUBLE_EQ(found.mean, -621.0);
}

TEST_F(Nifti, PrefersSformToQformToSpacing) {
    nifti_1_header& header = small.header;
    header.pixdim[3] = 3.0F;
    EXPECT_EQ(read(small.bytes()).axes, glm::dmat3({1, 0, 0}, {0, 1, 0}, {0, 0, 3}));
    EXPECT_FALSE(read(small.bytes()).anatomical);

    header.qform_code = header.sform_code = NIFTI_XFORM_SCANNER_ANAT;  // The sform is all zero.
    header.quatern_d = 1.0F;                                           // Half a turn about z.
    EXPECT_EQ(read(small.bytes()).axes, glm::dmat3({-1, 0, 0}, {0, -1, 0}, {0, 0, 3}));
    EXPECT_TRUE(read(small.bytes()).anatomical);

    header.srow_y[0] = 2.0F;
    header.srow_z[1] = 3.0F;
    header.srow_x[2] = -4.0F;
    EXPECT_EQ(read(small.bytes()).axes, glm::dmat3({0, 2, 0}, {0, 0, 3}, {-4, 0, 0}));
}

TEST_F(Nifti, TakesTheLengthOfANegativeSpacingInTheQform) {
    small.header.qform_code = NIFTI_XFORM_SCANNER_ANAT;
    small.header.pixdim[2] = -2.0F;
    EXPECT_EQ(read(small.bytes()).axes, glm::dmat3({1, 0, 0}, {0, 2, 0}, {0, 0, 1}));
}

TEST_F(Nifti, AppliesTheScaleThatSpmPutsInAnAnalyzeHeader) {
    std::ranges::fill(small.header.magic, '\0');
    small.header.vox_offset = 0.0F;
    small.header.scl_slope = 0.5F;
    folder.write("spm.img", little);
    EXPECT_EQ(load(folder.write("spm.hdr", test::bytes_of(&small.header, 1))).statistics.max, 300);
}

TEST_F(Nifti, TakesAnUnusedSizeOfZeroAsOne) {
    small.header.dim[0] = 5;
    expect_small(read(small.bytes()));
}

TEST_F(Nifti, ShowsTheChosenChannelOrComponent) {
    NiftiFile rgb{{2, 1, 1}, DT_RGB24, std::vector<char>{1, 2, 3, 4, 5, 6}};
    expect_refusal(rgb.bytes(), "--channel, from 0 to 2");
    EXPECT_EQ(all_values(read(rgb.bytes(), {.channel = 1})), (Numbers{2, 5}));

    small.header.dim[0] = 5;
    small.header.dim[5] = 2;
    expect_small(read(small.bytes() + big));
    EXPECT_EQ(read(small.bytes() + big, {.channel = 1}).voxels()[0], 256);
}

TEST_F(Nifti, RefusesEveryTruncation) {
    expect_truncations_refused(small.bytes(), "truncated");
    expect_truncations_refused(gzip(small.bytes()), "truncated");
}

TEST_F(Nifti, RefusesAWrongChecksum) {
    std::string packed = gzip(test::ball({}, 9.0F).bytes());
    packed[packed.size() - 6] ^= 1;
    expect_refusal(packed, "damaged");
}

TEST_F(Nifti, RefusesAHugeClaimBeforeAllocating) {
    small.header.dim[1] = small.header.dim[2] = small.header.dim[3] = 32767;
    expect_refusal(small.bytes(), "limit");
    small.header.dim[1] = small.header.dim[2] = small.header.dim[3] = 2049;
    expect_refusal(small.bytes(), "promises");
    expect_refusal(gzip(small.bytes()), "promises");
}

TEST_F(Nifti, NamesWhatIsWrongWithAHeader) {
    const auto changed = [this](auto change) {
        NiftiFile file = small;
        change(file.header);
        return file.bytes();
    };
    expect_refusal(std::string(1000, 'x'), "not a NIfTI file");
    expect_refusal(changed([](auto& h) { h.dim[0] = 9; }), "9 dimensions");
    expect_refusal(changed([](auto& h) { h.dim[2] = -4; }), "side of -4");
    expect_refusal(changed([](auto& h) { h.datatype = DT_COMPLEX64; }), "COMPLEX64");
    expect_refusal(changed([](auto& h) { h.intent_code = 3006; }), "CIFTI");
    expect_refusal(changed([](auto& h) { h.vox_offset = -1.0F; }), "offset");
    expect_refusal(changed([](auto& h) { h.magic[1] = 'i'; }), ".hdr/.img");
}

}  // namespace
}  // namespace demo::volume
