#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace demo::cook {

/// Notices when files are saved, replaced or removed.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(std::vector<std::filesystem::path> files);

    /// Since it was made.
    [[nodiscard]] bool changed() const { return look() != seen_; }

private:
    struct Mark {
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;

        bool operator==(const Mark&) const = default;
    };

    [[nodiscard]] std::vector<Mark> look() const;

    std::vector<std::filesystem::path> files_;
    std::vector<Mark> seen_;
};

}  // namespace demo::cook
