#pragma once

#include "viewer/panes/pane.hpp"

#include <list>
#include <set>
#include <span>

namespace glcu::viewer {

/// The panes side by side, and the window's row of buttons. It belongs to the viewer's thread.
class Workspace {
public:
    static constexpr int toolbar_height = 30;

    /// Gives each inbox a pane, in that order, and removes the other panes.
    void set_inboxes(std::span<const std::shared_ptr<Inbox>> inboxes);

    /// Takes the newest frames. While paused, only panes that have none take one.
    void collect();

    /// Whether a frame is on its way that `collect` would take.
    [[nodiscard]] bool expects_more() const;

    /// Renders the pictures that are out of date, and returns all that the panes show.
    [[nodiscard]] Overlay draw_panes(const GlFunctions& gl, Size size, bool with_pointer);

    /// The same for a window of that size, with its buttons.
    [[nodiscard]] Overlay draw_window(const GlFunctions& gl, Size size);

    /// The part of a window that the panes get.
    [[nodiscard]] static Size above_toolbar(Size window);

    void handle(const Input& input);

    /// Whether the window must be drawn again.
    [[nodiscard]] bool has_changed() const { return changed_; }

    /// Whether the user has asked for a picture to be saved, since the last call.
    [[nodiscard]] bool take_save_request() { return std::exchange(save_requested_, false); }

    /// Shows a line of text beside the buttons.
    void set_notice(std::string notice);
    void set_paused(bool paused);

    /// Null if no pane has that name.
    [[nodiscard]] Pane* find(const std::string& name);
    [[nodiscard]] const ViewerStatus& status() const { return status_; }

    /// How many processors have drawn a picture.
    [[nodiscard]] std::size_t processors_used() const { return used_.size(); }

    /// The CUDA device of the arrays, if they are on one.
    [[nodiscard]] std::optional<int> cuda_device() const;

private:
    struct ToolbarButton {
        Rect area;
        int key;  ///< The key that does the same.
    };

    void arrange(Size size);
    void render(const GlFunctions& gl);
    void draw_toolbar(Overlay& overlay, Rect area);
    void press(const Input& input);
    void press_key(int key, Pane* pane);
    [[nodiscard]] Pane* pane_at(std::optional<glm::vec2> position);

    std::list<Pane> panes_;
    Pane* active_ = nullptr;  ///< The pane that the buttons act on.
    std::optional<glm::vec2> pointer_;
    std::optional<Button> dragging_;  ///< The drag belongs to the active pane.
    std::vector<ToolbarButton> buttons_;
    std::set<const Processor*> used_;
    std::string notice_;
    ViewerStatus status_;
    bool changed_ = true;
    bool save_requested_ = false;
};

}  // namespace glcu::viewer
