#pragma once

// Hands arrays of any library to a glcu::Viewer.

#include <optional>
#include <string>

#include <glcu/viewer.hpp>

#include "core/array_view.hpp"

namespace glcu::python {

enum class ShownAs { image, volume, points };

struct ShownArray {
    ArrayView array;
    std::string axes;  ///< As for pixels_of().
};

struct Shown {
    ShownAs kind = ShownAs::image;
    ShownArray first;
    std::optional<ShownArray> colors;  ///< Only points have these.
    bool flip = false;
};

/// Orders the viewer's copy with the streams of the arrays. It takes the lock if one of them is on
/// a device. Arrays that are all on the host need no GPU.
void show(Viewer& viewer, const Shown& shown, const ShowOptions& options);

}  // namespace glcu::python
