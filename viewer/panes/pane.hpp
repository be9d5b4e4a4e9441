#pragma once

#include "viewer/panes/content.hpp"
#include "viewer/panes/legend.hpp"
#include "viewer/session/inbox.hpp"

namespace glcu::viewer {

/// The part of the window that shows one name: a heading, a picture and a legend. It belongs to the
/// viewer's thread. Positions are in pixels from the top left corner of the window.
class Pane {
public:
    static constexpr int heading_height = 24;

    explicit Pane(std::shared_ptr<Inbox> inbox) : inbox_{std::move(inbox)} {}
    Pane(const Pane&) = delete;
    Pane& operator=(const Pane&) = delete;
    ~Pane() = default;

    /// Takes the newest frame, if there is one. Returns whether the pane must be drawn again.
    bool collect();

    /// Whether `collect` will sooner or later return true without another call by the program.
    [[nodiscard]] bool expects_more() const;

    [[nodiscard]] ArrayStatistics statistics();

    void place(Rect area);

    /// Queues what the picture needs, and returns how to draw it, unless it is up to date.
    [[nodiscard]] std::optional<Painting> prepare(const GlFunctions& gl);

    /// Call this once the painting has succeeded. Until then `prepare` returns it again.
    void mark_painted() { stale_ = Stale::nothing; }

    /// The picture must be up to date for these two.
    void draw(Overlay& overlay, bool highlighted, std::string_view readout) const;
    [[nodiscard]] std::string read(glm::vec2 position);

    void press(Button button, glm::vec2 position);
    void drag(const Drag& drag);
    void scroll(glm::vec2 position, float clicks);
    void step(glm::vec2 position, int slices);
    void reset_view();

    /// Returns the settings for the caller to change.
    [[nodiscard]] ShowOptions& edit();

    [[nodiscard]] const Inbox& inbox() const { return *inbox_; }
    [[nodiscard]] bool has_frame() const { return content_ != nullptr; }
    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] Rect area() const { return area_; }

private:
    /// The first step that has to be done again. Each one implies those after it.
    enum class Stale { range, content, picture, nothing };
    enum class Grip { picture, range, level, nothing };

    void receive(const Delivery& delivery);
    void apply(const ShowOptions& options);
    void measure();
    void count_bins();
    void invalidate(Stale step) { stale_ = std::min(stale_, step); }
    void move_range(double low_place, double high_place);
    [[nodiscard]] std::string describe_non_finite(bool with_place) const;
    void draw_heading(Overlay& overlay, bool highlighted) const;

    std::shared_ptr<Inbox> inbox_;
    std::optional<Delivery> arrived_;  ///< Kept until `receive` has succeeded.
    std::shared_ptr<Mailbox> mailbox_;
    ShowOptions given_;  ///< The caller's last options.
    Word skipped_ = 0;   ///< The calls after the shown frame, once they have stopped.
    Subject subject_;
    Stale stale_ = Stale::range;

    /// What lives in the processor's memory.
    struct Buffers {
        Answer<Extremes> extremes;
        Answer<Histogram> histogram;
        Scratch<uchar4> colors;
        std::optional<ColorMap> uploaded;
    } buffers_;
    std::unique_ptr<Content> content_;
    std::optional<Picture> picture_;

    Rect area_;
    Rect picture_area_;
    Legend legend_;
    Grip grip_ = Grip::nothing;
};

}  // namespace glcu::viewer
