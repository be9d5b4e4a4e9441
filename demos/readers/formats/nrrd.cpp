#include "readers/formats/formats.hpp"
#include "readers/io/data_files.hpp"

#include <teem/nrrd.h>

#include <algorithm>
#include <cmath>

// Teem supplies the format's vocabulary. It is never given the file, because it is strict about
// spaces and unknown fields, formats messages and file names into fixed buffers, and allocates
// every frame that the header claims before reading any.

namespace demo::volume {
namespace {

constexpr std::string_view file_key = "data file";

/// Reads the header up to the voxels, or up to the list of data files.
void read_nrrd_header(Fields& fields) {
    const Path& path = fields.path();
    if (!lower_case(fields.read_filled_line()).starts_with("nrrd"))
        refuse(path, "truncated or not an NRRD file: it does not start with NRRD000x");
    const bool detached = format_extension(path) == ".nhdr";
    bool ended = false;  // A blank line ends a header, but editors also put them between fields.
    while (const auto line = fields.read_line()) {
        if (line->empty() && fields.has("encoding") && fields.has("sizes")) {
            if (!detached) return;
            ended = fields.has(file_key);
        }
        if (line->empty() || line->starts_with('#')) continue;
        const std::size_t colon = line->find(':');
        if (ended && (colon == std::string::npos || fields.has(line->substr(0, colon)))) return;
        if (colon == std::string::npos) {
            refuse(path, "its header is truncated or damaged: " + excerpt(*line) + " has no colon");
        }
        if (line->compare(colon, 2, ":=") == 0) continue;  // A custom key/value pair.
        fields.add(line->substr(0, colon), line->substr(colon + 1));
        if (fields.has(file_key) && is_file_list(fields.text(file_key))) return;
    }
    if (!fields.has(file_key)) refuse(path, "truncated: it has neither data nor a 'data file'");
}

/// Looks up the field's value, which may be several words, in one of Teem's vocabularies.
int look_up(const Fields& fields, std::string_view key, const airEnum* vocabulary) {
    std::string name;
    for (const std::string_view word : split(fields.text(key)))
        (name += name.empty() ? "" : " ") += word;
    const int value = airEnumVal(vocabulary, name.c_str());
    if (value == airEnumUnknown(vocabulary)) fields.refuse_value(key, "one that NRRD defines");
    return value;
}

/// Looks up one word for each axis. The result is 0 where the header does not say.
std::vector<int> look_up_each(const Fields& fields, std::string_view key, const airEnum* vocabulary,
                              std::size_t count) {
    std::vector<int> values(count);
    if (!fields.has(key)) return values;
    const std::vector<std::string_view> words = split(fields.text(key));
    if (words.size() != count) fields.refuse_value(key, "one word for each axis");
    std::ranges::transform(words, values.begin(), [&](std::string_view word) {
        return airEnumVal(vocabulary, std::string{word}.c_str());
    });
    return values;
}

/// Returns each axis's step in the space of `Scan::axes`, or NaN where the header says "none".
std::vector<glm::dvec3> space_directions(const Fields& fields, std::size_t count) {
    const int space = fields.has("space") || !fields.has("space dimension")
                          ? look_up(fields, "space", nrrdSpace)
                          : 0;
    const std::int64_t size =
        space != 0 ? nrrdSpaceDimension(space) : fields.integer("space dimension", 1);
    const std::string name = airEnumStr(nrrdSpace, space);
    const bool posterior = name.starts_with("left-posterior") || name.starts_with("scanner");
    const glm::dvec3 signs{posterior || name.find("left") != std::string::npos ? -1 : 1,
                           posterior ? -1 : 1, 1};

    std::string text = lower_case(fields.text("space directions"));
    for (std::size_t at = 0; (at = text.find("none", at)) != std::string::npos;)
        text.replace(at, 4, "nan)");
    std::vector<glm::dvec3> steps;
    for (const std::string_view vector : split(text, ")")) {
        std::vector<double> parts = to_numbers(split(trim(vector, " \t("), ","));
        if (std::ssize(parts) != size && (parts.size() != 1 || !std::isnan(parts[0]))) break;
        parts.resize(3);
        steps.push_back(signs * glm::dvec3{parts[0], parts[1], parts[2]});
    }
    if (steps.size() != count)
        fields.refuse_value("space directions", "'none' or a vector of " + std::to_string(size) +
                                                    " numbers for each axis");
    return steps;
}

/// Returns "spacings", or else the spacings from each axis's minimum and maximum, or else NaN.
std::vector<double> nrrd_spacings(const Fields& fields, const std::vector<Axis>& axes) {
    if (fields.has("spacings")) return fields.numbers("spacings", axes.size());
    if (!fields.has("axis mins") || !fields.has("axis maxs"))
        return std::vector<double>(axes.size(), NAN);
    const std::vector<double> mins = fields.numbers("axis mins", axes.size());
    std::vector<double> spacings = fields.numbers("axis maxs", axes.size());
    const auto centers =
        look_up_each(fields, fields.any_of({"centers", "centerings"}), nrrdCenter, axes.size());
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const std::int64_t gaps = axes[axis].size - (centers[axis] == nrrdCenterNode ? 1 : 0);
        spacings[axis] = gaps > 0 ? (spacings[axis] - mins[axis]) / static_cast<double>(gaps) : NAN;
    }
    return spacings;
}

/// Returns the role of an axis that is not one of space.
Role role_of_kind(int kind, bool could_be_colour) {
    if (kind == nrrdKindTime) return Role::frame;
    return could_be_colour || nrrdKindSize(kind) > 1 ? Role::colour : Role::component;
}

/// Decides what each axis counts, wherever it lies, and sets the steps of the axes of space.
void interpret_axes(const Fields& fields, Layout& layout) {
    const std::size_t count = layout.axes.size();
    const std::vector<int> kinds = look_up_each(fields, "kinds", nrrdKind, count);
    const std::vector<double> spacings = nrrd_spacings(fields, layout.axes);
    const auto directions = fields.has("space directions") ? space_directions(fields, count)
                                                           : std::vector(count, glm::dvec3{NAN});
    if (fields.has("space directions") && fields.has("space")) {
        const std::string space = airEnumStr(nrrdSpace, look_up(fields, "space", nrrdSpace));
        layout.anatomical = space.find("superior") != std::string::npos;
    }
    const auto has_step = [&](std::size_t axis) {
        return !std::isnan(directions[axis].x) || !std::isnan(spacings[axis]);
    };
    int spatial = 0;
    for (std::size_t index = 0; index < count; ++index) {
        Axis& axis = layout.axes[index];
        const int kind = kinds[index];
        const bool last = index + 1 == count;
        if (kind == nrrdKindList || kind == nrrdKindTime) {
            // A sequence of flat pictures is shown as a stack.
            if (!last || spatial == 3) axis.role = role_of_kind(kind, false);
        } else if (kind != nrrdKindUnknown
                       ? nrrdKindIsDomain(kind) == 0 && count > 1
                       : count > 3 && !last && !has_step(index) && has_step(index + 1)) {
            axis.role = role_of_kind(kind, axis.size <= 4 && spatial < 3);
        }
        if (axis.role != Role::space || spatial == 3) continue;
        glm::dvec3& step = layout.steps[spatial++];
        if (has_step(index))
            step = std::isnan(directions[index].x) ? step * spacings[index] : directions[index];
    }
}

}  // namespace

