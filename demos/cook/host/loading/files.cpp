#include "cook/host/loading/files.hpp"

#include "common/errors.hpp"

#include <cerrno>
#include <fstream>
#include <utility>

namespace demo::cook {

std::string read_bytes(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw BadInput{"cannot read " + path.string() + ": " + error.message()};
    std::ifstream file{path, std::ios::binary};
    if (!file) {
        throw BadInput{"cannot read " + path.string() + ": " +
                       std::generic_category().message(errno)};
    }
    std::string bytes(size, '\0');
    file.read(bytes.data(), static_cast<std::streamsize>(size));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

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
