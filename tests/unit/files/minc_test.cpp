#include "unit/files/files_test.hpp"

#define MINC2 1
#include <minc.h>

namespace demo::volume {
namespace {

class Minc : public FilesTest {
protected:
    Minc() : FilesTest{"a.mnc"} {}

    /// Writes two sagittal slices of 3x1 voxels. They both store 0, 50 and 100, which stand for 0
    /// to 1 in the first and 10 to 30 in the second.
    std::filesystem::path write(int version) const {
        const int file = micreate((folder / file_name).c_str(), NC_CLOBBER | version);
        std::array dimensions{ncdimdef(file, MIxspace, 2), ncdimdef(file, MIzspace, 1),
                              ncdimdef(file, MIyspace, 3)};
        for (const auto& [name, step] :
             {std::pair{MIxspace, -2.0}, {MIzspace, 3.0}, {MIyspace, 0.5}}) {
            miattputdbl(file, micreate_std_variable(file, name, NC_INT, 0, nullptr), MIstep, step);
        }
        const int least = micreate_std_variable(file, MIimagemin, NC_DOUBLE, 1, dimensions.data());
        const int most = micreate_std_variable(file, MIimagemax, NC_DOUBLE, 1, dimensions.data());
        const int image = micreate_std_variable(file, MIimage, NC_SHORT, 3, dimensions.data());
        miset_valid_range(file, image, std::array{0.0, 100.0}.data());
        ncendef(file);
        const std::array<long, 3> start{};
        const std::array<long, 3> count{2, 1, 3};
        ncvarput(file, least, start.data(), count.data(), std::array{0.0, 10.0}.data());
        ncvarput(file, most, start.data(), count.data(), std::array{1.0, 30.0}.data());
        ncvarput(file, image, start.data(), count.data(),
                 std::array<short, 6>{0, 50, 100, 0, 50, 100}.data());
        miclose(file);
        return folder / file_name;
    }
};

TEST_F(Minc, ReadsRealValuesFromBothVersions) {
    for (const int version : {MI2_CREATE_V1, MI2_CREATE_V2}) {
        SCOPED_TRACE(version);
        const Scan scan = load(write(version));
        EXPECT_EQ(to_string(scan.size), "3x1x2");
        EXPECT_EQ(all_values(scan), (Numbers{0, 0.5, 1, 10, 20, 30}));
        EXPECT_EQ(scan.axes, glm::dmat3({0, 0.5, 0}, {0, 0, 3}, {-2, 0, 0}));
        EXPECT_TRUE(scan.anatomical);

        const std::string whole = folder.read(file_name);
        // MINC 1 is big-endian, and its file may go on after the last voxel.
        const std::size_t last = version == MI2_CREATE_V1
                                     ? whole.rfind(std::string{"\0\x32\0\x64", 4}) + 2
                                     : whole.size() - 2;
        expect_refusal(whole.substr(0, last), "truncated");
        expect_refusal(whole.substr(0, last / 2), "truncated");
    }
}

}  // namespace
}  // namespace demo::volume
