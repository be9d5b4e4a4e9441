#pragma once

#include "common/errors.hpp"
#include "readers/load.hpp"
#include "unit/common/scratch_folder.hpp"
#include "unit/files/nifti_file.hpp"

#include <bzlib.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <string>
#include <vector>

namespace demo::volume {

/// Writes files into a scratch folder and loads them.
class FilesTest : public testing::Test {
protected:
    explicit FilesTest(std::string name) : file_name{std::move(name)} {}

    Scan read(const std::string& bytes, const LoadOptions& options = {}) const {
        return load(folder.write(file_name, bytes), options);
    }

    std::string gzip(const std::string& bytes) const {
        gzFile packed = gzopen((folder / "packed").c_str(), "wb");
        gzfwrite(bytes.data(), 1, bytes.size(), packed);
        gzclose(packed);
        return folder.read("packed");
    }

    static std::string bzip2(std::string bytes) {
        std::string packed(bytes.size() + 1000, '\0');
        auto length = static_cast<unsigned>(packed.size());
        BZ2_bzBuffToBuffCompress(packed.data(), &length, bytes.data(),
                                 static_cast<unsigned>(bytes.size()), 1, 0, 0);
        return packed.substr(0, length);
    }

    static std::string replaced(std::string text, const std::string& from, const std::string& to) {
        EXPECT_NE(text.find(from), std::string::npos) << from;
        for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
            text.replace(at, from.size(), to);
        }
        return text;
    }

    static void expect_refused(const std::filesystem::path& path, const std::string& cause,
                               const LoadOptions& options = {}) {
        try {
            load(path, options);
            ADD_FAILURE() << "accepted a file that should fail with: " << cause;
        } catch (const BadInput& error) {
            const std::string message = error.what();
            EXPECT_NE(message.find(cause), std::string::npos) << message << "\nlacks " << cause;
            EXPECT_EQ(message.find('\n'), std::string::npos) << message;
        }
    }

    void expect_refusal(const std::string& bytes, const std::string& cause) const {
        expect_refused(folder.write(file_name, bytes), cause);
    }

    void expect_truncations_refused(const std::string& whole, const std::string& cause) const {
        for (std::size_t length = 0; length < whole.size(); ++length) {
            expect_refusal(whole.substr(0, length), cause);
        }
    }

    /// Expects the size and the values of `values`.
    void expect_small(const Scan& scan) const {
        ASSERT_EQ(to_string(scan.size), "3x2x1");
        for (std::size_t index = 0; index < values.size(); ++index) {
            EXPECT_EQ(scan.voxels()[index], values[index]) << "voxel " << index;
        }
    }

    static std::vector<double> all_values(const Scan& scan) {
        std::vector<double> found(voxel_count(scan.size));
        for (std::size_t index = 0; index < found.size(); ++index)
            found[index] = scan.voxels()[index];
        return found;
    }

    /// Returns the voxels of `little` as the first of three interleaved channels. The others are
    /// all 0x7878 and all 0x7979.
    std::string interleaved() const {
        std::string mixed;
        for (std::size_t at = 0; at < little.size(); at += 2)
            mixed += little.substr(at, 2) + "xxyy";
        return mixed;
    }

    using Numbers = std::vector<double>;
    using Notices = std::vector<std::string>;

    test::ScratchFolder folder;
    std::string file_name;
    std::vector<short> values{1, -2, 3, 4, 5, 600};
    std::string little = test::bytes_of(values.data(), values.size());
    std::string big{"\0\1\xFF\xFE\0\3\0\4\0\5\2\x58", 12};
};

}  // namespace demo::volume
