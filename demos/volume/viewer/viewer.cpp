#include "volume/viewer/viewer.hpp"

#include "common/errors.hpp"
#include "common/monitor/watchdog.hpp"
#include "readers/load.hpp"
#include "volume/viewer/controls.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <limits>

namespace demo::volume {
namespace {

constexpr int panel_margin = 300;
constexpr int timed_frames = 4;

std::unique_ptr<Renderer> make_renderer(RendererKind kind, const VolumeTextures& textures,
                                        const Canvas& canvas, std::optional<Gpu> gpu) {
    if (kind == RendererKind::fragment) return make_fragment_renderer(textures, canvas);
    if (kind == RendererKind::compute) return make_compute_renderer(textures, canvas);
    return gpu ? make_cuda_renderer(textures, canvas, gpu->stream, gpu->route)
               : make_host_renderer(textures, canvas);
}

}  // namespace

void require_values(const Scan& scan, const std::filesystem::path& path) {
    if (scan.statistics.finite > 0) return;
    throw BadInput{path.string() + ": nothing to show, as every voxel is NaN or infinite"};
}

std::string short_name(const std::filesystem::path& path) {
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

Viewer::Viewer(Display& display, std::unique_ptr<Dataset> dataset, const ViewerOptions& options,
               std::optional<Gpu> gpu)
    : display_{&display}, gpu_{gpu}, kind_{options.renderer} {
    show(std::move(dataset));
    Window* const window = display.window();
    if (window == nullptr) return;
    if (!options.no_panel) panel_.emplace(*window, "volume");
    window->set_drag_handler(
        [this](glm::vec2 start, glm::vec2 position) { return move_crosshair(start, position); });
}

Viewer::~Viewer() {
    abandoned_ = true;
    if (Window* window = display_->window()) window->set_drag_handler({});
}

void Viewer::show(std::unique_ptr<Dataset> dataset) {
    renderer_.reset();
    pictured_.reset();
    dataset_ = std::move(dataset);
    display_->camera() = dataset_->initial_camera();
    std::cout << dataset_->title() << '\n';
}

void Viewer::open(const std::filesystem::path& path) {
    abandoned_ = true;
    scan_ = {};  // Waits for the previous load to be cancelled.
    abandoned_ = false;
    progress_ = 0.0F;
    notice_.clear();
    opening_name_ = short_name(path);
    const int limit = gl::integer(GL_MAX_3D_TEXTURE_SIZE);
    scan_ = std::async(std::launch::async, [this, path, limit] {
        const LoadOptions options{.side_limit = [limit](const Scan&) { return limit; }};
        Scan scan = load(path, options, [this](double share) {
            if (abandoned_) throw BadInput{"the reading was abandoned"};
            progress_ = static_cast<float>(share);
        });
        require_values(scan, path);
        return scan;
    });
}

void Viewer::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const BadInput& refusal) {
        notice_ = refusal.what();
    } catch (const std::bad_alloc&) {
        notice_ = "out of memory";
    }
}

void Viewer::finish_opening() {
    if (!is_opening() || scan_.wait_for(std::chrono::seconds{0}) != std::future_status::ready)
        return;
    attempt([this] {
        const Scan scan = scan_.get();
        show(make_scan_dataset(opening_name_, scan, {}, gpu_));
        for (const std::string& notice : scan.notices) {
            notice_ += (notice_.empty() ? "" : "\n") + notice;
        }
    });
    if (!notice_.empty()) std::cerr << notice_ << '\n';
}

void Viewer::render(const Frame& frame, RendererKind kind) {
    const Size size = frame.canvas.size();
    const int margin = panel_ && size.width > 2 * panel_margin ? panel_margin : 0;
    const Scene scene = dataset_->prepare({frame.camera, size, margin}, frame.seconds);
    if (const std::pair wanted{kind, dataset_->textures()}; !renderer_ || wanted != made_for_) {
        renderer_.reset();
        renderer_ = make_renderer(kind, wanted.second, frame.canvas, gpu_);
        made_for_ = wanted;
    }
    renderer_->draw(scene);
}

