#pragma once

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace demo::volume {

/// A file that is unpacked as it is read if it holds gzip data, whatever its name.
/// Every failure is a `BadInput` that starts with the path.
class InputFile {
public:
    explicit InputFile(std::filesystem::path path);

    /// Fills as much of `bytes` as the file has left, and gives that count.
    std::size_t read_some(std::span<std::byte> bytes);

    /// The `count` bytes of voxels at `offset`. Refuses a count that the file cannot hold before
    /// it allocates, and touches no more memory than the file really fills.
    std::vector<std::byte> read_voxels(std::uint64_t offset, std::size_t count);

    [[noreturn]] void refuse(const std::string& cause) const;

private:
    struct Close {
        void operator()(gzFile_s* file) const noexcept;
    };
    std::filesystem::path path_;
    std::unique_ptr<gzFile_s, Close> file_;
};

}  // namespace demo::volume
