#include "readers/decoder/stack.hpp"

#include <algorithm>

namespace demo::volume {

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
