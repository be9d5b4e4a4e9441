#include "readers/decoder/stack.hpp"

#include <stb_image.h>

#include <algorithm>
#include <set>

namespace demo::volume {
namespace {

constexpr std::string_view digits = "0123456789";

/// Whether the dots between digits are decimal points. They are not in a UID such as 1.2.840, nor
/// where 1.9 is followed by 1.10.
bool has_decimal_points(const std::vector<std::string>& names) {
    std::set<std::size_t> lengths;
    bool padded = false;
    for (const std::string& name : names) {
        const auto fraction = search(name, "[0-9]\\.([0-9]+)(\\.[0-9])?[^.]*$");
        if (fraction.empty()) continue;
        if (!fraction[2].empty()) return false;
        lengths.insert(fraction[1].size());
        padded = padded || (fraction[1].size() > 1 && fraction[1].ends_with('0'));
    }
    return !padded || lengths.size() == 1;
}

/// Sorts files by the numbers in their names, so that 2 comes before 10, and 0.25 before 0.5.
void sort_by_numbers(std::vector<Path>& files) {
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(),
                           [](const Path& file) { return lower_case(file.stem().string()); });
    const bool decimal = has_decimal_points(names);
    const std::set<std::string> all{names.begin(), names.end()};
    // A hyphen is a minus sign if it follows no word, or if another name has a digit in its place.
    const auto is_minus = [&](const std::string& before) {
        return before.empty() || before.ends_with('_') || before.ends_with('=') ||
               all.lower_bound(before + '0') != all.lower_bound(before + ':');
    };
    using Key = std::vector<std::pair<std::string, long double>>;
    std::vector<std::pair<Key, Path>> sorted;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const std::string& name = names[index];
        const auto end_of_digits = [&](std::size_t at) {
            return std::min(name.find_first_not_of(digits, at), name.size());
        };
        Key key;
        for (std::size_t at = 0, end = 0; at < name.size(); at = end) {
            std::size_t start = std::min(name.find_first_of(digits, at), name.size());
            end = end_of_digits(start);
            if (decimal && name[end] == '.') end = end_of_digits(end + 1);
            if (start > at && start < end && name[start - 1] == '-' &&
                is_minus(name.substr(0, start - 1)))
                --start;
            key.emplace_back(
                name.substr(at, start - at),
                to_number<long double>(name.substr(start, end - start)).value_or(-HUGE_VALL));
        }
        sorted.emplace_back(std::move(key), files[index]);
    }
    std::ranges::sort(sorted);
    std::ranges::transform(sorted, files.begin(), [](const auto& entry) { return entry.second; });
}

Slice png_slice(const Path& path) {
    send(Message::Kind::file, path.native());
    InputFile file{path};
    int width = 0;
    int height = 0;
    int samples = 0;
    if (file.read(4) != "\x89PNG" || stbi_info(path.c_str(), &width, &height, &samples) == 0) {
        refuse(path, "it is truncated, beyond the limit of 2^30 samples, or not a PNG file");
    }
    const bool wide = stbi_is_16_bit(path.c_str()) != 0;
    Slice slice{path,
                width,
                height,
                wide ? VoxelType::uint16 : VoxelType::uint8,
                static_cast<std::size_t>(samples),
                samples % 2 == 0};
    if (slice.pixels() / 8 > file.remaining() * best_deflate_ratio) {
        refuse(path, "truncated: it promises " + std::to_string(slice.pixels()) +
                         " pixels, and holds fewer");
    }
    slice.decode = [=] {
        int x = 0;
        int y = 0;
        void* pixels =
            wide ? static_cast<void*>(stbi_load_16(path.c_str(), &x, &y, nullptr, samples))
                 : stbi_load(path.c_str(), &x, &y, nullptr, samples);
        if (pixels == nullptr || x != width || y != height)
            refuse(path, "the PNG data is truncated or damaged");
        return Samples{static_cast<char*>(pixels), stbi_image_free};
    };
    return slice;
}

}  // namespace

std::vector<Path> list_files(const Path& folder, bool with_subfolders) {
    namespace fs = std::filesystem;
    std::vector<Path> files;
    for (fs::recursive_directory_iterator
             entry{folder.empty() ? "." : folder, fs::directory_options::skip_permission_denied},
         end;
         entry != end; ++entry) {
        const bool hidden = entry->path().filename().string().starts_with('.');
        if (hidden || !with_subfolders) entry.disable_recursion_pending();
        if (!hidden && !entry->is_directory()) files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

Stack read_folder(Request& request) {
    std::vector<Path> pngs;
    std::vector<Path> tiffs;
    std::size_t dicoms = 0;
    for (const Path& file : list_files(request.path, false)) {
        const std::string extension = lower_case(file.extension().string());
        if (extension == ".png") pngs.push_back(file);
        if (extension == ".tif" || extension == ".tiff") tiffs.push_back(file);
        if (looks_like_dicom(file)) ++dicoms;
    }
    // The most common kind of file wins, since a folder may also hold a preview or a screenshot.
    const bool png = pngs.size() >= tiffs.size();
    std::vector<Path>& files = png ? pngs : tiffs;
    if (files.empty() || dicoms > files.size() || !request.series.empty())
        return read_dicom(request);
    sort_by_numbers(files);
    if (!png && files.size() == 1) return read_tiff(files.front(), request);
    Stack stack;
    for (const Path& file : files)
        stack.slices.push_back(png ? png_slice(file) : tiff_slice(file, stack.axes));
    return stack;
}

}  // namespace demo::volume
