#pragma once

#include "viewer/processor/processor.hpp"
#include "viewer/ui/overlay.hpp"
#include "viewer/window/window.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <string>

namespace glcu::viewer {

using Histogram = std::array<unsigned, CountBins::bin_count>;

/// A frame's arrays, what was measured in them, and how they are to be shown.
struct Subject {
    Processor* processor = nullptr;
    FrameHeader header;
    std::array<Extremes, 2> extremes{};
    ShowOptions settings;  ///< The caller's options, with the user's changes. `view` is set.
    ColorMap colors = ColorMap::grey;
    ValueRange range;
    Histogram histogram{};
    float level = 0.5F;  ///< As a place in the range. It may lie outside 0..1.
    Palette palette;

    /// Which array has the values that the range is about.
    [[nodiscard]] std::size_t valued() const { return header.arrays[1].channels > 0 ? 1 : 0; }
    [[nodiscard]] const Array& values() const { return header.arrays[valued()]; }

    [[nodiscard]] double level_as_value() const {
        return settings.level.value_or(std::lerp(range.low, range.high, level));
    }

    /// Points without colours have none.
    [[nodiscard]] bool has_legend() const { return header.kind != Kind::points || valued() == 1; }
};

/// A step of a drag. The press that starts it has not moved.
struct Drag {
    Button button;
    glm::vec2 position;
    glm::vec2 moved;
};

/// Draws one kind of array, and keeps the user's view of it. Positions are in pixels from the top
/// left corner of the picture. The functions after `shade` refer to the picture that it last drew.
class Content {
public:
    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;
    virtual ~Content() = default;

    /// Returns to the view that the settings ask for.
    virtual void reset_view() = 0;

    /// Queues the work that depends on the subject, which has changed, but not on the view.
    virtual void load() = 0;

    /// Queues the work before the picture, and returns what draws it.
    virtual Shading shade(Size size) = 0;

    virtual void drag(const Drag& drag) = 0;
    virtual void scroll(glm::vec2 position, float clicks) = 0;

    /// Moves the slice at `position`, if there is one.
    virtual void step(glm::vec2 /*position*/, int /*slices*/) {}

    virtual void annotate(Overlay& overlay, Rect area) const = 0;

    /// Returns the coordinate and the value at `position`, or "" if there is none.
    [[nodiscard]] virtual std::string read(glm::vec2 position) = 0;
};

// The subject must outlive the content, and keep its kind and its processor.
std::unique_ptr<Content> make_image_content(const Subject& subject);
std::unique_ptr<Content> make_points_content(const Subject& subject);
std::unique_ptr<Content> make_volume_content(const Subject& subject);

}  // namespace glcu::viewer
