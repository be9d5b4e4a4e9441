#include "readers/io/input_file.hpp"

#include "common/errors.hpp"
#include "common/text.hpp"

#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

namespace demo::volume {
namespace {

namespace streams = boost::iostreams;

constexpr std::size_t largest_utf16_file = std::size_t{8} << 20U;
constexpr std::size_t buffer_bytes = std::size_t{1} << 16U;

bool separates_values(int letter) {
    return letter == ' ' || letter == ',' || letter == '\t' || letter == '\r' || letter == '\n';
}

int skip_separators(std::streambuf& buffer) {
    int letter = buffer.sbumpc();
    while (separates_values(letter)) letter = buffer.sbumpc();
    return letter;
}

/// Integers may be written as 3.0 or 3e0, as numerical tools do by default.
template <class Stored>
std::optional<Stored> parse_value(const std::string& word) {
    using Range = std::numeric_limits<Stored>;
    if (const auto exact = to_number<Stored>(word)) return exact;
    const std::optional<double> value = to_number<double>(word);
    if (!value || (Range::is_integer &&
                   (*value != std::trunc(*value) || *value < static_cast<double>(Range::lowest()) ||
                    *value >= std::ldexp(1.0, Range::digits)))) {
        return std::nullopt;
    }
    return static_cast<Stored>(*value);
}

}  // namespace

void refuse(const Path& path, const std::string& cause) {
    std::string message = path.string() + ": " + cause;
    std::ranges::replace_if(message, [](unsigned char letter) { return letter < ' '; }, '?');
    throw BadInput{message};
}

Path unpacked_name(Path path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".gz" || extension == ".bz2" ? path.replace_extension() : path;
}

std::string format_extension(const Path& path) {
    return lower_case(unpacked_name(path).extension().string());
}

bool is_dicom(const Path& path) {
    const std::string start = InputFile{path}.read(132);
    // With no preamble, the first element belongs to group 8. That is too weak a sign to override
    // a file name's extension.
    return start.size() == 132 &&
           (start.ends_with("DICM") ||
            (start.starts_with({"\x08\0", 2}) && start[3] == 0 && path.extension().empty()));
}

InputFile::InputFile(Path path, bool is_text) : path_{std::move(path)} {
    std::error_code error;
    const auto status = std::filesystem::status(path_, error);
    if (error) refuse(path_, error.message());
    if (!std::filesystem::is_regular_file(status)) refuse(path_, "it is not a regular file");
    auto file = std::make_unique<std::filebuf>();
    if (file->open(path_, std::ios::in | std::ios::binary) == nullptr) {
        refuse(path_, std::generic_category().message(errno));
    }
    buffer_ = std::move(file);
    size_ = std::filesystem::file_size(path_);
    const Encoding encoding = is_text ? encoding_of(peek(5)) : Encoding{};
    if (encoding.is_utf8()) {
        seek(encoding.mark_size);
        return;
    }
    const auto text = size_ > largest_utf16_file ? std::nullopt : decode_text(read(size_));
    if (!text)
        refuse(path_,
               "it is marked as " + encoding.name + " and cannot be read so; save it as UTF-8");
    buffer_ = std::make_unique<std::stringbuf>(*text, std::ios::in);
    size_ = text->size();
}

InputFile InputFile::unpacked(const Path& path) {
    InputFile file{path};
    file.decode(file.detect_packing());
    return file;
}

Codec InputFile::detect_packing() {
    const std::string start = peek(10);
    if (start.starts_with("BZh") && start.ends_with("1AY&SY")) return Codec::bzip2;
    return start.starts_with("\x1F\x8B\x08") ? Codec::deflate : Codec::raw;
}

void InputFile::decode(Codec codec, VoxelType type) {
    codec_ = codec;
    type_ = type;
    const auto use = [this](auto filter) {
        decompress_ = [filter, source = buffer_.get()](char* to, std::streamsize count) mutable {
            return filter.read(*source, to, count);
        };
    };
    if (codec == Codec::bzip2) {
        use(streams::bzip2_decompressor{false, buffer_bytes});
    } else if (codec == Codec::deflate && detect_packing() == Codec::deflate) {
        use(streams::gzip_decompressor{streams::gzip::default_window_bits, buffer_bytes});
    } else if (codec == Codec::deflate || codec == Codec::bare_deflate) {
        streams::zlib_params format;
        format.noheader = codec == Codec::bare_deflate;
        use(streams::zlib_decompressor{format, buffer_bytes});
    }
}

std::size_t InputFile::unpack(std::span<char> bytes, bool may_end_in_padding) {
    std::size_t done = 0;
    try {
        for (std::streamsize got = 1; got > 0 && done < bytes.size();) {
            got = decompress_(&bytes[done], static_cast<std::streamsize>(bytes.size() - done));
            if (got > 0) done += static_cast<std::size_t>(got);
        }
        return done;
    } catch (const streams::gzip_error& error) {
        if (may_end_in_padding && error.error() == streams::gzip::bad_header) return done;
    } catch (const streams::bzip2_error& error) {
        if (may_end_in_padding && error.error() == streams::bzip2::data_error_magic) return done;
    } catch (const streams::zlib_error&) {  // NOLINT(bugprone-empty-catch): refused below
    }
    refuse(path_, "the compressed data is truncated or damaged");
}

std::string InputFile::read_word() {
    constexpr std::size_t longest = 400;  // Any double in fixed notation fits.
    std::string word;
    for (int letter = skip_separators(*buffer_); letter != EOF && !separates_values(letter);
         letter = buffer_->sbumpc()) {
        word += static_cast<char>(letter);
        if (word.size() > longest) refuse(path_, excerpt(word) + " in its data is too long");
    }
    return word;
}

template <class Stored>
std::size_t InputFile::read_text(std::span<char> bytes) {
    std::size_t done = 0;
    for (std::string word; done + sizeof(Stored) <= bytes.size() && !(word = read_word()).empty();
         done += sizeof(Stored)) {
        const std::optional<Stored> value = parse_value<Stored>(word);
        if (!value)
            refuse(path_, excerpt(word) + " in its data is no " + type_name(type_) + " value");
        std::memcpy(&bytes[done], &*value, sizeof(Stored));
    }
    return done;
}

std::size_t InputFile::read_hex(std::span<char> bytes) {
    for (std::size_t done = 0; done < bytes.size(); ++done) {
        const int high = skip_separators(*buffer_);
        const int low = skip_separators(*buffer_);
        if (low == EOF) return done;
        const std::array digits{static_cast<char>(high), static_cast<char>(low)};
        if (std::from_chars(digits.begin(), digits.end(),
                            reinterpret_cast<std::uint8_t&>(bytes[done]), 16)
                .ptr != digits.end()) {
            refuse(path_, excerpt({digits.data(), 2}) + " in its data is not hexadecimal");
        }
    }
    return bytes.size();
}

std::size_t InputFile::read(std::span<char> bytes) {
    if (codec_ == Codec::raw)
        return static_cast<std::size_t>(buffer_->sgetn(bytes.data(), std::ssize(bytes)));
    if (codec_ == Codec::hex) return read_hex(bytes);
    if (codec_ != Codec::text) return unpack(bytes, false);
    return with_stored_type(type_, [&]<class Stored>(Stored) { return read_text<Stored>(bytes); });
}

std::string InputFile::read(std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(read(std::span{bytes}));
    return bytes;
}

std::uint64_t InputFile::skip(std::uint64_t count) {
    if (codec_ == Codec::raw) {
        count = std::min(count, remaining());
        seek(position() + count);
        return count;
    }
    std::uint64_t done = 0;
    for (std::size_t got = 1; got > 0 && done < count; done += got) {
        got = read(std::min(buffer_bytes, count - done)).size();
    }
    return done;
}

bool InputFile::has_more_values(bool has_sections) {
    if (codec_ == Codec::text || codec_ == Codec::hex) {
        const std::string word = read_word();
        return has_sections ? to_number<double>(word).has_value() : !word.empty();
    }
    std::string rest(buffer_bytes, '\0');
    rest.resize(codec_ == Codec::raw ? read(std::span{rest}) : unpack(rest, true));
    // A section starts with a keyword, or with an array's name and two sizes.
    constexpr auto section = "^[[:space:]]*([A-Za-z_]{5}|[!-~]+ [0-9]+ [0-9]+ )";
    if (has_sections && !search(rest, section).empty()) return false;
    return rest.size() > 2 || !trim(rest, "\r\n").empty();
}

std::string InputFile::peek(std::size_t count) {
    const std::uint64_t start = position();
    std::string bytes(count, '\0');
    bytes.resize(static_cast<std::size_t>(buffer_->sgetn(bytes.data(), std::ssize(bytes))));
    seek(start);
    return bytes;
}

void InputFile::skip_lines(std::uint64_t count) {
    for (int letter = 0; count > 0 && (letter = buffer_->sbumpc()) != EOF;)
        count -= letter == '\n' ? 1 : 0;
}

void InputFile::seek(std::uint64_t position) {
    buffer_->pubseekpos(static_cast<std::streamoff>(std::min(position, size_)), std::ios::in);
}

std::uint64_t InputFile::position() const {
    return static_cast<std::uint64_t>(buffer_->pubseekoff(0, std::ios::cur, std::ios::in));
}

}  // namespace demo::volume
