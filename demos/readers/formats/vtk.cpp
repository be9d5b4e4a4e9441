#include "readers/formats/formats.hpp"
#include "readers/io/fields.hpp"

namespace demo::volume {
namespace {

VoxelType vtk_voxel_type(const Path& path, std::string_view name) {
    static const std::map<std::string_view, std::string> stems{{"char", "int8"},
                                                               {"signed_char", "int8"},
                                                               {"short", "int16"},
                                                               {"int", "int32"},
                                                               {"long", "int64"},
                                                               {"vtktypeint64", "int64"},
                                                               {"vtktypeuint64", "uint64"},
                                                               {"float", "float32"},
                                                               {"double", "float64"}};
    const bool is_unsigned = name.starts_with("unsigned_");
    const auto stem = stems.find(name.substr(is_unsigned ? 9 : 0));
    const auto type =
        stem == stems.end() ? std::nullopt : type_named((is_unsigned ? "u" : "") + stem->second);
    if (!type) refuse_type(path, excerpt(name));
    return *type;
}

std::string next_line(Fields& fields) {
    const std::string line = fields.read_filled_line();
    if (line.empty())
        refuse(fields.path(), "its header is truncated, or it has no point or cell data");
    return lower_case(line);
}

/// Returns the type and the number of components of the array that `line` introduces.
std::pair<VoxelType, int> read_array_header(Fields& fields, std::string line) {
    if (line.starts_with("field")) line = "field " + next_line(fields);
    std::vector<std::string_view> words = split(line);
    words.resize(5);
    std::string_view type = words[0] == "field" ? words[4] : words[2];
    std::string_view channels = words[3].empty() ? "1" : words[3];
    if (words[0] == "field" || words[0] == "color_scalars") channels = words[2];
    if (words[0] == "color_scalars") type = fields.has("ascii") ? "float" : "unsigned_char";
    if (words[0] == "vectors" || words[0] == "normals") channels = "3";
    if (words[0].starts_with("tensors")) channels = words[0] == "tensors" ? "9" : "6";
    if (words[0] == "scalars" && !next_line(fields).starts_with("lookup_table"))
        refuse(fields.path(), "its header is truncated, or lacks LOOKUP_TABLE after SCALARS");
    return {vtk_voxel_type(fields.path(), type), to_number<int>(channels).value_or(0)};
}

}  // namespace

Layout describe_vtk(const Path& path) {
    Fields fields{path};
    if (search(next_line(fields), "^#[ \t]*vtk").empty())
        refuse(path, "truncated or not a legacy VTK file");
    fields.read_line();  // The title, which may be empty.

    // The voxels are the first array after POINT_DATA or CELL_DATA. Older versions of VTK also
    // write the one of these that has no arrays.
    std::string section;
    std::string line = next_line(fields);
    const auto at_section = [&] {
        return line.starts_with("point_data") || line.starts_with("cell_data");
    };
    for (; section.empty() || at_section(); line = next_line(fields)) {
        const std::size_t gap = std::min(line.find_first_of(blanks), line.size());
        fields.add(line.substr(0, gap), line.substr(gap));
        if (at_section()) section = line.substr(0, gap);
        if (fields.has("dataset") && fields.text("dataset") != "structured_points")
            fields.refuse_value("dataset",
                                "STRUCTURED_POINTS, the only VTK data set that is a volume");
    }
    if (fields.has("ascii") == fields.has("binary"))
        refuse(path, "it must say either ASCII or BINARY");
    const auto [type, channels] = read_array_header(fields, line);
    Layout layout{.header = path,
                  .axes = {{channels, Role::colour}},
                  .type = type,
                  .big_endian = true,
                  .codec = fields.has("ascii") ? Codec::text : Codec::raw,
                  .steps = from_lps,
                  .start = fields.position(),
                  .has_sections = true};
    for (const std::int64_t points : fields.integers("dimensions", 3)) {
        layout.axes.push_back({section == "cell_data" && points > 1 ? points - 1 : points});
    }
    if (static_cast<std::size_t>(fields.integer(section, 1)) !=
        voxel_count(checked_size(path, layout.axes))) {
        fields.refuse_value(section, "the number that DIMENSIONS calls for");
    }
    if (const auto key = fields.any_of({"spacing", "aspect_ratio"}); fields.has(key)) {
        layout.scale_steps(fields.numbers(key, 3));
    }
    return layout;
}

}  // namespace demo::volume
