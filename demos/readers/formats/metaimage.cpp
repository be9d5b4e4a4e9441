#include "readers/formats/formats.hpp"
#include "readers/io/data_files.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace demo::volume {
namespace {

constexpr std::string_view data_key = "ElementDataFile";

bool is_local(const Fields& fields) { return lower_case(fields.text(data_key)) == "local"; }

/// Reads the header up to the voxels, or up to the list of data files.
void read_meta_header(Fields& fields) {
    const auto is_numeric = [](std::string_view text) { return !to_numbers(split(text)).empty(); };
    std::string key;
    std::string value;
    while (const auto line = fields.read_line()) {
        const std::size_t separator = line->find_first_of("=:");
        if (separator == std::string::npos) {
            // A list of numbers may go on over several lines.
            if (value.size() < 4096 && (trim(value).empty() || is_numeric(value)) &&
                is_numeric(*line))
                value += " " + *line;
            continue;
        }
        fields.add(key, value);
        key = line->substr(0, separator);
        value = line->substr(separator + 1);
        if (is_numeric(value) || trim(value).empty()) continue;
        fields.add(key, value);
        if (fields.has(data_key) && (is_local(fields) || is_file_list(fields.text(data_key))))
            return;
    }
    fields.add(key, value);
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
        {"met_uchar", VoxelType::uint8},       {"met_char", VoxelType::int8},
        {"met_ushort", VoxelType::uint16},     {"met_short", VoxelType::int16},
        {"met_uint", VoxelType::uint32},       {"met_int", VoxelType::int32},
        {"met_ulong", VoxelType::uint32},      {"met_long", VoxelType::int32},
        {"met_float", VoxelType::float32},     {"met_double", VoxelType::float64},
        {"met_ulong_long", VoxelType::uint64}, {"met_long_long", VoxelType::int64}};
    const std::string& name = fields.text("ElementType");
    const auto found = types.find(lower_case(name));
    if (found == types.end()) refuse_type(fields.path(), excerpt(name));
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

glm::dmat3 meta_directions(const Fields& fields, std::size_t dimensions) {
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
    return from_lps * axes;
}

}  // namespace

Layout describe_metaimage(const Path& path) {
    Fields fields{path};
    fields.ignores_extra_numbers = true;  // MetaIO, the format's own library, does so.
    read_meta_header(fields);
    const auto dimensions = static_cast<std::size_t>(fields.integer("NDims", 1, 10));
    const auto order = fields.any_of({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"});
    Layout layout{.header = path,
                  .type = meta_voxel_type(fields),
                  .big_endian = flag(fields, order, false),
                  .steps = meta_directions(fields, dimensions)};
    // ITK writes a matrix for any image, and "???" here if it knows no orientation.
    layout.anatomical = dimensions >= 3 && fields.has("AnatomicalOrientation") &&
                        fields.text("AnatomicalOrientation").find('?') == std::string::npos;
    layout.add_axes(fields.integers("DimSize", dimensions));
    if (const auto key = fields.any_of({"ElementSpacing", "ElementSize"}); fields.has(key)) {
        layout.scale_steps(fields.numbers(key, dimensions));
    }
    if (!flag(fields, "BinaryData", true)) layout.codec = Codec::text;
    if (flag(fields, "CompressedData", false)) layout.codec = Codec::deflate;
    // HeaderSize counts bytes from the start of the file, before decompression.
    const std::optional<std::uint64_t> header_size = fields.skip("HeaderSize");
    layout.start = std::max(header_size.value_or(0), is_local(fields) ? fields.position() : 0);
    if (!header_size) layout.offset.reset();
    // Raw data may have been gzipped since, together with those bytes.
    if (header_size && layout.codec == Codec::raw && !is_local(fields))
        layout.offset = std::exchange(layout.start, 0);
    if (!is_local(fields)) find_data_files(fields, data_key, layout);
    if (constexpr auto key = "ElementNumberOfChannels"; fields.has(key)) {
        layout.axes.insert(layout.axes.begin(), {fields.integer(key, 1), Role::colour});
        ++layout.file_axes;
    }
    return layout;
}

}  // namespace demo::volume
