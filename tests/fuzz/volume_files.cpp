// A libFuzzer target for the volume readers. An input is a header, optionally followed by the line
// "--" and the content of a file "data" beside it. Its first byte picks the header's extension.

#include "common/errors.hpp"
#include "fuzz/require.hpp"
#include "readers/decoder/tiff_description.hpp"
#include "readers/formats/formats.hpp"
#include "unit/common/scratch_folder.hpp"

#include <algorithm>
#include <array>

namespace demo::volume {
namespace {

using test::require;

/// Takes `text` as a raw file's name, as the names of slices, and as a TIFF file's description.
void try_texts(const std::string& text) {
    layout_in_name(text.substr(0, 64));
    const std::string start = text.substr(0, 40);
    const std::vector<std::string_view> names = split(start);
    const std::vector<Path> files{names.begin(), names.end()};
    std::vector<Path> sorted = files;
    sort_by_numbers(sorted);
    require(std::ranges::is_permutation(sorted, files), "sorting keeps every slice");
    for (const Axis& axis : parse_tiff_description(text, {"", 3, 2}, {1, 1}).axes)
        require(axis.size > 1, "an axis of pages is longer than 1");
}

void try_input(std::string_view input) {
    static const test::ScratchFolder folder;
    constexpr std::array names{"a.nrrd", "a.nhdr", "a.mha", "a.nii", "data.hdr",
                               "a",      "a.mrc",  "a.npy", "a.vtk"};
    constexpr std::string_view divider = "\n--\n";
    const char* name = names.at(static_cast<unsigned char>(input.front() - '0') % names.size());
    input.remove_prefix(1);

    const std::size_t end = input.find(divider);
    std::string header{input.substr(0, end)};
    // Remove path separators, so that a header can only name files in the scratch folder.
    std::ranges::replace_if(
        header, [](char letter) { return letter == '/' || letter == '\\'; }, '_');
    const auto data = end == std::string_view::npos ? "" : input.substr(end + divider.size());
    const std::array files{folder.write(name, header), folder.write("data", data),
                           folder.write("data.img", data)};

    try_texts(header);
    for (const std::optional<int> channel : {std::optional<int>{}, {1}}) {
        try {
            const Scan scan = load(files.front(), {.channel = channel});
            require(scan.bytes.size() == voxel_count(scan.size) * stored_bytes(scan.type),
                    "the bytes are those of one frame");
            require(spans_volume(scan.axes), "the axes span a volume");
            require(scan.statistics.min <= scan.statistics.max, "the range is in order");
        } catch (const BadInput& error) {
            require(std::string_view{error.what()}.find('\n') == std::string_view::npos,
                    "a refusal is one line");
        }
    }
    for (const auto& file : files) std::filesystem::remove(file);
}

}  // namespace
}  // namespace demo::volume

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
    if (count > 0) demo::volume::try_input({reinterpret_cast<const char*>(bytes), count});
    return 0;
}
