#include "cook/host/loading/file_watch.hpp"

#include <utility>

namespace demo::cook {

FileWatch::FileWatch(std::vector<std::filesystem::path> files)
    : files_{std::move(files)}, seen_{look()} {}

std::vector<FileWatch::Mark> FileWatch::look() const {
    std::vector<Mark> marks;
    marks.reserve(files_.size());
    for (const std::filesystem::path& file : files_) {
        std::error_code ignored;  // A missing file has a mark of its own.
        marks.push_back({last_write_time(file, ignored), file_size(file, ignored)});
    }
    return marks;
}

}  // namespace demo::cook
