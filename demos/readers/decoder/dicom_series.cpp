#include "readers/decoder/dicom.hpp"

#include <unistd.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

namespace demo::volume {
namespace {

using Frames = std::vector<DicomFrame>;

/// The key is the series number, and a count among the stacks that share it.
using Stacks = std::map<std::pair<int, int>, Frames>;

/// Whether two frames belong in one volume. A series may also hold localizers in other planes.
bool stack_together(const DicomFrame& a, const DicomFrame& b) {
    const auto parallel = [&](int axis) {
        return !(glm::distance(a.steps[axis], b.steps[axis]) > 2e-3 * glm::length(a.steps[axis]));
    };
    return a.series_uid == b.series_uid && a.slice.width == b.slice.width &&
           a.slice.height == b.slice.height && parallel(0) && parallel(1) &&
           a.position.has_value() == b.position.has_value() &&
           (a.slice.file == b.slice.file || (!a.alone && !b.alone));
}

Stacks find_stacks(const std::vector<Path>& files, const Path& named) {
    std::vector<Frames> stacks;
    for (const Path& file : files) {
        try {
            for (DicomFrame& frame : read_dicom_frames(file)) {
                auto stack = std::ranges::find_if(stacks, [&](const Frames& other) {
                    return stack_together(other.front(), frame);
                });
                (stack == stacks.end() ? stacks.emplace_back() : *stack)
                    .push_back(std::move(frame));
            }
        } catch (const std::runtime_error&) {
            // Beside a named file, a damaged one may well be unrelated.
            if (named.empty() || file == named) throw;
            notify("left out " + file.filename().string() + ", which is truncated or damaged");
        }
    }
    Stacks numbered;
    std::map<int, int> uses;
    for (Frames& stack : stacks) {
        const int number = stack.front().series_number;
        numbered[{number, ++uses[number]}] = std::move(stack);
    }
    return numbered;
}

Frames choose_stack(Stacks stacks, const Request& request, const Path& named) {
    std::vector<Frames*> chosen;
    std::string list;
    for (auto& [key, frames] : stacks) {
        const std::string name =
            std::to_string(key.first) + (key.second > 1 ? "." + std::to_string(key.second) : "");
        const DicomFrame& first = frames.front();
        const auto is_named = [&](const DicomFrame& frame) {
            return named.empty() || frame.slice.file == named;
        };
        if (request.series.empty() ? std::ranges::any_of(frames, is_named)
                                   : request.series == name || request.series == first.series_uid) {
            chosen.push_back(&frames);
        }
        list += (list.empty() ? "" : "; ") + name + " is " + excerpt(trim(first.description)) +
                ", " +
                to_string({static_cast<int>(first.slice.width),
                           static_cast<int>(first.slice.height), static_cast<int>(frames.size())});
    }
    if (chosen.size() == 1) return std::move(*chosen.front());
    if (chosen.empty() && request.series.empty()) {
        refuse(request.path, named.empty()
                                 ? "it is a folder with no DICOM, PNG or TIFF slices in it"
                                 : "it is a DICOM file with no picture in it");
    }
    refuse(request.path, (chosen.empty() ? "it has no series " + excerpt(request.series)
                                         : "it holds several series") +
                             ", so choose one with --series: " + list);
}

/// Sorts the frames along their normal, and keeps the first of those that share a position.
void order_by_position(Frames& frames, const Path& path) {
    const glm::dvec3 normal =
        glm::normalize(glm::cross(frames.front().steps[0], frames.front().steps[1]));
    const auto height = [&](const DicomFrame& frame) { return glm::dot(*frame.position, normal); };
    const double tolerance = 1e-2 * glm::length(frames.front().steps[0]);
    std::vector<std::size_t> order(frames.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return height(frames[index]); });
    Frames kept;
    std::set<std::size_t> repeats;
    for (auto first = order.begin(), end = first; first != order.end(); first = end) {
        end = std::find_if(first, order.end(), [&](std::size_t index) {
            return height(frames[index]) - height(frames[*first]) > tolerance;
        });
        std::set<std::string> different;
        for (auto index = first; index != end; ++index) different.insert(frames[*index].identity);
        repeats.insert(different.size());
        kept.push_back(frames[*std::min_element(first, end)]);
    }
    if (repeats.size() > 1)
        refuse(path,
               "some of its slice positions have more pictures than others, so slices are missing "
               "or two scans are mixed");
    notify_of_frames(*repeats.begin());
    frames = std::move(kept);
}

/// Returns the mean step between slices. With a tilted gantry it is not along their normal.
glm::dvec3 slice_step(const Frames& frames, const Request& request) {
    const glm::dvec3 origin = *frames.front().position;
    const glm::dvec3 step =
        (*frames.back().position - origin) / static_cast<double>(frames.size() - 1);
    double error = 0.0;  // The farthest that a slice is shown from its place, in steps.
    std::set<double> gaps;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        error = std::max(error, glm::distance(*frames[index].position,
                                              origin + (step * static_cast<double>(index))) /
                                    glm::length(step));
        gaps.insert(glm::distance(*frames[index].position, *frames[index - 1].position));
    }
    std::ostringstream uneven;
    uneven << "its slices are unevenly spaced, from " << *gaps.begin() << " to " << *gaps.rbegin()
           << " apart";
    if (error > 0.2 && !request.stack_uneven_slices) {
        refuse(request.path,
               uneven.str() +
                   ", so some may be missing; give --spacing to stack them evenly all the same");
    }
    if (error > 0.02) notify(uneven.str() + ", and are shown evenly spaced");
    return step;
}

}  // namespace

