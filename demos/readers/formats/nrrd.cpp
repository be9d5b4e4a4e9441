#include "readers/formats/formats.hpp"
#include "readers/formats/orientation.hpp"
#include "readers/io/data_files.hpp"
#include "readers/io/layout.hpp"
#include "readers/io/text.hpp"

#include <teem/nrrd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>

// Teem parses a normalised copy of the fields that describe the array. It is never given the file,
// because it is strict about spaces and unknown fields, formats messages and file names into fixed
// buffers, and allocates every frame that the header claims before reading any.

namespace demo::volume {
namespace {

constexpr std::string_view file_key = "data file";

/// Reads the header up to the voxels, or up to the list of data files.
void read_nrrd_header(Fields& fields) {
    const std::filesystem::path& path = fields.file().path();
    std::optional<std::string> line = fields.read_line();
    while (line && line->empty()) line = fields.read_line();
    if (!line || !lower_case(*line).starts_with("nrrd")) {
        refuse(path, "truncated or not an NRRD file: it does not start with NRRD000x");
    }
    const bool detached = format_extension(path) == ".nhdr";
    while ((line = fields.read_line())) {
        if (line->empty() && !detached && fields.has("encoding") && fields.has("sizes")) return;
        if (line->empty() || line->starts_with('#')) continue;
        const std::size_t colon = line->find(':');
        if (colon == std::string::npos) {
            refuse(path, "its header is truncated or damaged: " + excerpt(*line) + " has no colon");
        }
        if (line->compare(colon, 2, ":=") == 0) continue;  // A custom key/value pair.
        fields.add(line->substr(0, colon), line->substr(colon + 1));
        if (fields.has(file_key) && is_file_list(fields.text(file_key))) return;
    }
    if (!fields.has(file_key)) refuse(path, "truncated: it has neither data nor a 'data file'");
}

/// Normalises a value to single spaces between words and vectors, and no spaces inside a vector.
std::string tidy_value(const Fields& fields, std::string_view key) {
    constexpr std::size_t longest = 600;
    std::string tidy;
    bool in_vector = false;
    for (const char letter : lower_case(fields.text(key))) {
        const bool blank = letter == ' ' || letter == '\t';
        if (!blank && (letter < ' ' || letter > '~' || letter == '%')) {
            fields.refuse_value(key, "plain words and numbers");
        }
        if (letter == '(' || letter == ')') in_vector = letter == '(';
        if (letter == '(' || (blank && !in_vector)) tidy += ' ';
        if (!blank) tidy += letter;
        if (letter == ')') tidy += ' ';
    }
    std::string joined;
    for (const std::string_view word : split(tidy)) (joined += ' ') += word;
    if (joined.size() > longest) fields.refuse_value(key, "shorter");
    return joined;
}

std::string header_for_teem(const Fields& fields, const std::vector<std::int64_t>& sides) {
    std::string header = "NRRD0005\ndimension: " + std::to_string(sides.size()) + "\nsizes:";
    for (const std::int64_t side : sides) (header += ' ') += std::to_string(side);
    const auto copy = [&](std::string_view key) {
        header += "\n" + std::string{key} + ":" + tidy_value(fields, key);
    };
    copy("type");
    copy("encoding");
    for (const std::string_view key : {"endian", "kinds"}) {
        if (fields.has(key)) copy(key);
    }
    if (fields.has("space directions")) {
        copy(fields.any_of({"space", "space dimension"}));
        copy("space directions");
    } else if (fields.has("axis mins") && fields.has("axis maxs")) {
        const std::string_view centers = fields.any_of({"centers", "centerings"});
        if (fields.has(centers)) copy(centers);
    }
    return header + "\n";
}

/// Returns Teem's innermost error message, prefixed with the field's name if an outer message gives
/// it.
std::string teem_error() {
    const std::unique_ptr<char, decltype(&std::free)> errors{biffGetDone(NRRD), std::free};
    const std::vector<std::string_view> lines = split(errors ? errors.get() : "", "\n");
    if (lines.empty()) return "it cannot be read";
    std::string cause{trim(lines.back().substr(lines.back().find(':') + 1))};
    constexpr std::string_view before = "trouble parsing ";
    for (const std::string_view line : lines) {
        const std::size_t start = line.find(before);
        const std::size_t end = line.find(" info ", start);
        if (end == std::string_view::npos) continue;
        const std::string_view field =
            line.substr(0, end).substr(std::min(end, start + before.size()));
        return std::string{field} + ": " + cause;
    }
    return cause;
}

struct Parsed {
    std::unique_ptr<Nrrd, decltype(&nrrdNuke)> array{nrrdNew(), nrrdNuke};
    std::unique_ptr<NrrdIoState, decltype(&nrrdIoStateNix)> io{nrrdIoStateNew(), nrrdIoStateNix};
};

Parsed parse_with_teem(const std::filesystem::path& path, const std::string& header) {
    static std::mutex error_list;  // Teem has one global list of errors.
    const std::scoped_lock lock{error_list};
    Parsed parsed;
    if (!parsed.array || !parsed.io) throw std::bad_alloc{};
    parsed.io->skipData = AIR_TRUE;
    if (nrrdStringRead(parsed.array.get(), header.c_str(), parsed.io.get()) != 0) {
        refuse(path, "its NRRD header is wrong: " + teem_error());
    }
    return parsed;
}

VoxelType nrrd_voxel_type(const std::filesystem::path& path, int type) {
    switch (type) {
        case nrrdTypeUChar: return VoxelType::uint8;
        case nrrdTypeChar: return VoxelType::int8;
        case nrrdTypeUShort: return VoxelType::uint16;
        case nrrdTypeShort: return VoxelType::int16;
        case nrrdTypeUInt: return VoxelType::uint32;
        case nrrdTypeInt: return VoxelType::int32;
        case nrrdTypeFloat: return VoxelType::float32;
        case nrrdTypeDouble: return VoxelType::float64;
        default: refuse_type(path, airEnumStr(nrrdType, type));
    }
}

Encoding nrrd_encoding(const Fields& fields, const NrrdEncoding* encoding) {
    if (encoding == nrrdEncodingRaw) return Encoding::raw;
    if (encoding == nrrdEncodingGzip) return Encoding::deflate;
    if (encoding == nrrdEncodingBzip2) return Encoding::bzip2;
    if (encoding == nrrdEncodingAscii) return Encoding::text;
    if (encoding == nrrdEncodingHex) return Encoding::hex;
    fields.refuse_value("encoding", "raw, gzip, bzip2, ascii or hex");
}

/// Sets the spacings from "spacings", or else from each axis's minimum and maximum. They are parsed
/// here because Teem would read "1,5" as 1.
void set_spacings(const Fields& fields, Nrrd& array) {
    const auto set = [&](std::string_view key, int info) {
        nrrdAxisInfoSet_nva(&array, info, fields.numbers(key, array.dim).data());
    };
    if (fields.has("spacings")) {
        set("spacings", nrrdAxisInfoSpacing);
    } else if (fields.has("axis mins") && fields.has("axis maxs")) {
        set("axis mins", nrrdAxisInfoMin);
        set("axis maxs", nrrdAxisInfoMax);
        for (unsigned axis = 0; axis < array.dim; ++axis) {
            array.axis[axis].spacing =
                nrrdAxisInfoPos(&array, axis, 1.0) - nrrdAxisInfoPos(&array, axis, 0.0);
        }
    }
}

/// Returns the transform from an NRRD space to the space of `Scan::axes`.
glm::dmat3 from_space(int space) {
    switch (space) {
        case nrrdSpaceLeftPosteriorSuperior:
        case nrrdSpaceLeftPosteriorSuperiorTime:
        case nrrdSpaceScannerXYZ:
        case nrrdSpaceScannerXYZTime: return from_lps;
        case nrrdSpaceLeftAnteriorSuperior:
        case nrrdSpaceLeftAnteriorSuperiorTime:
        case nrrdSpace3DLeftHanded:
        case nrrdSpace3DLeftHandedTime: return {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        default: return glm::dmat3{1.0};
    }
}

/// Returns the voxel steps of the three axes that start at `first`. NRRD uses NaN for "not given".
glm::dmat3 nrrd_axes(const Nrrd& array, unsigned first) {
    glm::dmat3 axes{1.0};
    for (unsigned index = first; index < std::min(array.dim, first + 3); ++index) {
        const NrrdAxisInfo& axis = array.axis[index];
        glm::dvec3& step = axes[static_cast<int>(index - first)];
        if (!std::isnan(axis.spaceDirection[0])) {
            const auto part = [&](unsigned at) {
                return at < array.spaceDim ? axis.spaceDirection[at] : 0.0;
            };
            step = from_space(array.space) * glm::dvec3{part(0), part(1), part(2)};
        } else if (!std::isnan(axis.spacing)) {
            step *= axis.spacing;
        }
    }
    return axes;
}

bool counts_frames(const NrrdAxisInfo& axis) {
    return axis.kind == nrrdKindList || axis.kind == nrrdKindTime;
}

bool has_step(const NrrdAxisInfo& axis) {
    return !std::isnan(axis.spaceDirection[0]) || !std::isnan(axis.spacing);
}

/// Returns 1 if the fastest axis indexes the values within a voxel, and 0 if it is spatial.
unsigned first_spatial_axis(const Nrrd& array) {
    const NrrdAxisInfo& axis = array.axis[0];
    const bool named = axis.kind != nrrdKindUnknown;
    const bool values = named ? counts_frames(axis) || nrrdKindIsDomain(axis.kind) == 0
                              : array.dim > 3 && !has_step(axis) && has_step(array.axis[1]);
    return values && array.dim > 1 ? 1 : 0;
}

/// Refuses colour volumes. Two to four values per voxel count as colour, unless the header marks
/// the axis as a list or as time.
void check_kinds(const std::filesystem::path& path, const Nrrd& array, unsigned first) {
    for (unsigned index = 0; index < array.dim; ++index) {
        const NrrdAxisInfo& axis = array.axis[index];
        const bool channels = index < first && !counts_frames(axis) && axis.size <= 4;
        if (axis.size > 1 && (channels || nrrdKindSize(axis.kind) > 1)) {
            refuse_colour(path, std::to_string(axis.size) + " values a voxel");
        }
        if (counts_frames(axis) && index >= first && index < first + 3 && index + 1 < array.dim) {
            refuse(path, "its frames lie between its axes of space; save them first or last");
        }
    }
}

}  // namespace

Scan read_nrrd(const std::filesystem::path& path, const Progress& progress) {
    Fields fields{path};
    read_nrrd_header(fields);
    const auto dimensions = static_cast<std::size_t>(fields.integer("dimension", 1, NRRD_DIM_MAX));
    Layout layout{.header = path, .sides = fields.integers("sizes", dimensions)};
    checked_size(path, layout.sides);
    const Parsed parsed = parse_with_teem(path, header_for_teem(fields, layout.sides));

    Nrrd& array = *parsed.array;
    set_spacings(fields, array);
    const unsigned first = first_spatial_axis(array);
    check_kinds(path, array, first);
    if (first > 0) {
        layout.interleaved = layout.sides.front();
        layout.sides.erase(layout.sides.begin());
    }
    layout.type = nrrd_voxel_type(path, array.type);
    layout.big_endian = parsed.io->endian == airEndianBig;
    layout.encoding = nrrd_encoding(fields, parsed.io->encoding);
    layout.offset = fields.skip("byte skip");
    if (fields.has("line skip")) {
        layout.lines = static_cast<std::uint64_t>(fields.integer("line skip", 0));
    }
    if (fields.has(file_key)) {
        layout.files = find_data_files(fields, file_key);
    } else {
        layout.files = {path};
        layout.start = fields.file().position();
    }

    Scan scan = read_voxels(layout, progress);
    orient(scan, nrrd_axes(array, first));
    return scan;
}

}  // namespace demo::volume
