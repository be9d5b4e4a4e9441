#pragma once

#include "readers/decoder/protocol.hpp"
#include "readers/io/layout.hpp"

namespace demo::volume {

/// Decoded samples in this machine's byte order. They are not cleared when allocated, so memory
/// that a damaged file only claims is never touched.
using Samples = std::shared_ptr<const char[]>;

/// One picture of a stack, as its header describes it.
struct Slice {
    Path file;
    std::int64_t width = 0;
    std::int64_t height = 0;
    VoxelType type = VoxelType::uint8;
    std::size_t samples = 1;  ///< For each pixel.
    bool has_alpha = false;   ///< Whether the last sample is alpha.
    bool planar = false;      ///< Whether each sample has a plane of its own.
    double slope = 1.0;
    double intercept = 0.0;
    std::function<Samples()> decode;

    [[nodiscard]] std::size_t pixels() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    [[nodiscard]] std::size_t bytes() const { return pixels() * samples * stored_bytes(type); }
};

struct Stack {
    std::vector<Slice> slices;
    /// By default the pictures are axial: the subject's left is on the right, and the front is at
    /// the top.
    glm::dmat3 axes = from_lps;
    bool anatomical = false;  ///< Whether the files give those directions.
};

struct Request {
    Path path;
    std::optional<int> channel;  ///< A reader that picks the channel itself clears this.
    std::string series;
    bool stack_uneven_slices = false;
};

void send(Message::Kind kind, std::string_view payload);

inline void notify(const std::string& notice) { send(Message::Kind::notice, notice); }

inline void notify_of_frames(std::size_t count) {
    if (count > 1) notify("showing the first of " + std::to_string(count) + " frames");
}

/// Returns the files in a folder that are not hidden. macOS leaves a hidden "._1.png" beside each
/// file that it copies.
std::vector<Path> list_files(const Path& folder, bool with_subfolders);

/// Sorts files by the numbers in their names, so that 2 comes before 10, and 0.25 before 0.5.
void sort_by_numbers(std::vector<Path>& files);

Stack read_folder(Request& request);
Stack read_tiff(const Path& file, Request& request);
Stack read_minc(Request& request);

Slice png_slice(const Path& file);

/// Describes a TIFF file of one page, and sets `axes` if the file gives its spacing.
Slice tiff_slice(const Path& file, glm::dmat3& axes);

/// Reads the series that `request.path` names, which may be a folder or any one file.
Stack read_dicom(const Request& request);

/// Whether a file in a folder should be taken for DICOM.
bool looks_like_dicom(const Path& file);

}  // namespace demo::volume
