#pragma once

// Ways in which a program ends while its viewer is at work. Each needs a process of its own.

#include "support/checks.hpp"
#include "unit/viewer/samples.hpp"
#include "unit/viewer/screen.hpp"

#include <cuda_runtime_api.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace glcu::test {

inline bool has_viewer_thread() {
    return std::ranges::any_of(std::filesystem::directory_iterator{"/proc/self/task"},
                               [](const auto& task) {
                                   std::string name;
                                   std::getline(std::ifstream{task.path() / "comm"}, name);
                                   return name == "glcu viewer";
                               });
}

/// Shows a new volume in device memory until the window has drawn it, and returns it.
inline AnyPixels show_until_drawn(Viewer& viewer) {
    constexpr int side = 16;
    const std::vector<float> ball = soft_ball(side, {8, 8, 8}, 6);
    const std::size_t bytes = ball.size() * sizeof(float);
    void* memory = nullptr;
    if (cudaMalloc(&memory, bytes) != cudaSuccess ||
        cudaMemcpy(memory, ball.data(), bytes, cudaMemcpyHostToDevice) != cudaSuccess) {
        throw std::runtime_error{"cannot make the volume"};
    }
    const AnyPixels volume = planar(memory, ElementType::float32, {side, side, side}, 1);
    const bool drawn = eventually([&] {
        viewer.show_volume(nullptr, volume);
        return viewer.status().renders >= 3;
    });
    if (!drawn) throw std::runtime_error{"the window draws nothing"};
    return volume;
}

/// Exits with 7 in the middle of a loop. The code is 1 instead if the viewer's thread is still
/// there when a library shuts down that started after the window opened.
[[noreturn]] inline void exit_in_mid_loop(Viewer& viewer) {
    alarm(60);
    std::atexit([] {
        if (!eventually([] { return !has_viewer_thread(); })) std::_Exit(1);
    });
    viewer.show_volume(nullptr, show_until_drawn(viewer));
    std::exit(has_viewer_thread() ? 7 : 2);
}

inline void expect_clean_exits() {
    constexpr ViewerOptions window{200, 200, WindowMode::required};
    const auto with_local_viewer = [&] {
        static const VirtualScreen screen;
        Viewer viewer{"local", window};
        exit_in_mid_loop(viewer);
    };
    const auto with_static_viewer = [&] {
        static const VirtualScreen screen;
        static Viewer viewer{"static", window};
        exit_in_mid_loop(viewer);
    };
    EXPECT_EXIT(with_local_viewer(), testing::ExitedWithCode(7), "");
    EXPECT_EXIT(with_static_viewer(), testing::ExitedWithCode(7), "");
}

/// Resets the device under a live window, as many programs do in their last line.
inline void expect_to_survive_a_reset() {
    const auto program = [] {
        alarm(60);
        static const VirtualScreen screen;
        {
            Viewer viewer{"reset", {200, 200, WindowMode::required}};
            const AnyPixels volume = show_until_drawn(viewer);
            for (int frame = 0; frame < 100; ++frame) viewer.show_volume(nullptr, volume);
            // CUDA forbids a reset while another thread is in one of its calls.
            std::ignore = viewer.png();
            if (cudaDeviceReset() != cudaSuccess) std::_Exit(1);
            // The thread looks for new frames when it wakes.
            viewer.remove("no such name");
            if (viewer.wait_for(0.1) || !refuses(Reason::wrong_cuda_context, {"destroyed"},
                                                 [&] { std::ignore = viewer.png(); }))
                std::_Exit(2);
        }
        std::exit(7);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(7), "");
}

}  // namespace glcu::test
