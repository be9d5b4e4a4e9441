#pragma once

#include <memory>
#include <optional>

namespace glcu::viewer {

/// An OpenGL 4.5 context that needs no display. It is current on the thread that made it.
class HeadlessContext {
public:
    /// Takes the EGL device of `cuda_device` if there is one, and else the first that works. Throws
    /// Reason::no_egl_device if none does.
    explicit HeadlessContext(std::optional<int> cuda_device);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    struct Egl;
    std::unique_ptr<const Egl> egl_;
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace glcu::viewer
