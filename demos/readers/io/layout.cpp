#include "readers/io/layout.hpp"

#include "readers/voxel_type.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace demo::volume {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{1} << 20U;
constexpr std::uint64_t everything = std::numeric_limits<std::uint64_t>::max();

/// Returns the size of all frames together, in bytes.
std::uint64_t claimed_bytes(const Layout& layout) {
    constexpr std::uint64_t most = std::uint64_t{1} << 60U;
    std::uint64_t bytes = stored_bytes(layout.type);
    std::vector<std::int64_t> factors = layout.sides;
    factors.push_back(layout.interleaved);
    for (const std::int64_t factor : factors) {
        if (factor < 1 || static_cast<std::uint64_t>(factor) > most / bytes) {
            refuse(layout.header, "its header gives an impossible number of frames");
        }
        bytes *= static_cast<std::uint64_t>(factor);
    }
    return bytes;
}

/// Reads one data file, which should hold `share` bytes after decoding.
class DataFile {
public:
    DataFile(const Layout& layout, const std::filesystem::path& path, std::uint64_t share)
        : layout_{layout},
          file_{path, is_text() ? InputFile::Content::text : InputFile::Content::binary},
          share_{share} {
        file_.seek(std::max(layout.start, file_.position()));
        file_.skip_lines(layout.lines);
    }

    /// Throws if the file is too short to hold its share.
    void check_capacity() {
        const std::uint64_t offset = layout_.offset.value_or(0);
        const auto fits = [&](std::uint64_t room) {
            return offset <= room && share_ <= room - offset;
        };
        const std::uint64_t length = file_.remaining();
        switch (layout_.encoding) {
            case Encoding::raw: return require(fits(length));
            case Encoding::hex: return require(fits(length / 2));
            case Encoding::text:
                return require(fits((length + 1) / 2 * stored_bytes(layout_.type)));
            case Encoding::deflate: return require(fits(length * best_deflate_ratio));
            // bzip2 can shrink data a millionfold, so a larger claim is checked by decompressing.
            case Encoding::bzip2:
                return require(fits(length * best_deflate_ratio) || fits(decoded_length()));
        }
    }

    /// Seeks to the first value.
    void begin() {
        std::uint64_t offset = layout_.offset.value_or(0);
        if (!layout_.offset) offset = std::max(decoded_length(), share_) - share_;
        decoder_ = make_decoder(file_, layout_.encoding, layout_.type);
        skip(offset);
    }

    void read(std::span<std::byte> bytes) { require(decoder_->read(bytes) == bytes.size()); }
    void skip(std::uint64_t count) { require(decoder_->skip(count) == count); }

    /// Whether data follows the last value. Reading past that value also makes a decompressor
    /// verify its checksum.
    bool has_surplus() {
        const std::uint64_t surplus = decoder_->skip(chunk_bytes);
        if (surplus > 0 && (layout_.exact || is_text())) {
            refuse(file_.path(), "it holds more than the " +
                                     std::to_string(share_ / stored_bytes(layout_.type)) +
                                     " values that its size calls for");
        }
        return surplus > std::string_view{"\r\n"}.size();
    }

private:
    [[nodiscard]] bool is_text() const {
        return layout_.encoding == Encoding::text || layout_.encoding == Encoding::hex;
    }

    std::uint64_t decoded_length() {
        const std::uint64_t start = file_.position();
        const auto length = make_decoder(file_, layout_.encoding, layout_.type)->skip(everything);
        file_.seek(start);
        return length;
    }

    void require(bool enough) const {
        if (enough) return;
        refuse(file_.path(), "truncated: the header promises " + std::to_string(share_) +
                                 " bytes of voxels, and the file holds fewer");
    }

    const Layout& layout_;
    InputFile file_;
    std::uint64_t share_;
    std::unique_ptr<Decoder> decoder_;
};

/// Extracts the first frame from the values of all frames, which arrive in file order.
class FirstFrame {
public:
    FirstFrame(const Layout& layout, std::size_t bytes)
        : type_{layout.type},
          stride_{stored_bytes(type_) * static_cast<std::size_t>(layout.interleaved)},
          wanted_{bytes},
          swapped_{layout.encoding != Encoding::text && stored_bytes(type_) > 1 &&
                   layout.big_endian != (std::endian::native == std::endian::big)} {
        bytes_.reserve(wanted_);
    }

    [[nodiscard]] bool complete() const { return bytes_.size() == wanted_; }

