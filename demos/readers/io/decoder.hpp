#pragma once

#include "readers/io/input_file.hpp"
#include "readers/voxels.hpp"

#include <memory>
#include <span>

namespace demo::volume {

/// How values lie in a file. `deflate` is a gzip or a zlib stream; `text` is decimal numbers.
enum class Encoding { raw, deflate, bzip2, text, hex };

/// No deflate stream unpacks to more than this many times its length.
inline constexpr std::uint64_t best_deflate_ratio = 1032;

/// Turns the rest of a file, which must outlive it, into the bytes of voxels.
class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Fills as much of `bytes` as the data has left, and gives that count. Throws `BadInput` if
    /// the data is damaged or stops in mid-stream.
    virtual std::size_t read(std::span<std::byte> bytes) = 0;

    /// Passes over up to `count` bytes, and gives how many there were.
    virtual std::uint64_t skip(std::uint64_t count);
};

/// Text becomes values of `type` in this machine's byte order, and is read in whole values.
std::unique_ptr<Decoder> make_decoder(InputFile& file, Encoding encoding, VoxelType type = {});

/// `deflate` if the file's next bytes open a gzip stream, and otherwise `raw`.
Encoding gzip_or_raw(InputFile& file);

}  // namespace demo::volume