double Viewer::time(const Frame& frame, RendererKind kind) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    render(frame, kind);
    // Reading a pixel waits for the picture, whether GL or CUDA wrote it.
    Rgba pixel;
    glGetTextureSubImage(frame.canvas.color(), 0, 0, 0, 0, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         sizeof pixel, &pixel);
    Watchdog::report_progress();
    return std::chrono::duration<double, std::milli>{Clock::now() - start}.count();
}

RendererKind Viewer::find_fastest(const Frame& frame) {
    if (!gpu_) return RendererKind::compute;
    std::pair fastest{std::numeric_limits<double>::max(), RendererKind::compute};
    std::cout << "Renderers, in ms a frame:";
    for (const auto& [name, kind] : renderer_names) {
        double best = time(frame, kind);
        for (int i = 0; i < timed_frames; ++i) best = std::min(best, time(frame, kind));
        fastest = std::min(fastest, {best, kind});
        std::cout << ' ' << name << ' ' << std::round(100.0 * best) / 100.0 << ',';
    }
    std::cout << " so using " << name_of(renderer_names, fastest.second) << '\n';
    return fastest.second;
}

void Viewer::update_picture(const Frame& frame) {
    const Size size = frame.canvas.size();
    const auto copy = [size](const Canvas& from, const Canvas& to) {
        glCopyImageSubData(from.color(), GL_TEXTURE_2D, 0, 0, 0, 0, to.color(), GL_TEXTURE_2D, 0, 0,
                           0, 0, size.width, size.height, 1);
    };
    const std::tuple wanted{frame.camera, size, *kind_};
    if (pictured_ == wanted && dataset_->is_unchanged()) {
        copy(*picture_, frame.canvas);
        if (!is_opening()) display_->rest();
        return;
    }
    if (panel_) {
        const double taken = time(frame, *kind_);
        milliseconds_ = milliseconds_ > 2.0 * taken ? taken : std::lerp(taken, milliseconds_, 0.8);
    } else {
        render(frame, *kind_);
    }
    pictured_.reset();
    if (!display_->may_rest() || !dataset_->is_unchanged()) return;
    if (!picture_) picture_.emplace(size);
    picture_->resize(size);
    copy(frame.canvas, *picture_);
    pictured_ = wanted;
}

void Viewer::label_slices(const Frame& frame) {
    const std::optional<Slices> slices = dataset_->slices();
    if (!slices) return;
    glcu::viewer::Overlay overlay;
    slices->annotate(overlay, {});
    if (!labels_) labels_.emplace();
    frame.canvas.bind();
    labels_->draw(overlay, frame.canvas.size());
}

bool Viewer::move_crosshair(glm::vec2 start, glm::vec2 position) {
    const std::optional<Slices> slices = dataset_->slices();
    const Slices::Plane* const plane = slices ? slices->plane_at(start) : nullptr;
    if (plane != nullptr) dataset_->set_focus(slices->snapped(slices->point_at(*plane, position)));
    return plane != nullptr;
}

void Viewer::draw(const Frame& frame) {
    if (Window* window = display_->window()) {
        if (const auto dropped = window->take_dropped()) open(*dropped);
    }
    finish_opening();
    if (!kind_) kind_ = find_fastest(frame);
    update_picture(frame);
    if (!panel_) return;
    label_slices(frame);
    panel_->draw(frame, [this] { show_widgets(); });
}

void Viewer::show_widgets() {
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + panel_width);
    ImGui::TextUnformatted(dataset_->title().c_str());
    attempt([this] { dataset_->show_widgets(); });
    ImGui::Separator();
    choose_button(*kind_, renderer_names);
    ImGui::Text("%.2f ms a frame", milliseconds_);
    if (is_opening()) {
        ImGui::ProgressBar(progress_, {panel_width, 0.0F}, opening_name_.c_str());
    } else {
        ImGui::TextDisabled("Drop a file here to open it.");
    }
    if (!notice_.empty()) ImGui::TextColored({1.0F, 0.72F, 0.3F, 1.0F}, "%s", notice_.c_str());
    ImGui::PopTextWrapPos();
}

}  // namespace demo::volume
