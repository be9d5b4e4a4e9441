#include "readers/io/decoder.hpp"

#include "readers/io/text.hpp"
#include "readers/voxel_type.hpp"

#include <bzlib.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <new>
#include <vector>

namespace demo::volume {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{1} << 16U;

class RawDecoder final : public Decoder {
public:
    explicit RawDecoder(InputFile& file) : file_{file} {}

    std::size_t read(std::span<std::byte> bytes) override { return file_.read(bytes); }

    std::uint64_t skip(std::uint64_t count) override {
        count = std::min(count, file_.remaining());
        file_.seek(file_.position() + count);
        return count;
    }

private:
    InputFile& file_;
};

enum class Step { more, end, damaged };

struct Deflate {
    using Stream = z_stream;
    static constexpr std::string_view name = "gzip or zlib";
    static constexpr std::string_view magic = "\x1F\x8B";
    static constexpr int either_header = 32;

    static bool open(Stream& stream) {
        return inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK;
    }
    static void close(Stream& stream) { inflateEnd(&stream); }
    static Step step(Stream& stream) {
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_STREAM_END) return Step::end;
        return status == Z_OK || status == Z_BUF_ERROR ? Step::more : Step::damaged;
    }
};

struct Bzip2 {
    using Stream = bz_stream;
    static constexpr std::string_view name = "bzip2";
    static constexpr std::string_view magic = "BZh";

    static bool open(Stream& stream) { return BZ2_bzDecompressInit(&stream, 0, 0) == BZ_OK; }
    static void close(Stream& stream) { BZ2_bzDecompressEnd(&stream); }
    static Step step(Stream& stream) {
        const int status = BZ2_bzDecompress(&stream);
        if (status == BZ_STREAM_END) return Step::end;
        return status == BZ_OK ? Step::more : Step::damaged;
    }
};

template <class Codec>
class Decompressor final : public Decoder {
public:
    explicit Decompressor(InputFile& file) : file_{file} { open(); }
    ~Decompressor() override { Codec::close(stream_); }

    std::size_t read(std::span<std::byte> bytes) override {
        stream_.next_out = reinterpret_cast<Pointer>(bytes.data());
        stream_.avail_out = static_cast<unsigned>(bytes.size());
        while (stream_.avail_out > 0 && !ended_) advance();
        return bytes.size() - stream_.avail_out;
    }

private:
    using Pointer = decltype(Codec::Stream::next_out);

    void open() {
        if (!Codec::open(stream_)) throw std::bad_alloc{};
    }

    void advance() {
        if (stream_.avail_in == 0) {
            stream_.next_in = reinterpret_cast<Pointer>(input_.data());
            stream_.avail_in = static_cast<unsigned>(file_.read(input_));
        }
        const bool starved = stream_.avail_in == 0;
        const Step step = Codec::step(stream_);
        if (step == Step::end) {
            start_next_stream();
        } else if (step == Step::damaged) {
            refuse(file_.path(), "the " + std::string{Codec::name} + " data is damaged");
        } else if (starved && stream_.avail_out > 0) {
            refuse(file_.path(), "truncated: the " + std::string{Codec::name} + " data ends early");
        }
    }

    /// Parallel compressors write several streams, one after the other.
    void start_next_stream() {
        file_.seek(file_.position() - stream_.avail_in);
        stream_.avail_in = 0;
        ended_ = file_.peek(Codec::magic.size()) != Codec::magic;
        if (ended_) return;
        Codec::close(stream_);
        open();
    }

    InputFile& file_;
    typename Codec::Stream stream_{};
    std::vector<std::byte> input_{buffer_bytes};
    bool ended_ = false;
};

bool separates_values(char letter) {
    return letter == ' ' || letter == ',' || letter == '\t' || letter == '\r' || letter == '\n';
}

std::optional<char> skip_separators(InputFile& file) {
    std::optional<char> letter = file.get();
    while (letter && separates_values(*letter)) letter = file.get();
    return letter;
}

class TextDecoder final : public Decoder {
public:
    TextDecoder(InputFile& file, VoxelType type) : file_{file}, type_{type} {}

    std::size_t read(std::span<std::byte> bytes) override {
        return with_stored_type(type_, [&]<class Stored>(Stored) {
            std::size_t count = 0;
            while (count + sizeof(Stored) <= bytes.size() && read_word()) {
                const auto value = parse_word<Stored>();
                std::memcpy(&bytes[count], &value, sizeof value);
                count += sizeof value;
            }
            return count;
        });
    }

private:
    bool read_word() {
        constexpr std::size_t longest = 400;  // Any double in fixed notation fits.
        word_.clear();
        for (auto letter = skip_separators(file_); letter && !separates_values(*letter);
             letter = file_.get()) {
            word_ += *letter;
            if (word_.size() > longest) refuse_word();
        }
        return !word_.empty();
    }

    /// Integers may be written as 3.0 or 3e0, as numerical tools do by default.
    template <class Stored>
    [[nodiscard]] Stored parse_word() const {
        using Range = std::numeric_limits<Stored>;
        const std::optional<double> value = to_number<double>(word_);
        if (!value) refuse_word();
        if (Range::is_integer &&
            (*value != std::trunc(*value) || *value < Range::lowest() || *value > Range::max())) {
            refuse_word();
        }
        return static_cast<Stored>(*value);
    }

    [[noreturn]] void refuse_word() const {
        refuse(file_.path(), excerpt(word_) + " in its data is no " + type_name(type_) + " value");
    }

    InputFile& file_;
    VoxelType type_;
    std::string word_;
};

class HexDecoder final : public Decoder {
public:
    explicit HexDecoder(InputFile& file) : file_{file} {}

    std::size_t read(std::span<std::byte> bytes) override {
        std::size_t count = 0;
        for (; count < bytes.size(); ++count) {
            const auto high = skip_separators(file_);
            const auto low = skip_separators(file_);
            if (!high || !low) break;
            bytes[count] = static_cast<std::byte>((16 * digit(*high)) + digit(*low));
        }
        return count;
    }

private:
    [[nodiscard]] unsigned digit(char letter) const {
        unsigned value = 0;
        if (std::from_chars(&letter, &letter + 1, value, 16).ec != std::errc{}) {
            refuse(file_.path(), excerpt({&letter, 1}) + " in its data is no hexadecimal digit");
        }
        return value;
    }

    InputFile& file_;
};

}  // namespace

std::uint64_t Decoder::skip(std::uint64_t count) {
    std::vector<std::byte> unwanted(std::min(count, buffer_bytes));
    std::uint64_t skipped = 0;
    while (skipped < count) {
        const std::size_t wanted = std::min(unwanted.size(), count - skipped);
        const std::size_t got = read(std::span{unwanted}.first(wanted));
        skipped += got;
        if (got < wanted) break;
    }
    return skipped;
}

std::unique_ptr<Decoder> make_decoder(InputFile& file, Encoding encoding, VoxelType type) {
    switch (encoding) {
        case Encoding::deflate: return std::make_unique<Decompressor<Deflate>>(file);
        case Encoding::bzip2: return std::make_unique<Decompressor<Bzip2>>(file);
        case Encoding::text: return std::make_unique<TextDecoder>(file, type);
        case Encoding::hex: return std::make_unique<HexDecoder>(file);
        case Encoding::raw: break;
    }
    return std::make_unique<RawDecoder>(file);
}

Encoding gzip_or_raw(InputFile& file) {
    return file.peek(3) == "\x1F\x8B\x08" ? Encoding::deflate : Encoding::raw;
}

}  // namespace demo::volume
