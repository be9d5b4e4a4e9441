#pragma once

// Checks what the caller asks to show.

#include "viewer/jobs/frame_jobs.hpp"

#include <optional>
#include <vector>

namespace glcu::viewer {

/// The caller's arrays for one frame.
struct Source {
    Kind kind = Kind::image;
    AnyPixels first;
    std::optional<AnyPixels> second;  ///< The colours of points.

    [[nodiscard]] std::vector<AnyPixels> arrays() const;
};

/// These throw Error for whatever cannot be shown, and name it.
void check_options(const ViewerOptions& options);
void check_options(const ShowOptions& options);

/// Also drops the channels that are ignored.
Source checked(Source source);

/// Whether the arrays are in the memory of the current CUDA device, and not in host memory. Throws
/// if they are split between the two, or on another device. Returns nothing if they are empty.
std::optional<bool> is_on_device(const Source& source);

}  // namespace glcu::viewer
