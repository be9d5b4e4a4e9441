#include "common/monitor/context_monitor.hpp"

#include "common/errors.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <string_view>

namespace demo {
namespace {

/// The storage buffer binding of shaders/probe.glsl. No other shader of the demos uses it.
constexpr GLuint probe_binding = 7;

std::optional<Watchdog::Seconds> timeout_from_environment() {
    const char* variable = std::getenv("GLCU_DEMO_TIMEOUT");
    if (variable == nullptr || *variable == '\0') return std::nullopt;
    const std::string_view text{variable};
    double seconds = 0.0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
    if (error != std::errc{} || end != text.data() + text.size() || !(seconds > 0.0)) {
        throw BadInput{"GLCU_DEMO_TIMEOUT takes a number of seconds above 0, not '" +
                       std::string{text} + "'"};
    }
    return Watchdog::Seconds{seconds};
}

Watchdog start_watchdog(Size picture) {
    gl::check_reset_status();
    const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (name == nullptr) exit_with_lost_context("it does not answer queries");
    const std::string_view renderer{name};
    const bool software = renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe");

    constexpr double pixels_in_4k = 3840.0 * 2160.0;
    const double scale = std::max(1.0, picture.width * (picture.height / pixels_in_4k));
    const Watchdog::Seconds by_default{software ? 10.0 : 60.0 * scale};
    return {timeout_from_environment().value_or(by_default), software};
}

/// Any working context compiles the probe's shaders.
gl::Program make_probe_program(std::initializer_list<std::string_view> files) {
    try {
        return gl::make_program(files);
    } catch (const Unavailable& error) {
        exit_with_lost_context(error.what());
    }
}

}  // namespace

ContextMonitor::ContextMonitor(std::optional<int> cuda_device, Size picture)
    : cuda_device_{cuda_device},
      watchdog_{start_watchdog(picture)},
      draw_{make_probe_program({"fullscreen.vert", "probe.frag"})},
      dispatch_{make_probe_program({"probe.comp"})} {
    glNamedFramebufferParameteri(framebuffer_.name(), GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    glNamedFramebufferParameteri(framebuffer_.name(), GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);

    // Reading through a persistent mapping does not wait for commands issued after the probe.
    constexpr GLbitfield flags = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    constexpr std::array<GLuint, 2> zeros{};
    glNamedBufferStorage(buffer_.name(), sizeof zeros, zeros.data(), flags);
    results_ =
        static_cast<const GLuint*>(glMapNamedBufferRange(buffer_.name(), 0, sizeof zeros, flags));
    if (results_ == nullptr) exit_with_lost_context("it cannot map a buffer");
    verify();
}

ContextMonitor::~ContextMonitor() { verify_unless_cuda_faulted(); }

void ContextMonitor::verify_unless_cuda_faulted() noexcept {
    const cudaError_t cuda_status = cuda_device_ ? cudaStreamQuery(nullptr) : cudaSuccess;
    if (cuda_status == cudaSuccess || cuda_status == cudaErrorNotReady) verify();
}

void ContextMonitor::end_frame() noexcept {
    glFlush();
    check_probe();
    submit_probe();
}

void ContextMonitor::verify() noexcept {
    end_frame();
    check_probe();
}

void ContextMonitor::submit_probe() noexcept {
    const auto binding = [](GLenum name) { return static_cast<GLuint>(gl::integer(name)); };
    const GLuint program = binding(GL_CURRENT_PROGRAM);
    const GLuint vertex_array = binding(GL_VERTEX_ARRAY_BINDING);
    const GLuint framebuffer = binding(GL_DRAW_FRAMEBUFFER_BINDING);
    std::array<GLint, 4> viewport{};
    glGetIntegerv(GL_VIEWPORT, viewport.data());

    ++serial_;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, probe_binding, buffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    glBindVertexArray(no_vertices_.name());
    glViewport(0, 0, 1, 1);
    glUseProgram(draw_.name());
    glUniform1ui(0, serial_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(dispatch_.name());
    glUniform1ui(0, serial_);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
    pending_.emplace();

    // A program that was deleted while it was current has ceased to exist by now.
    glUseProgram(glIsProgram(program) == GL_TRUE ? program : 0);
    glBindVertexArray(vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

void ContextMonitor::check_probe() noexcept {
    if (!pending_) return;
    pending_->wait();
    pending_.reset();
    if (results_[0] != serial_ || results_[1] != serial_) {
        exit_with_lost_context("it accepts commands but does not execute them");
    }
    Watchdog::report_progress();
}

}  // namespace demo
