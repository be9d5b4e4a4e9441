#include "volume/files/nifti.hpp"
#include "common/errors.hpp"
#include "unit/common/scratch_folder.hpp"
#include "unit/files/nifti_file.hpp"

#include <gtest/gtest.h>
#include <nifti2_io.h>
#include <zlib.h>

#include <limits>
#include <string>
#include <vector>

namespace demo::volume {
namespace {

using test::NiftiFile;

class Nifti : public testing::Test {
protected:
    Scan read(const std::string& bytes) const { return read_nifti(folder.write("a é.nii", bytes)); }

    std::string gzip(const std::string& bytes) const {
        gzFile packed = gzopen((folder / "packed").c_str(), "wb");
        gzfwrite(bytes.data(), 1, bytes.size(), packed);
        gzclose(packed);
        return folder.read("packed");
    }

    void expect_refusal(const std::string& bytes, const std::string& cause) const {
        try {
            read(bytes);
            ADD_FAILURE() << "accepted a file that should fail with: " << cause;
        } catch (const BadInput& error) {
            EXPECT_NE(std::string{error.what()}.find(cause), std::string::npos) << error.what();
        }
    }

    /// Expects the small file's size and values.
    static void expect_small(const Scan& scan) {
        ASSERT_EQ(to_string(scan.size), "3x2x1");
        EXPECT_EQ(scan.voxels()[1], -2.0);
        EXPECT_EQ(scan.voxels()[5], 600.0);
    }

    template <class T>
    void expect_extremes(short datatype) const {
        using Limits = std::numeric_limits<T>;
        const Scan scan = read(
            NiftiFile{{2, 1, 1}, datatype, std::vector{Limits::lowest(), Limits::max()}}.bytes());
        EXPECT_EQ(scan.voxels()[0], Limits::lowest()) << "datatype " << datatype;
        EXPECT_EQ(scan.voxels()[1], Limits::max()) << "datatype " << datatype;
    }

    test::ScratchFolder folder;
    NiftiFile small{{3, 2, 1}, DT_INT16, std::vector<short>{1, -2, 3, 4, 5, 600}};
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
    expect_small(read(small.bytes() + std::string(12, 'x')));
}

TEST_F(Nifti, AppliesSlopeAndIntercept) {
    small.header.scl_slope = 0.5F;
    small.header.scl_inter = -10.0F;
    EXPECT_EQ(read(small.bytes()).voxels()[5], 290.0);
}

TEST_F(Nifti, PrefersSformToQformToSpacing) {
    nifti_1_header& header = small.header;
    header.pixdim[3] = 3.0F;
    EXPECT_EQ(read(small.bytes()).axes, glm::dmat3({1, 0, 0}, {0, 1, 0}, {0, 0, 3}));

    header.qform_code = header.sform_code = NIFTI_XFORM_SCANNER_ANAT;  // The sform is all zero.
    header.quatern_d = 1.0F;                                           // Half a turn about z.
    EXPECT_EQ(read(small.bytes()).axes, glm::dmat3({-1, 0, 0}, {0, -1, 0}, {0, 0, 3}));

    header.srow_y[0] = 2.0F;
    header.srow_z[1] = 3.0F;
    header.srow_x[2] = -4.0F;
    EXPECT_EQ(read(small.bytes()).axes, glm::dmat3({0, 2, 0}, {0, 0, 3}, {-4, 0, 0}));
}

TEST_F(Nifti, RefusesEveryTruncation) {
    for (const std::string& whole : {small.bytes(), gzip(small.bytes())}) {
        for (std::size_t length = 0; length < whole.size(); ++length) {
            expect_refusal(whole.substr(0, length), "truncated");
        }
    }
}

TEST_F(Nifti, RefusesAWrongChecksum) {
    std::string packed = gzip(test::ball({}, 9.0F).bytes());
    packed[packed.size() - 6] ^= 1;
    expect_refusal(packed, "damaged");
}

TEST_F(Nifti, RefusesAHugeClaimBeforeAllocating) {
    small.header.dim[1] = small.header.dim[2] = small.header.dim[3] = 32767;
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
    expect_refusal(changed([](auto& h) { h.datatype = DT_RGB24; }), "RGB24");
    expect_refusal(changed([](auto& h) { h.vox_offset = -1.0F; }), "offset");
    expect_refusal(changed([](auto& h) { h.magic[1] = 'i'; }), ".hdr/.img");
}

}  // namespace
}  // namespace demo::volume
