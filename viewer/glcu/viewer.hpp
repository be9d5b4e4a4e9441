#pragma once

// Shows device arrays live. Unlike the rest of glcu this is a compiled library: link glcu::viewer.

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "glcu/error.hpp"
#include "glcu/pixels.hpp"
#include "glcu/viewer_options.hpp"

namespace glcu {

namespace viewer {
class Session;
}

/// A window that shows images, volumes and points from device memory.
///
///     glcu::Viewer viewer{"heat"};
///     while (viewer.is_open()) {
///         step<<<grid, block, 0, stream>>>(field);
///         viewer.show_volume(stream, glcu::interleaved(field, {n, n, n}, 1));
///     }
///
/// The window runs on a thread of its own, with its own GL context and stream, so it responds while
/// the program computes or waits. The caller needs no GL context, and its CUDA and GL contexts stay
/// as they are. Any thread may call any member. Failures throw Error; one that happens on the
/// viewer's thread closes the window and is thrown once, by the next call that can throw.
class Viewer {
public:
    /// Waits until the window is open, or is known to be impossible.
    explicit Viewer(const std::string& title = "glcu", const ViewerOptions& options = {});
    Viewer(Viewer&& other) noexcept;
    Viewer& operator=(Viewer&& other) noexcept;
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    /// Closes the window, and waits for the copies that are still queued.
    ~Viewer();

    // The show functions queue a copy of the array on `stream`, and return without waiting for the
    // stream or the display. Later work on that stream may overwrite the array. When calls come
    // faster than the window draws, the frames in between are not copied; see ShowOptions::force.
    //
    // Device memory must belong to the current CUDA context, which is the same for all of a
    // viewer's arrays. Ordinary host memory is copied during the call and rendered on the CPU, so
    // it needs no GPU. Page-locked and managed memory count as device memory. They throw for an
    // array or an option that cannot be shown, if memory runs out, and if the stream is being
    // captured.

    /// Shows 1 channel through a colour map, or 2 to 4 as red, green, blue and alpha. If
    /// `extent.z` is above 1, the images form a grid. Row 0 is at the bottom unless the pixels are
    /// flipped().
    void show_image(cudaStream_t stream, const AnyPixels& image, const ShowOptions& options = {});

    /// Shows a volume of 1 channel.
    void show_volume(cudaStream_t stream, const AnyPixels& volume, const ShowOptions& options = {});

    /// Shows a point for each pixel of `positions`, whose channels are x, y and optionally z. A
    /// fourth channel is ignored, so an array of float4 is `interleaved(&p->x, {count, 1, 1}, 4)`.
    void show_points(cudaStream_t stream, const AnyPixels& positions,
                     const ShowOptions& options = {});

    /// `colors` has the extent of `positions`, and holds a value for the colour map (1 channel) or
    /// a colour (3 or 4 channels; the fourth is ignored).
    void show_points(cudaStream_t stream, const AnyPixels& positions, const AnyPixels& colors,
                     const ShowOptions& options = {});

    /// Removes the pane of that name, if there is one.
    void remove(const std::string& name);

    // These three wait for the copies that have been queued, and then use the newest frames unless
    // the viewer is paused. They work with or without a window, and after it has been closed.

    /// Returns the bytes of a PNG file that shows every pane, without the window's buttons. Without
    /// a window it is drawn through EGL, on the arrays' CUDA device.
    [[nodiscard]] std::vector<std::byte> png();

    /// Writes png() to a file. Throws Reason::unwritable_file if that fails.
    void save_png(const std::string& path);

    /// Throws Reason::invalid_argument if no pane has that name.
    [[nodiscard]] ArrayStatistics statistics(const std::string& name = "");

    /// A paused viewer keeps the frames that it has, and the user can still explore them.
    /// Pausing first waits for the copies that have been queued.
    void set_paused(bool paused);

    [[nodiscard]] ViewerStatus status() const;

    /// Whether a window is on the screen. It is false from the start if there is no window.
    [[nodiscard]] bool is_open() const;

    /// Waits until the window is closed.
    void wait() const;

    /// Waits at most that long, and returns whether the window is closed.
    [[nodiscard]] bool wait_for(double seconds) const;

    /// Has the same effect as the window's close button, which ends nothing else.
    void close();

private:
    [[nodiscard]] viewer::Session& session() const;

    std::unique_ptr<viewer::Session> session_;
};

}  // namespace glcu
