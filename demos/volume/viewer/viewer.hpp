#pragma once

#include "common/display/display.hpp"
#include "common/display/panel.hpp"
#include "viewer/gl/painter.hpp"
#include "volume/viewer/dataset.hpp"

#include <atomic>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

namespace demo::volume {

enum class RendererKind { fragment, compute, cuda };

inline const Names<RendererKind> renderer_names{{"fragment", RendererKind::fragment},
                                                {"compute", RendererKind::compute},
                                                {"cuda", RendererKind::cuda}};

struct ViewerOptions {
    std::optional<RendererKind> renderer;  ///< If unset, the first frame picks the fastest.
    bool no_panel = false;
};

/// Draws a dataset and its panel. Opening a file replaces the dataset.
class Viewer {
public:
    Viewer(Display& display, std::unique_ptr<Dataset> dataset, const ViewerOptions& options,
           std::optional<Gpu> gpu);
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    ~Viewer();

    /// Starts loading the file on another thread, and cancels any load in progress. A later frame
    /// shows the file, or the reason why it cannot be shown.
    void open(const std::filesystem::path& path);

    [[nodiscard]] bool is_opening() const { return scan_.valid(); }

    void draw(const Frame& frame);

private:
    void show(std::unique_ptr<Dataset> dataset);
    void finish_opening();

    /// Draws the dataset with a renderer of this kind.
    void render(const Frame& frame, RendererKind kind);

    /// Renders, waits for the picture, and returns the time taken in milliseconds.
    double time(const Frame& frame, RendererKind kind);
    RendererKind find_fastest(const Frame& frame);

    /// Renders the dataset, or puts back the last picture if that would be the same.
    void update_picture(const Frame& frame);
    void label_slices(const Frame& frame);
    bool move_crosshair(glm::vec2 start, glm::vec2 position);
    void show_widgets();

    /// Runs `work`. If that throws because of bad input or a lack of memory, the panel shows the
    /// message and the viewer keeps running.
    void attempt(const std::function<void()>& work);

    Display* display_;
    std::optional<Gpu> gpu_;
    std::optional<RendererKind> kind_;
    std::unique_ptr<Dataset> dataset_;
    std::unique_ptr<Renderer> renderer_;
    std::pair<RendererKind, VolumeTextures> made_for_{};
    std::optional<Panel> panel_;
    std::optional<glcu::viewer::Painter> labels_;
    std::optional<Canvas> picture_;  ///< The last one, without the panel and the labels.
    std::optional<std::tuple<Camera, Size, RendererKind>> pictured_;
    double milliseconds_ = 0.0;
    std::string notice_;

    std::string opening_name_;
    std::atomic<float> progress_ = 0.0F;
    std::atomic<bool> abandoned_ = false;
    std::future<Scan> scan_;  ///< Declared last, since its thread uses the members above.
};

/// Throws `BadInput` if the scan has no finite value.
void require_values(const Scan& scan, const std::filesystem::path& path);

/// Returns the name of a file or folder, even if its path ends in a slash.
std::string short_name(const std::filesystem::path& path);

}  // namespace demo::volume
