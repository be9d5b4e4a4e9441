#pragma once

#include "readers/io/text.hpp"
#include "readers/voxel_type.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <streambuf>

namespace demo::volume {

using Path = std::filesystem::path;

/// Throws `BadInput` with the message "PATH: CAUSE".
[[noreturn]] void refuse(const Path& path, const std::string& cause);

/// Removes a trailing ".gz" or ".bz2", ignoring case.
Path unpacked_name(Path path);

/// The extension before any ".gz" or ".bz2", in lower case.
std::string format_extension(const Path& path);

/// How a file stores its values. `deflate` is a gzip or zlib stream, `bare_deflate` is one without
/// a header, and `text` is decimal numbers.
enum class Codec { raw, deflate, bare_deflate, bzip2, text, hex };

/// No deflate stream unpacks to more than this many times its length.
inline constexpr std::uint64_t best_deflate_ratio = 1032;

/// A regular file that is decoded as it is read. Every failure is a `BadInput` that names the file.
class InputFile {
public:
    /// If the file `is_text`, a byte-order mark is skipped and UTF-16 is converted to UTF-8.
    explicit InputFile(Path path, bool is_text = false);

    /// Opens a file that may be packed as a whole with gzip or bzip2.
    static InputFile unpacked(const Path& path);

    /// Returns the codec whose magic number is at the current position, or `raw`.
    Codec detect_packing();

    /// Decodes the file from the current position on. Text becomes native values of `type`.
    void decode(Codec codec, VoxelType type = {});

    /// These return the number of decoded bytes, which is smaller only at the end of the data.
    std::size_t read(std::span<char> bytes);
    std::uint64_t skip(std::uint64_t count);
    std::string read(std::size_t count);

    /// Whether more than a line ending follows, other than a keyword in a file that `has_sections`.
    /// This makes a decompressor verify its checksum.
    bool has_more_values(bool has_sections);

    /// These count the file's own bytes. A position past the end is clamped to the end.
    void seek(std::uint64_t position);
    void skip_lines(std::uint64_t count);
    [[nodiscard]] std::uint64_t position() const;
    [[nodiscard]] std::uint64_t remaining() const { return size_ - position(); }

    [[nodiscard]] Codec codec() const { return codec_; }

private:
    std::string peek(std::size_t count);
    std::string read_word();
    template <class Stored>
    std::size_t read_text(std::span<char> bytes);
    std::size_t read_hex(std::span<char> bytes);
    std::size_t unpack(std::span<char> bytes, bool may_end_in_padding);

    Path path_;
    std::unique_ptr<std::streambuf> buffer_;
    std::uint64_t size_ = 0;
    Codec codec_ = Codec::raw;
    VoxelType type_{};
    std::function<std::streamsize(char*, std::streamsize)> decompress_;
};

/// Whether the file starts as DICOM files do, with or without the 128-byte preamble.
bool is_dicom(const Path& path);

}  // namespace demo::volume
