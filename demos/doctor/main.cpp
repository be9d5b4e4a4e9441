// Reports whether OpenGL and CUDA can share memory on this machine. If they cannot, it gives the
// cause and a remedy.

#include "common/display/window.hpp"
#include "common/egl_context.hpp"
#include "common/errors.hpp"
#include "common/program.hpp"
#include "doctor/report.hpp"

#include <glcu/diagnose.hpp>

#include <iostream>
#include <optional>
#include <stdexcept>

namespace {

/// Examines a window's context, since that is what an application gets. Falls back to a headless
/// context.
glcu::Diagnosis examine(bool headless) {
    demo::Camera camera;
    std::optional<demo::Window> window;
    std::optional<demo::EglContext> context;
    const auto attempt = [](const char* what, const auto& make) {
        try {
            make();
        } catch (const demo::Unavailable& error) {
            std::cerr << "No " << what << " (" << error.what() << ").\n";
        }
    };
    if (!headless)
        attempt("window", [&] { window.emplace("glcu-doctor", demo::Size{64, 64}, camera); });
    if (!window)
        attempt("headless context", [&] { context.emplace(demo::EglOptions{.cuda_device = 0}); });
    return glcu::diagnose();
}

}  // namespace

int main(int argc, char** argv) {
    demo::Program program{"glcu-doctor", "Finds out whether OpenGL and CUDA can share memory here"};
    bool json = false;
    bool headless = false;
    program.add("--json", json, "Print one JSON object");
    program.add("--headless", headless, "Examine an EGL context even where there is a display");
    return program.run(argc, argv, [&] {
        const auto [facts, advice] = examine(headless);
        std::cout << (json ? demo::doctor::json_report : demo::doctor::text_report)(facts, advice);
        demo::flush_standard_output();
        if (!advice.route) throw demo::Unavailable{"glcu cannot work here"};
        if (advice.finding == glcu::Finding::round_trip_failed)
            throw std::runtime_error{advice.cause};
    });
}
