#pragma once

#include "viewer/panes/workspace.hpp"
#include "viewer/window/headless_context.hpp"

#include <deque>

namespace glcu::viewer {

/// All that belongs to the viewer's thread: the window or the headless context, and the panes.
class Stage {
public:
    /// Throws if a window is required and cannot be opened.
    Stage(std::string title, const ViewerOptions& options);

    /// Handles the window's input, and draws it if it has changed and its next picture is due.
    void update();

    /// Closes the window if the user has asked for that, and keeps all other input for `update`.
    /// It leaves the panes alone, so it may be called while they draw.
    void read_input();

    /// A number that rises whenever a driver, or a part that it loads late, may have started.
    [[nodiscard]] std::size_t drivers_started() const;

    /// When `update` must be called again even if nothing wakes the thread, if ever.
    [[nodiscard]] std::optional<Clock::time_point> deadline() const;

    /// Whether a new frame would be drawn.
    [[nodiscard]] bool is_live() const;

    /// A file descriptor that becomes readable on input, or -1.
    [[nodiscard]] int descriptor() const { return open_ ? window_->descriptor() : -1; }

    [[nodiscard]] bool is_open() const { return open_; }
    void close();

    /// Without a window, the first call creates a headless context.
    [[nodiscard]] const GlFunctions& gl();

    [[nodiscard]] std::vector<std::byte> png();
    [[nodiscard]] Workspace& workspace() { return workspace_; }

private:
    void save_for_user();

    std::string title_;
    Size size_;
    Clock::duration interval_;
    Clock::time_point next_picture_;
    bool open_ = false;
    std::deque<Input> inputs_;

    // The GL objects come after their context, so that they are destroyed before it.
    std::optional<Window> window_;
    std::optional<HeadlessContext> headless_;
    std::optional<Painter> painter_;
    Workspace workspace_;
};

/// The time between two pictures.
Clock::duration interval_of(const ViewerOptions& options);

/// Throws Reason::unwritable_file, with the cause. With `only_new`, an existing file is kept and
/// the result is false.
bool write_file(const std::string& path, std::span<const std::byte> bytes, bool only_new = false);

}  // namespace glcu::viewer
