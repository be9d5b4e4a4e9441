#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <streambuf>
#include <string>

namespace demo::volume {

/// Throws `BadInput` with the message "PATH: CAUSE".
[[noreturn]] void refuse(const std::filesystem::path& path, const std::string& cause);

/// A regular file, open for reading. Every failure is a `BadInput` that starts with the path.
class InputFile {
public:
    /// For `text`, a byte-order mark is skipped and UTF-16 is converted to UTF-8.
    enum class Content { binary, text };

    explicit InputFile(std::filesystem::path path, Content content = Content::binary);

    /// Reads up to `bytes.size()` bytes, and returns the count.
    std::size_t read(std::span<std::byte> bytes);

    /// Returns up to `count` bytes without consuming them.
    std::string peek(std::size_t count);

    /// The next line without its LF, CRLF or CR, or nothing at the end of the file.
    std::optional<std::string> read_line();

    /// Skips `count` lines, or to the end of the file.
    void skip_lines(std::uint64_t count);

    /// A position past the end is clamped to the end.
    void seek(std::uint64_t position);

    [[nodiscard]] std::uint64_t position() const { return position_; }
    [[nodiscard]] std::uint64_t remaining() const { return size_ - position_; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// The next byte, or nothing at the end of the file.
    std::optional<char> get() {
        if (position_ == size_) return std::nullopt;
        ++position_;
        return static_cast<char>(buffer_->sbumpc());
    }

private:
    void skip_byte_order_mark();

    std::filesystem::path path_;
    std::unique_ptr<std::streambuf> buffer_;
    std::uint64_t size_ = 0;
    std::uint64_t position_ = 0;
};

}  // namespace demo::volume
