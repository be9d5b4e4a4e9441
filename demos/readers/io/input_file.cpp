#include "readers/io/input_file.hpp"

#include "common/errors.hpp"
#include "common/text.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

namespace demo::volume {
namespace {

constexpr std::size_t longest_line = std::size_t{4} << 20U;
constexpr std::size_t largest_utf16_file = std::size_t{8} << 20U;

}  // namespace

void refuse(const std::filesystem::path& path, const std::string& cause) {
    std::string message = path.string() + ": " + cause;
    std::ranges::replace_if(message, [](unsigned char letter) { return letter < ' '; }, '?');
    throw BadInput{message};
}

InputFile::InputFile(std::filesystem::path path, Content content) : path_{std::move(path)} {
    std::error_code error;
    const auto status = std::filesystem::status(path_, error);
    if (error) refuse(path_, error.message());
    if (std::filesystem::is_directory(status)) refuse(path_, "it is a folder, not a file");
    if (!std::filesystem::is_regular_file(status)) refuse(path_, "it is not a regular file");
    auto file = std::make_unique<std::filebuf>();
    if (file->open(path_, std::ios::in | std::ios::binary) == nullptr) {
        refuse(path_, std::generic_category().message(errno));
    }
    buffer_ = std::move(file);
    size_ = std::filesystem::file_size(path_);
    if (content == Content::text) skip_byte_order_mark();
}

void InputFile::skip_byte_order_mark() {
    const auto encoding = encoding_of(peek(5));
    if (encoding.is_utf8()) return seek(encoding.mark_size);
    const auto text = size_ > largest_utf16_file ? std::nullopt : decode_text(peek(size_));
    if (!text) {
        refuse(path_,
               "it is marked as " + encoding.name + " and cannot be read so; save it as UTF-8");
    }
    buffer_ = std::make_unique<std::stringbuf>(*text, std::ios::in);
    size_ = text->size();
}

std::size_t InputFile::read(std::span<std::byte> bytes) {
    const auto wanted = static_cast<std::streamsize>(std::min(bytes.size(), remaining()));
    const auto count =
        static_cast<std::size_t>(buffer_->sgetn(reinterpret_cast<char*>(bytes.data()), wanted));
    position_ += count;
    return count;
}

std::string InputFile::peek(std::size_t count) {
    const std::uint64_t start = position_;
    std::string bytes(count, '\0');
    bytes.resize(read(std::as_writable_bytes(std::span{bytes})));
    seek(start);
    return bytes;
}

std::optional<std::string> InputFile::read_line() {
    if (remaining() == 0) return std::nullopt;
    std::string line;
    for (auto letter = get(); letter && letter != '\n'; letter = get()) {
        if (letter == '\r') {
            if (buffer_->sgetc() == '\n') get();
            break;
        }
        if (line.size() == longest_line) refuse(path_, "a line of its header is over 4 MiB long");
        line += *letter;
    }
    return line;
}

void InputFile::skip_lines(std::uint64_t count) {
    while (count > 0 && remaining() > 0) {
        if (get() == '\n') --count;
    }
}

void InputFile::seek(std::uint64_t position) {
    position_ = std::min(position, size_);
    buffer_->pubseekpos(static_cast<std::streamoff>(position_), std::ios::in);
}

}  // namespace demo::volume
