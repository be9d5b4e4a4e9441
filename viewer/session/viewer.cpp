#include "viewer/session/session.hpp"

#include <glcu/viewer.hpp>

#include <algorithm>

namespace glcu {

Viewer::Viewer(const std::string& title, const ViewerOptions& options) {
    viewer::check_options(options);
    session_ = std::make_unique<viewer::Session>(title, options);
}

Viewer::Viewer(Viewer&& other) noexcept = default;

Viewer& Viewer::operator=(Viewer&& other) noexcept {
    Viewer taken{std::move(other)};
    std::swap(session_, taken.session_);
    return *this;
}

Viewer::~Viewer() {
    // A child of fork() would wait for ever for its parent's thread.
    if (session_ && session_->is_forked()) std::ignore = session_.release();
}

viewer::Session& Viewer::session() const {
    if (!session_) {
        detail::fail(Reason::moved_from,
                     "the Viewer was moved from; use the one that it was moved to");
    }
    if (session_->is_forked()) {
        detail::fail(Reason::used_after_fork,
                     "a Viewer cannot be used in a child of fork(), which lacks its thread");
    }
    return *session_;
}

void Viewer::show_image(cudaStream_t stream, const AnyPixels& image, const ShowOptions& options) {
    session().show(stream, {viewer::Kind::image, image}, options);
}

void Viewer::show_volume(cudaStream_t stream, const AnyPixels& volume, const ShowOptions& options) {
    session().show(stream, {viewer::Kind::volume, volume}, options);
}

void Viewer::show_points(cudaStream_t stream, const AnyPixels& positions,
                         const ShowOptions& options) {
    session().show(stream, {viewer::Kind::points, positions}, options);
}

void Viewer::show_points(cudaStream_t stream, const AnyPixels& positions, const AnyPixels& colors,
                         const ShowOptions& options) {
    session().show(stream, {viewer::Kind::points, positions, colors}, options);
}

void Viewer::remove(const std::string& name) { session().remove(name); }

std::vector<std::byte> Viewer::png() {
    std::vector<std::byte> bytes;
    session().with_newest_frames([&](viewer::Stage& stage) { bytes = stage.png(); });
    return bytes;
}

void Viewer::save_png(const std::string& path) { viewer::write_file(path, png()); }

ArrayStatistics Viewer::statistics(const std::string& name) {
    ArrayStatistics found;
    session().with_newest_frames([&](viewer::Stage& stage) {
        viewer::Pane* const pane = stage.workspace().find(name);
        if (pane == nullptr || !pane->has_frame()) {
            detail::fail(Reason::invalid_argument,
                         {"the viewer shows no array with the name \"", name, "\""});
        }
        found = pane->statistics();
    });
    return found;
}

void Viewer::set_paused(bool paused) {
    const auto set = [paused](viewer::Stage& stage) { stage.workspace().set_paused(paused); };
    if (paused) {
        session().with_newest_frames(set);
    } else {
        session().thread().run(set);
    }
}

ViewerStatus Viewer::status() const { return session().thread().status(); }

bool Viewer::is_open() const { return !wait_for(0.0); }

void Viewer::wait() const {
    while (!wait_for(3600.0)) {
    }
}

bool Viewer::wait_for(double seconds) const {
    const std::chrono::duration<double> limit{seconds > 0.0 ? std::min(seconds, 1e9) : 0.0};
    const bool closed = session().thread().wait_until_closed(
        std::chrono::duration_cast<viewer::Clock::duration>(limit));
    session().thread().check();
    return closed;
}

void Viewer::close() {
    if (session().thread().is_stopping()) return;
    session().thread().run([](viewer::Stage& stage) { stage.close(); });
}

}  // namespace glcu
