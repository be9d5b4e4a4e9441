#pragma once

#include "particles/scene/scene_driver.hpp"

#include <glcu/options.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace demo::particles {

/// The GL buffers that hold the particles' positions (float4) and colours (uchar4).
struct Vertices {
    unsigned positions = 0;
    unsigned colors = 0;
    std::size_t count = 0;
    std::uint64_t serial = 0;  ///< Changes whenever the contents change.
};

/// How far the simulation has come.
struct Progress {
    std::size_t count = 0;
    Sphere ball;
    std::int64_t steps = 0;     ///< Since the program started.
    double step_seconds = 0.0;  ///< The mean time of a step in the latest frame.

    void add_steps(int more, double seconds) {
        steps += more;
        if (more > 0) step_seconds = seconds / more;
    }
};

/// The state to draw. It stays valid until the next call of `advance`.
struct Snapshot {
    Vertices vertices;
    Progress progress;
};

/// Runs the simulation and delivers its particles to GL. Use it only on the GL thread.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// Call this once for each frame.
    virtual Snapshot advance(const FrameRequest& request) = 0;
};

struct CudaSetup {
    Setup setup;
    int batches = 1;
    int device = 0;  ///< The GPU that simulates.
    glcu::Route route = glcu::Route::automatic;
};

/// Simulates on the GL thread. `cuda.device` must be that thread's current device.
std::unique_ptr<Engine> make_inline_engine(const CudaSetup& cuda);

inline constexpr unsigned swap_chain_frames = 4;

/// Simulates on a worker thread. Requests that arrive while the worker is behind are dropped.
std::unique_ptr<Engine> make_threaded_engine(const CudaSetup& cuda);

/// Runs the host reference on the GL thread.
std::unique_ptr<Engine> make_host_engine(const Setup& setup);

}  // namespace demo::particles
