#include "readers/io/layout.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>

namespace demo::volume {
namespace {

constexpr std::int64_t max_side = std::int64_t{1} << 20U;
constexpr std::uint64_t max_voxels = std::uint64_t{1} << 34U;
constexpr std::uint64_t max_bytes = std::uint64_t{1} << 60U;
constexpr std::size_t chunk_bytes = std::size_t{1} << 20U;

/// The values of all channels and frames, as one sequence of bytes that is read from front to back.
class Values {
public:
    /// Throws if a file is too short for its share of the `total` bytes.
    Values(const Layout& layout, std::uint64_t total, const Progress& progress)
        : layout_{layout}, progress_{progress}, total_{total}, share_{total / layout.files.size()} {
        for (const Path& path : layout.files) require(path, could_hold_share(path));
    }

    void append(std::uint64_t offset, std::uint64_t count, std::vector<std::byte>& bytes) {
        for (const std::uint64_t last = offset + count; offset < last;
             offset = std::min(last, end_)) {
            while (end_ <= offset) advance(offset);
            const auto part = std::as_bytes(std::span{chunk_})
                                  .subspan(offset - begin_, std::min(last, end_) - offset);
            bytes.insert(bytes.end(), part.begin(), part.end());
        }
    }

    /// Checks the rest of the values, and returns whether more data followed them.
    bool finish() {
        while (end_ < total_) advance(total_);
        return surplus_;
    }

    /// Opens a data file at its first decoded byte. A separate file may have been packed after the
    /// header was written, but one of exactly the right length is raw whatever it starts with.
    static InputFile open(const Layout& layout, const Path& path, std::uint64_t share) {
        InputFile file{path, layout.codec == Codec::text || layout.codec == Codec::hex};
        const bool detect = layout.codec == Codec::raw && file.remaining() != share &&
                            layout.start + layout.lines == 0;
        file.seek(std::max(layout.start, file.position()));
        file.skip_lines(layout.lines);
        file.decode(detect ? file.detect_packing() : layout.codec, layout.type);
        return file;
    }

private:
    [[nodiscard]] bool could_hold_share(const Path& path) const {
        InputFile file = open(layout_, path, share_);
        const std::uint64_t needed = share_ + std::min(layout_.offset.value_or(0), max_bytes);
        const std::uint64_t length = file.remaining();
        switch (file.codec()) {
            case Codec::raw: return needed <= length;
            case Codec::hex: return needed <= length / 2;
            case Codec::text: return needed <= (length + 1) / 2 * stored_bytes(layout_.type);
            case Codec::bare_deflate:
            case Codec::deflate: return needed <= length * best_deflate_ratio;
            case Codec::bzip2: break;
        }
        // bzip2 can shrink data a millionfold, so a larger claim is checked by decompressing.
        return needed <= length * best_deflate_ratio || file.skip(needed) == needed;
    }

    /// Moves to the next chunk, and skips it if it ends before `wanted`.
    void advance(std::uint64_t wanted) {
        const Path& path = layout_.files[end_ / share_];
        if (end_ % share_ == 0) {
            file_ = open(layout_, path, share_);
            const std::uint64_t offset =
                layout_.offset
                    ? *layout_.offset
                    : std::max(open(layout_, path, share_).skip(max_bytes), share_) - share_;
            require(path, file_->skip(offset) == offset);
        }
        chunk_.resize(std::min(chunk_bytes, share_ - (end_ % share_)));
        begin_ = end_;
        end_ += chunk_.size();
        require(path, (end_ <= wanted ? file_->skip(chunk_.size()) : file_->read(chunk_)) ==
                          chunk_.size());
        if (end_ % share_ == 0 && file_->has_more_values(layout_.has_sections)) {
            if (layout_.exact || layout_.codec == Codec::text || layout_.codec == Codec::hex) {
                refuse(path, "it holds more than the " +
                                 std::to_string(share_ / stored_bytes(layout_.type)) +
                                 " values that its size calls for");
            }
            surplus_ = true;
        }
        progress_(static_cast<double>(end_) / static_cast<double>(total_));
    }

    void require(const Path& path, bool enough) const {
        if (enough) return;
        refuse(path, "truncated: the header promises " + std::to_string(share_) +
                         " bytes of voxels, and the file holds fewer");
    }

