// Reads files that other programs wrote: the test data of pynrrd and of panimg, in the folder that
// GLCU_TEST_VOLUMES names, and the MRI of Debian's mricron-data.

#include "common/errors.hpp"
#include "readers/load.hpp"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace demo::volume {
namespace {

struct Answer {
    const char* pattern;
    const char* size;  ///< Null if the file must be refused.
    glm::dvec3 spacing;
    std::array<double, 4> min_max_mean_voxel;
};

/// The first pattern that matches a file applies. The voxel that is checked is (1, 2, 3).
const auto answers = std::to_array<Answer>({
    {"*_byteskip_minus_five.nhdr", nullptr},
    {"Ball*.n[rh][rd][dr]", "30x30x30", {1, 1, 1}, {0, 257, 136.38133, 0}},
    {"image10x10x10*.mh?",
     "10x10x10",
     {1, 1, 1},
     {0.0000834119, 0.99918539, 0.5143966, 0.77837436}},
    {"image5x6x7*123*.mhd", "5x6x7", {1, 2, 3}, {-10, 9, 0.07142857, 7}},
    {"image5x6x7*.mhd", "5x6x7", {1, 1, 1}, {-10, 9, 0.07142857, 7}},
    {"image10x11x12x13.mha", "10x11x12", {0.429, 0.429, 0.5}, {2, 2, 2, 2}},
});

void expect_answer(const std::filesystem::path& path, const Answer& answer, int3 voxel) {
    SCOPED_TRACE(path.string());
    if (answer.size == nullptr) {
        EXPECT_THROW(load(path), BadInput);
        return;
    }
    Scan scan;
    ASSERT_NO_THROW(scan = load(path));
    ASSERT_EQ(to_string(scan.size), answer.size);
    for (int axis = 0; axis < 3; ++axis)
        EXPECT_DOUBLE_EQ(scan.spacing()[axis], answer.spacing[axis]);
    const std::array found{scan.statistics.min, scan.statistics.max, scan.statistics.mean,
                           scan.voxels()[voxel_index(voxel, scan.size)]};
    for (std::size_t index = 0; index < found.size(); ++index) {
        const double expected = answer.min_max_mean_voxel.at(index);
        EXPECT_NEAR(found.at(index), expected, 1e-6 * std::abs(expected)) << "figure " << index;
    }
}

TEST(PublicFiles, GiveTheKnownAnswers) {
    const char* folder = std::getenv("GLCU_TEST_VOLUMES");
    if (folder == nullptr || *folder == '\0') GTEST_SKIP() << "GLCU_TEST_VOLUMES names no folder";
    int checked = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
        const auto* answer = std::ranges::find_if(answers, [&](const Answer& candidate) {
            return fnmatch(candidate.pattern, entry.path().filename().c_str(), 0) == 0;
        });
        if (answer == answers.end()) continue;
        expect_answer(entry.path(), *answer, {1, 2, 3});
        ++checked;
    }
    EXPECT_GT(checked, 0) << folder << " holds none of the known files";
    RecordProperty("files", checked);
}

TEST(PublicFiles, IncludeARealHead) {
    const std::filesystem::path path = "/usr/share/mricron/templates/ch2.nii.gz";
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "mricron-data is not installed";
    expect_answer(path, {"", "181x217x181", {1, 1, 1}, {0, 254, 44.611774, 113}}, {60, 100, 80});
}

}  // namespace
}  // namespace demo::volume