Layout describe_nrrd(const Path& path) {
    // These follow the order of Teem's nrrdType and nrrdEncodingType, which count from 1.
    constexpr std::array types{VoxelType::int8,   VoxelType::uint8,  VoxelType::int16,
                               VoxelType::uint16, VoxelType::int32,  VoxelType::uint32,
                               VoxelType::int64,  VoxelType::uint64, VoxelType::float32,
                               VoxelType::float64};
    constexpr std::array codecs{Codec::raw, Codec::text, Codec::hex, Codec::deflate, Codec::bzip2};
    static_assert(types.size() == nrrdTypeDouble && codecs.size() == nrrdEncodingTypeBzip2);

    Fields fields{path};
    read_nrrd_header(fields);
    const auto type = static_cast<std::size_t>(look_up(fields, "type", nrrdType) - 1);
    const auto codec = static_cast<std::size_t>(look_up(fields, "encoding", nrrdEncodingType) - 1);
    if (type >= types.size()) refuse_type(path, excerpt(fields.text("type")));
    if (codec >= codecs.size()) fields.refuse_value("encoding", "raw, gzip, bzip2, ascii or hex");
    Layout layout{.header = path,
                  .type = types.at(type),
                  .codec = codecs.at(codec),
                  .offset = fields.skip("byte skip")};
    layout.big_endian = stored_bytes(layout.type) > 1 && layout.codec != Codec::text &&
                        look_up(fields, "endian", airEndian) == airEndianBig;
    layout.add_axes(fields.integers(
        "sizes", static_cast<std::size_t>(fields.integer("dimension", 1, NRRD_DIM_MAX))));
    interpret_axes(fields, layout);
    if (fields.has("line skip"))
        layout.lines = static_cast<std::uint64_t>(fields.integer("line skip", 0));
    if (fields.has(file_key)) {
        find_data_files(fields, file_key, layout);
    } else {
        layout.start = fields.position();
    }
    return layout;
}

}  // namespace demo::volume
