#include "readers/formats/formats.hpp"
#include "readers/formats/orientation.hpp"
#include "readers/io/data_files.hpp"
#include "readers/io/layout.hpp"
#include "readers/io/text.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>

namespace demo::volume {
namespace {

constexpr std::string_view data_key = "ElementDataFile";

bool is_local(const Fields& fields) { return lower_case(fields.text(data_key)) == "local"; }

/// Reads the header up to the voxels, or up to the list of data files.
void read_meta_header(Fields& fields) {
    while (const auto line = fields.read_line()) {
        const std::size_t separator = line->find_first_of("=:");
        if (separator == std::string::npos) continue;
        fields.add(line->substr(0, separator), line->substr(separator + 1));
        if (fields.has(data_key) && (is_local(fields) || is_file_list(fields.text(data_key)))) {
            return;
        }
    }
}

bool flag(const Fields& fields, std::string_view key, bool otherwise) {
    if (!fields.has(key)) return otherwise;
    const std::string value = lower_case(fields.text(key));
    if (value == "true" || value == "t" || value == "1") return true;
    if (value == "false" || value == "f" || value == "0") return false;
    fields.refuse_value(key, "True or False");
}

VoxelType meta_voxel_type(const Fields& fields) {
    static const std::map<std::string, VoxelType> types{
        {"met_uchar", VoxelType::uint8},   {"met_char", VoxelType::int8},
        {"met_ushort", VoxelType::uint16}, {"met_short", VoxelType::int16},
        {"met_uint", VoxelType::uint32},   {"met_int", VoxelType::int32},
        {"met_ulong", VoxelType::uint32},  {"met_long", VoxelType::int32},
        {"met_float", VoxelType::float32}, {"met_double", VoxelType::float64}};
    const std::string& name = fields.text("ElementType");
    const auto found = types.find(lower_case(name));
    if (found == types.end()) refuse_type(fields.file().path(), excerpt(name));
    return found->second;
}

/// Each letter of a code such as "RAI" names the side of the subject that its axis starts from.
glm::dmat3 anatomical_directions(const std::string& code) {
    constexpr std::string_view letters = "rlapis";
    if (code.size() != 3 || code.find_first_not_of(letters) != std::string::npos)
        return glm::dmat3{1.0};
    glm::dmat3 directions{0.0};
    for (int axis = 0; axis < 3; ++axis) {
        const auto side = static_cast<int>(letters.find(code[static_cast<std::size_t>(axis)]));
        directions[axis][side / 2] = side % 2 == 0 ? 1.0 : -1.0;
    }
    return directions;
}

glm::dmat3 meta_axes(const Fields& fields, std::size_t dimensions) {
    const std::size_t spatial = std::min<std::size_t>(dimensions, 3);
    glm::dmat3 axes{1.0};
    if (const auto key = fields.any_of({"TransformMatrix", "Rotation", "Orientation"});
        fields.has(key)) {
        const std::vector<double> matrix = fields.numbers(key, dimensions * dimensions);
        for (std::size_t index = 0; index < spatial * spatial; ++index) {
            const std::size_t axis = index / spatial;
            const std::size_t part = index % spatial;
            axes[static_cast<int>(axis)][static_cast<int>(part)] =
                matrix[(axis * dimensions) + part];
        }
    } else if (fields.has("AnatomicalOrientation")) {
        axes = anatomical_directions(lower_case(fields.text("AnatomicalOrientation")));
    }
    // Some writers leave the matrix at zero, and most round it.
    if (!spans_volume(axes)) axes = glm::dmat3{1.0};
    for (int axis = 0; axis < 3; ++axis) axes[axis] = glm::normalize(axes[axis]);

    if (const auto key = fields.any_of({"ElementSpacing", "ElementSize"}); fields.has(key)) {
        const std::vector<double> spacing = fields.numbers(key, dimensions);
        for (std::size_t axis = 0; axis < spatial; ++axis) {
            axes[static_cast<int>(axis)] *= spacing[axis];
        }
    }
    return from_lps * axes;
}

}  // namespace

Scan read_metaimage(const std::filesystem::path& path, const Progress& progress) {
    Fields fields{path};
    read_meta_header(fields);
    const auto dimensions = static_cast<std::size_t>(fields.integer("NDims", 1, 10));
    if (constexpr auto key = "ElementNumberOfChannels";
        fields.has(key) && fields.integer(key, 1) > 1) {
        refuse_colour(path, fields.text(key) + " channels");
    }
    const auto order = fields.any_of({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"});
    Layout layout{.header = path,
                  .sides = fields.integers("DimSize", dimensions),
                  .type = meta_voxel_type(fields),
                  .big_endian = flag(fields, order, false)};
    checked_size(path, layout.sides);
    if (flag(fields, "CompressedData", false)) {
        layout.encoding = Encoding::deflate;
    } else if (!flag(fields, "BinaryData", true)) {
        layout.encoding = Encoding::text;
    }
    // HeaderSize counts bytes from the start of the file, before decompression.
    const std::optional<std::uint64_t> header_size = fields.skip("HeaderSize");
    layout.start = header_size.value_or(0);
    if (!header_size) layout.offset.reset();
    if (is_local(fields)) {
        layout.files = {path};
        layout.start = std::max(layout.start, fields.file().position());
    } else {
        layout.files = find_data_files(fields, data_key);
    }
    const glm::dmat3 axes = meta_axes(fields, dimensions);
    Scan scan = read_voxels(layout, progress);
    orient(scan, axes);
    return scan;
}

}  // namespace demo::volume
