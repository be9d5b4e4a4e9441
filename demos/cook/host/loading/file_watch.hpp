#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace demo::cook {

/// Detects when files are saved, replaced or removed, by polling their times and sizes.
class FileWatch {
public:
    FileWatch() = default;
    explicit FileWatch(std::vector<std::filesystem::path> files);

    /// Whether any file has changed since construction.
    [[nodiscard]] bool changed() const { return snapshot() != seen_; }

private:
    struct FileState {
        std::filesystem::file_time_type modified;
        std::uintmax_t size = 0;

        bool operator==(const FileState&) const = default;
    };

    [[nodiscard]] std::vector<FileState> snapshot() const;

    std::vector<std::filesystem::path> files_;
    std::vector<FileState> seen_;
};

}  // namespace demo::cook
