#include "volume/files/input_file.hpp"

#include "common/errors.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

namespace demo::volume {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{16} << 20U;
constexpr std::uint64_t best_gzip_ratio = 1032;

}  // namespace

void InputFile::Close::operator()(gzFile_s* file) const noexcept { gzclose(file); }

InputFile::InputFile(std::filesystem::path path) : path_{std::move(path)} {
    std::error_code error;
    const auto status = std::filesystem::status(path_, error);
    if (error) refuse(error.message());
    if (std::filesystem::is_directory(status)) refuse("it is a folder, not a file");
    if (!std::filesystem::is_regular_file(status)) refuse("it is not a regular file");
    file_.reset(gzopen(path_.string().c_str(), "rb"));
    if (!file_) refuse(std::generic_category().message(errno));
}

std::size_t InputFile::read_some(std::span<std::byte> bytes) {
    const std::size_t count = gzfread(bytes.data(), 1, bytes.size(), file_.get());
    int status = Z_OK;
    gzerror(file_.get(), &status);
    if (status == Z_ERRNO) refuse(std::generic_category().message(errno));
    if (status == Z_BUF_ERROR) refuse("truncated: the gzip data ends early");
    if (status != Z_OK) refuse("the gzip data is damaged");
    return count;
}

std::vector<std::byte> InputFile::read_voxels(std::uint64_t offset, std::size_t count) {
    const std::string truncated = "truncated: its header promises " + std::to_string(count) +
                                  " bytes of voxels, and the file holds fewer";
    const std::uint64_t capacity =
        std::filesystem::file_size(path_) * (gzdirect(file_.get()) != 0 ? 1 : best_gzip_ratio);
    if (offset > capacity || count > capacity - offset) refuse(truncated);
    if (gzseek(file_.get(), static_cast<z_off_t>(offset), SEEK_SET) < 0) refuse(truncated);

    std::vector<std::byte> bytes;
    bytes.reserve(count);
    while (bytes.size() < count) {
        const std::size_t chunk = std::min(chunk_bytes, count - bytes.size());
        bytes.resize(bytes.size() + chunk);
        if (read_some(std::span{bytes}.last(chunk)) != chunk) refuse(truncated);
    }
    // zlib compares the checksum only when it is asked for more than the last byte.
    std::array<std::byte, 1> beyond{};
    read_some(beyond);
    return bytes;
}

void InputFile::refuse(const std::string& cause) const {
    throw BadInput{path_.string() + ": " + cause};
}

}  // namespace demo::volume