    const Layout& layout_;
    const Progress& progress_;
    std::uint64_t total_;
    std::uint64_t share_;
    std::optional<InputFile> file_;
    std::vector<char> chunk_;  ///< Holds the bytes from `begin_` to `end_`.
    std::uint64_t begin_ = 0;
    std::uint64_t end_ = 0;
    bool surplus_ = false;
};

/// Where the voxels to be shown lie among all values, in bytes.
struct Selection {
    std::uint64_t first = 0;
    std::uint64_t run = 0;                         ///< The length of a run of adjacent voxels.
    std::array<std::uint64_t, 3> counts{1, 1, 1};  ///< The number of runs along x, y and z.
    std::array<std::uint64_t, 3> strides{};
    std::uint64_t total = 0;
    std::uint64_t frames = 1;
};

Selection select(const Layout& layout, std::optional<int> channel) {
    Selection chosen{.run = stored_bytes(layout.type), .total = stored_bytes(layout.type)};
    std::size_t spatial = 0;
    for (const Axis& axis : layout.axes) {
        const auto size = static_cast<std::uint64_t>(axis.size);
        if (size > max_bytes / chosen.total)
            refuse(layout.header, "its header gives an impossible number of frames");
        if (axis.role == Role::space && spatial < 3) {
            (chosen.run == chosen.total ? chosen.run : chosen.counts.at(spatial)) *= size;
            chosen.strides.at(spatial++) = chosen.total;
        } else if (size > 1 &&
                   (axis.role == Role::colour || (axis.role == Role::component && channel))) {
            chosen.first += chosen.total * choose_channel(layout.header, axis.size, channel);
            channel.reset();
        } else {
            chosen.frames *= size;
        }
        chosen.total *= size;
    }
    choose_channel(layout.header, 1, channel);
    return chosen;
}

/// A header may list more files than its size calls for. Those are left out if the first file holds
/// a whole slice, since sharing the values among all of them would scramble the volume.
void drop_surplus_files(Layout& layout, std::uint64_t total, std::vector<std::string>& notices) {
    std::size_t needed = 1;
    for (std::size_t axis = layout.file_axes; axis < layout.axes.size(); ++axis) {
        needed *= static_cast<std::size_t>(layout.axes[axis].size);
    }
    const std::uint64_t length = (total / needed) + layout.offset.value_or(0);
    if (layout.files.size() <= needed ||
        Values::open(layout, layout.files.front(), length).skip(length) < length)
        return;
    notices.push_back("the size calls for only the first " + std::to_string(needed) + " of its " +
                      std::to_string(layout.files.size()) + " data files");
    layout.files.resize(needed);
}

}  // namespace

bool is_usable(const glm::dvec3& step) {
    return glm::length(step) > 1e-30 && glm::length(step) < 1e30;
}

bool spans_volume(const glm::dmat3& steps) {
    const double box = glm::length(steps[0]) * glm::length(steps[1]) * glm::length(steps[2]);
    return is_usable(steps[0]) && is_usable(steps[1]) && is_usable(steps[2]) &&
           std::abs(glm::determinant(steps)) > 1e-6 * box;
}

int3 checked_size(const Path& path, const std::vector<Axis>& axes) {
    std::vector<int> sides;
    for (const auto [size, role] : axes) {
        if (size < 1 || size > max_side) {
            refuse(path, "it claims a side of " + std::to_string(size) +
                             " voxels, outside the limits of 1 and " + std::to_string(max_side));
        }
        if (role == Role::space) sides.push_back(static_cast<int>(size));
    }
    sides.resize(3, 1);
    const int3 size{sides[0], sides[1], sides[2]};
    if (voxel_count(size) > max_voxels) {
        refuse(path, "it claims " + to_string(size) + " voxels, more than the limit of " +
                         std::to_string(max_voxels));
    }
    return size;
}

void check_side_limit(const Path& path, const Scan& scan, const LoadOptions& options) {
    const int3 size = scan.size;
    const int limit = options.side_limit ? options.side_limit(scan) : int{max_side};
    if (std::max({size.x, size.y, size.z}) <= limit) return;
    refuse(path, "a volume of " + to_string(size) + " voxels is beyond this GPU's limit of " +
                     std::to_string(limit) + " a side");
}

std::size_t choose_channel(const Path& path, std::int64_t count, std::optional<int> channel) {
    if (channel ? *channel >= 0 && *channel < count : count == 1)
        return static_cast<std::size_t>(channel.value_or(0));
    if (count == 1) refuse(path, "it has only one channel, so leave out --channel");
    refuse(path,
           "it is a colour or multi-channel volume; choose a channel with --channel, from 0 to " +
               std::to_string(count - 1));
}

void refuse_type(const Path& path, const std::string& type) {
    refuse(path,
           "its voxels are of type " + type + "; only integers, float32 and float64 can be shown");
}

Scan read_voxels(Layout layout, const LoadOptions& options, const Progress& progress) {
    Scan scan{.size = checked_size(layout.header, layout.axes),
              .type = layout.type,
              .slope = layout.slope,
              .intercept = layout.intercept,
              .axes = layout.steps,
              .anatomical = layout.anatomical,
              .files = layout.files};
    scan.files.push_back(layout.header);
    if (layout.files.empty()) layout.files = {layout.header};
    const Selection chosen = select(layout, options.channel);
    const std::size_t width = stored_bytes(layout.type);
    drop_surplus_files(layout, chosen.total, scan.notices);
    if (chosen.total / width % layout.files.size() != 0) {
        refuse(layout.header, "its " + std::to_string(chosen.total / width) +
                                  " values cannot be shared evenly among " +
                                  std::to_string(layout.files.size()) + " data files");
    }
    Values values{layout, chosen.total, progress};
    check_side_limit(layout.header, scan, options);

    scan.bytes.reserve(voxel_count(scan.size) * width);
    const auto& [counts, strides] = std::pair{chosen.counts, chosen.strides};
    for (std::uint64_t row = 0; row < counts[1] * counts[2]; ++row) {
        const std::uint64_t start =
            chosen.first + (row % counts[1] * strides[1]) + (row / counts[1] * strides[2]);
        for (std::uint64_t x = 0; x < counts[0]; ++x)
            values.append(start + (x * strides[0]), chosen.run, scan.bytes);
    }
    if (chosen.frames > 1)
        scan.notices.push_back("showing the first of " + std::to_string(chosen.frames) + " frames");
    if (values.finish())
        scan.notices.emplace_back("the data goes on after the last voxel; check its size and type");
    if (layout.codec != Codec::text &&
        layout.big_endian != (std::endian::native == std::endian::big)) {
        with_stored_type(layout.type, [bytes = std::span{scan.bytes}](auto zero) {
            for (std::size_t at = 0; at < bytes.size(); at += sizeof zero)
                std::ranges::reverse(bytes.subspan(at, sizeof zero));
        });
    }
    return scan;
}

}  // namespace demo::volume
