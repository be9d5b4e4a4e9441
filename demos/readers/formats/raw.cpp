#include "readers/formats/formats.hpp"

#include <climits>

namespace demo::volume {

LoadOptions layout_in_name(const Path& path) {
    const std::string name = lower_case(path.filename().string());
    LoadOptions found;
    for (const std::string_view word : split(name, "_-. ()[],")) {
        const auto sides = split(word.substr(word.find_last_not_of("0123456789x") + 1), "x");
        // A side that overflows becomes INT_MAX, which the size limits then refuse.
        const auto side = [&](std::size_t axis) {
            return to_number<int>(sides[axis]).value_or(INT_MAX);
        };
        if (sides.size() == 3) found.size = int3{side(0), side(1), side(2)};
        if (type_named(word)) found.type = type_named(word);
    }
    return found;
}

Layout describe_raw(const Path& path, const LoadOptions& given) {
    InputFile file{path};
    const LoadOptions named = layout_in_name(path);
    const std::optional<int3> size = given.size ? given.size : named.size;
    const std::optional<VoxelType> type = given.type ? given.type : named.type;
    if (!size || !type) {
        refuse(path, std::string{"it has no header, so give "} +
                         (size ? "--type T" : (type ? "--dims XxYxZ" : "--dims XxYxZ --type T")) +
                         ", or name it like skull_256x256x128_uint16.raw");
    }
    Layout layout{.header = path,
                  .axes = {{size->x}, {size->y}, {size->z}},
                  .type = *type,
                  .big_endian = given.big_endian,
                  .exact = true};
    const std::uint64_t length = voxel_count(checked_size(path, layout.axes)) * stored_bytes(*type);
    if (file.remaining() != length && file.detect_packing() == Codec::raw) {
        refuse(path, "wrong length: " + to_string(*size) + " voxels of " + type_name(*type) +
                         " take " + std::to_string(length) + " bytes, and the file has " +
                         std::to_string(file.remaining()));
    }
    return layout;
}

}  // namespace demo::volume