bool looks_like_dicom(const Path& file) {
    const std::string extension = lower_case(file.extension().string());
    return extension == ".dcm" || extension == ".dicom" || extension == ".ima" ||
           (std::filesystem::is_regular_file(file) && access(file.c_str(), R_OK) == 0 &&
            is_dicom(file));
}

Stack read_dicom(const Request& request) {
    const Path& path = request.path;
    // A DICOMDIR is the index of the folder that it is in.
    const bool whole =
        std::filesystem::is_directory(path) || lower_case(path.filename().string()) == "dicomdir";
    const Path folder = std::filesystem::is_directory(path)
                            ? path
                            : (path.has_parent_path() ? path.parent_path() : ".");
    const Path named = whole ? Path{} : folder / path.filename();
    Stacks stacks;
    for (const bool with_subfolders : {false, true}) {
        if (with_subfolders && (!whole || !stacks.empty())) break;
        std::vector<Path> files = list_files(folder, with_subfolders);
        std::erase_if(files,
                      [&](const Path& file) { return file == named || !looks_like_dicom(file); });
        if (!whole) files.insert(std::ranges::lower_bound(files, named), named);
        stacks = find_stacks(files, named);
    }
    Frames frames = choose_stack(std::move(stacks), request, named);
    for (const DicomFrame& frame : frames) {
        if (!frame.problem.empty()) refuse(frame.slice.file, frame.problem);
    }
    std::ranges::sort(frames, {}, [&](const DicomFrame& frame) {
        const Path& file = frame.slice.file;
        return std::make_tuple(frame.instance, file != named, std::cref(file), frame.index);
    });
    glm::dmat3 steps = frames.front().steps;
    if (frames.front().position) {
        order_by_position(frames, path);
        if (frames.size() > 1) steps[2] = slice_step(frames, request);
    } else if (frames.size() > 1) {
        notify("its slices have no positions, so they are stacked in the order of their numbers");
    }
    if (!frames.front().notice.empty()) notify(frames.front().notice);
    Stack stack{.axes = from_lps * steps, .anatomical = frames.front().position.has_value()};
    for (DicomFrame& frame : frames) stack.slices.push_back(std::move(frame.slice));
    return stack;
}

}  // namespace demo::volume
