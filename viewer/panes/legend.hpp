#pragma once

#include "viewer/panes/content.hpp"

namespace glcu::viewer {

/// The strip under a picture: the histogram, the colour bar, and the values along it.
class Legend {
public:
    static constexpr int height = 62;

    explicit Legend(Rect area = {});

    void draw(Overlay& overlay, const Subject& subject) const;

    [[nodiscard]] bool contains(glm::vec2 position) const { return area_.contains(position); }
    [[nodiscard]] bool is_on_histogram(glm::vec2 position) const;

    /// The place in the range that is drawn at `position`.
    [[nodiscard]] double place_at(glm::vec2 position) const;

    /// Whether the view depends on the level, which is then marked on the histogram.
    [[nodiscard]] static bool shows_level(const Subject& subject);

private:
    void draw_histogram(Overlay& overlay, const Histogram& histogram) const;
    void draw_bar(Overlay& overlay, const Subject& subject) const;
    void draw_values(Overlay& overlay, ValueRange range) const;
    [[nodiscard]] int x_of(double place) const;

    Rect area_;
    Rect histogram_;
    Rect bar_;
};

}  // namespace glcu::viewer
