#include "readers/formats/formats.hpp"
#include "readers/io/layout.hpp"
#include "readers/io/text.hpp"
#include "readers/voxel_type.hpp"

#include <limits>

namespace demo::volume {
namespace {

/// Parses XxYxZ at the end of a word. A side that overflows an int becomes INT_MAX, which the size
/// limits then refuse.
std::optional<int3> size_in_word(std::string_view word) {
    const std::size_t start = word.find_last_not_of("0123456789x") + 1;
    const std::vector<std::string_view> parts = split(word.substr(start), "x");
    if (parts.size() != 3) return std::nullopt;
    const auto side = [&](std::size_t axis) {
        return to_number<int>(parts[axis]).value_or(std::numeric_limits<int>::max());
    };
    return int3{side(0), side(1), side(2)};
}

}  // namespace

RawLayout layout_in_name(const std::filesystem::path& path) {
    const std::string name = lower_case(path.filename().string());
    RawLayout found;
    for (const std::string_view word : split(name, "_-. ()[],")) {
        if (const auto size = size_in_word(word)) found.size = size;
        for (const auto& [type_word, type] : voxel_type_words) {
            if (word == type_word) found.type = type;
        }
    }
    return found;
}

Scan read_raw(const std::filesystem::path& path, const RawLayout& given, const Progress& progress) {
    InputFile file{path};
    const RawLayout named = layout_in_name(path);
    const std::optional<int3> size = given.size ? given.size : named.size;
    const std::optional<VoxelType> type = given.type ? given.type : named.type;
    if (!size || !type) {
        refuse(path, std::string{"it has no header, so give "} +
                         (size ? "--type T" : (type ? "--dims XxYxZ" : "--dims XxYxZ --type T")) +
                         ", or name it like skull_256x256x128_uint16.raw");
    }
    Layout layout{.header = path,
                  .sides = {size->x, size->y, size->z},
                  .type = *type,
                  .big_endian = given.big_endian,
                  .files = {path},
                  .exact = true};
    const std::uint64_t length =
        voxel_count(checked_size(path, layout.sides)) * stored_bytes(*type);
    layout.encoding = encoding_of_bare_data(file, layout);
    if (layout.encoding == Encoding::raw && file.remaining() != length) {
        refuse(path, "wrong length: " + to_string(*size) + " voxels of " + type_name(*type) +
                         " take " + std::to_string(length) + " bytes, and the file has " +
                         std::to_string(file.remaining()));
    }
    return read_voxels(layout, progress);
}

}  // namespace demo::volume
