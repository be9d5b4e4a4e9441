#pragma once

#include "readers/io/input_file.hpp"
#include "readers/voxels.hpp"

#include <memory>
#include <span>

namespace demo::volume {

/// How a file's values are encoded. `deflate` means a gzip or zlib stream, and `text` means decimal
/// numbers.
enum class Encoding { raw, deflate, bzip2, text, hex };

/// No deflate stream unpacks to more than this many times its length.
inline constexpr std::uint64_t best_deflate_ratio = 1032;

/// Decodes the rest of a file into voxel bytes. The file must outlive the decoder.
class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Reads up to `bytes.size()` bytes and returns the count, which is smaller only at the end of
    /// the data. Throws `BadInput` if the data is damaged or truncated.
    virtual std::size_t read(std::span<std::byte> bytes) = 0;

    /// Skips up to `count` bytes, and returns the number skipped.
    virtual std::uint64_t skip(std::uint64_t count);
};

/// A text decoder produces values of `type` in native byte order, and only reads whole values.
std::unique_ptr<Decoder> make_decoder(InputFile& file, Encoding encoding, VoxelType type = {});

/// Returns `deflate` if a gzip stream starts at the file's position, and `raw` otherwise.
Encoding gzip_or_raw(InputFile& file);

}  // namespace demo::volume
