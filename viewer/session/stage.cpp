#include "viewer/session/stage.hpp"

#include "viewer/base/png.hpp"

#include <glcu/detail/base/report.hpp>
#include <glcu/detail/base/text.hpp>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace glcu::viewer {

Clock::duration interval_of(const ViewerOptions& options) {
    return std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>{1.0 / options.frame_rate});
}

bool write_file(const std::string& path, std::span<const std::byte> bytes, bool only_new) {
    const auto refuse = [&](int error) {
        detail::fail(Reason::unwritable_file,
                     {"cannot write \"", path, "\": ", std::generic_category().message(error)});
    };
    std::FILE* const file = std::fopen(path.c_str(), only_new ? "wbx" : "wb");
    if (file == nullptr && only_new && errno == EEXIST) return false;
    if (file == nullptr) refuse(errno);
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const int write_error = errno;
    if (std::fclose(file) != 0 || !written) refuse(written ? errno : write_error);
    return true;
}

Stage::Stage(std::string title, const ViewerOptions& options)
    : title_{std::move(title)},
      size_{options.width, options.height},
      interval_{interval_of(options)} {
    if (options.window == WindowMode::none) return;
    try {
        window_.emplace(title_, size_);
    } catch (const Error& error) {
        const detail::Text cause{"the viewer cannot open a window: ", error.what()};
        if (options.window == WindowMode::required) detail::fail(Reason::no_display, cause);
        detail::report(cause.str() + "; it can still save pictures");
        return;
    }
    painter_.emplace();
    open_ = true;
}

void Stage::close() {
    if (std::exchange(open_, false)) window_->hide();
}

void Stage::read_input() {
    while (const std::optional<Input> input = open_ ? window_->next_input() : std::nullopt) {
        if (input->type == Input::Type::close) close();
        inputs_.push_back(*input);
    }
}

std::size_t Stage::drivers_started() const {
    return (painter_ ? 1U : 0U) + (workspace_.status().window_updates > 0 ? 1U : 0U) +
           workspace_.processors_used();
}

void Stage::update() {
    read_input();
    for (const Input& input : std::exchange(inputs_, {})) {
        workspace_.handle(input);
        if (workspace_.take_save_request()) save_for_user();
    }
    const Clock::time_point now = Clock::now();
    if (!open_ || window_->is_minimised() || now < next_picture_) return;
    workspace_.collect();
    if (!workspace_.has_changed()) return;
    const Size size = window_->size();
    const Overlay overlay = workspace_.draw_window(painter_->gl(), size);
    if (!open_) return;  // It was closed during a wait for the GPU.
    painter_->draw_alone(overlay, size);
    window_->swap_buffers();
    // Counting from when this picture was due keeps the rate, although the thread wakes late.
    next_picture_ = (now - next_picture_ < interval_ ? next_picture_ : now) + interval_;
}

bool Stage::is_live() const {
    return open_ && !window_->is_minimised() && !workspace_.status().paused;
}

std::optional<Clock::time_point> Stage::deadline() const {
    if (!inputs_.empty()) return Clock::now();
    if (!open_) return std::nullopt;
    if (window_->has_input()) return Clock::now();
    if (window_->is_minimised()) return std::nullopt;
    if (workspace_.has_changed()) return next_picture_;
    // The stream cannot wake the thread cheaply when a copy is done, so the thread looks.
    constexpr std::chrono::milliseconds between_looks{2};
    if (workspace_.expects_more()) return std::max(next_picture_, Clock::now() + between_looks);
    return std::nullopt;
}

const GlFunctions& Stage::gl() {
    if (!window_ && !headless_) headless_.emplace(workspace_.cuda_device());
    if (!painter_) painter_.emplace();
    return painter_->gl();
}

std::vector<std::byte> Stage::png() {
    const Size size = window_ ? Workspace::above_toolbar(window_->size()) : size_;
    const Overlay panes = workspace_.draw_panes(gl(), size, false);
    return encode_png(size, painter_->capture(panes, size));
}

/// Writes TITLE-1.png in the working directory, or the next such name that is free.
void Stage::save_for_user() {
    std::string stem = title_.empty() ? "glcu" : title_.substr(0, 64);
    std::ranges::replace_if(
        stem, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    const std::vector<std::byte> bytes = png();
    try {
        std::string path;
        for (int number = 1; path.empty() || !write_file(path, bytes, true); ++number) {
            path = detail::Text{stem, "-", number, ".png"}.str();
        }
        workspace_.set_notice("saved " + path);
    } catch (const Error& error) {
        workspace_.set_notice(error.what());
    }
}

}  // namespace glcu::viewer
