#include "cook/host/loading/file_watch.hpp"

#include <utility>

namespace demo::cook {

FileWatch::FileWatch(std::vector<std::filesystem::path> files)
    : files_{std::move(files)}, seen_{snapshot()} {}

std::vector<FileWatch::FileState> FileWatch::snapshot() const {
    std::vector<FileState> states;
    states.reserve(files_.size());
    for (const std::filesystem::path& file : files_) {
        std::error_code ignored;  // A missing file yields error values, which are a state too.
        states.push_back({last_write_time(file, ignored), file_size(file, ignored)});
    }
    return states;
}

}  // namespace demo::cook