    void add(std::span<std::byte> chunk) {
        const std::size_t width = stored_bytes(type_);
        if (stride_ > width) chunk = chunk.first(gather(chunk, width));
        chunk = chunk.first(std::min(chunk.size(), wanted_ - bytes_.size()));
        if (swapped_) swap(chunk);
        bytes_.insert(bytes_.end(), chunk.begin(), chunk.end());
    }

    std::vector<std::byte> take() { return std::move(bytes_); }

private:
    /// Moves the first value of each voxel to the front of `chunk`, and returns their size in
    /// bytes.
    std::size_t gather(std::span<std::byte> chunk, std::size_t width) {
        std::size_t kept = 0;
        for (; next_ < chunk.size(); next_ += stride_, kept += width) {
            std::memmove(&chunk[kept], &chunk[next_], width);
        }
        next_ -= chunk.size();
        return kept;
    }

    void swap(std::span<std::byte> chunk) const {
        with_stored_type(type_, [chunk](auto zero) {
            for (std::size_t at = 0; at < chunk.size(); at += sizeof zero) {
                std::reverse(&chunk[at], &chunk[at] + sizeof zero);
            }
        });
    }

    VoxelType type_;
    std::size_t stride_;
    std::size_t wanted_;
    bool swapped_;
    std::size_t next_ = 0;
    std::vector<std::byte> bytes_;
};

}  // namespace

int3 checked_size(const std::filesystem::path& path, const std::vector<std::int64_t>& sides) {
    std::array<int, 3> first{1, 1, 1};
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
        if (sides[axis] < 1 || sides[axis] > max_side) {
            refuse(path, "it claims a side of " + std::to_string(sides[axis]) +
                             " voxels, outside the limits of 1 and " + std::to_string(max_side));
        }
        if (axis < first.size()) first.at(axis) = static_cast<int>(sides[axis]);
    }
    const int3 size{first[0], first[1], first[2]};
    if (voxel_count(size) > max_voxels) {
        refuse(path, "it claims " + to_string(size) + " voxels, more than the limit of " +
                         std::to_string(max_voxels));
    }
    return size;
}

Encoding encoding_of_bare_data(InputFile& file, const Layout& layout) {
    return file.remaining() == claimed_bytes(layout) ? Encoding::raw : gzip_or_raw(file);
}

void refuse_colour(const std::filesystem::path& path, const std::string& evidence) {
    refuse(path, "it is a colour or multi-channel volume (" + evidence +
                     "); only one value a voxel can be shown");
}

void refuse_type(const std::filesystem::path& path, const std::string& type) {
    refuse(path, "its voxels are of type " + type +
                     "; only integers up to 32 bits, float and double can be shown");
}

Scan read_voxels(const Layout& layout, const Progress& progress) {
    Scan scan{.size = checked_size(layout.header, layout.sides), .type = layout.type};
    const std::uint64_t width = stored_bytes(layout.type);
    const std::uint64_t total = claimed_bytes(layout);
    if (layout.files.empty() || total / width % layout.files.size() != 0) {
        refuse(layout.header, "its " + std::to_string(total / width) +
                                  " values cannot be shared evenly among " +
                                  std::to_string(layout.files.size()) + " data files");
    }
    const std::uint64_t share = total / layout.files.size();
    for (const auto& path : layout.files) DataFile{layout, path, share}.check_capacity();

    const std::size_t frame_bytes = voxel_count(scan.size) * width;
    FirstFrame frame{layout, frame_bytes};
    std::vector<std::byte> buffer(std::min(chunk_bytes, share));
    std::uint64_t done = 0;
    bool surplus = false;
    for (const auto& path : layout.files) {
        DataFile part{layout, path, share};
        part.begin();
        for (const std::uint64_t end = done + share; done < end;) {
            const auto chunk = std::span{buffer}.first(std::min(buffer.size(), end - done));
            if (frame.complete()) {
                part.skip(chunk.size());
            } else {
                part.read(chunk);
                frame.add(chunk);
            }
            done += chunk.size();
            if (progress) progress(static_cast<double>(done) / static_cast<double>(total));
        }
        surplus = part.has_surplus() || surplus;
    }
    scan.bytes = frame.take();
    scan.files = layout.files;
    if (layout.header != layout.files.front()) scan.files.push_back(layout.header);
    if (total > frame_bytes) {
        scan.notices.push_back("showing the first of " + std::to_string(total / frame_bytes) +
                               " frames");
    }
    if (surplus) {
        scan.notices.emplace_back("the data goes on after the last voxel; check its size and type");
    }
    return scan;
}

}  // namespace demo::volume
