#pragma once

#include "particles/scene/scene_driver.hpp"

#include <glcu/options.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace demo::particles {

/// Particles in two GL buffers, of float4 and uchar4.
struct Vertices {
    unsigned positions = 0;
    unsigned colors = 0;
    std::size_t count = 0;
    std::uint64_t serial = 0;  ///< Changes when the contents do.
};

/// How far the simulation has come.
struct Progress {
    std::size_t count = 0;
    Sphere ball;
    std::int64_t steps = 0;     ///< Since the program started.
    double step_seconds = 0.0;  ///< The mean of the latest frame's steps.

    void add_steps(int more, double seconds) {
        steps += more;
        if (more > 0) step_seconds = seconds / more;
    }
};

/// What there is to draw. It holds until the next `advance`.
struct Snapshot {
    Vertices vertices;
    Progress progress;
};

/// A way to run the simulation and bring its particles to GL. It lives on the GL thread.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// Call it once a frame.
    virtual Snapshot advance(const FrameRequest& request) = 0;
};

struct CudaSetup {
    Setup setup;
    int batches = 1;
    int device = 0;  ///< The GPU that simulates.
    glcu::Route route = glcu::Route::automatic;
};

/// Steps on the GL thread, whose current device must be the one that simulates.
std::unique_ptr<Engine> make_inline_engine(const CudaSetup& cuda);

inline constexpr unsigned swap_chain_frames = 4;

/// Steps on a worker. It drops the orders that come while the worker is behind.
std::unique_ptr<Engine> make_threaded_engine(const CudaSetup& cuda);

/// Steps the host reference on the GL thread.
std::unique_ptr<Engine> make_host_engine(const Setup& setup);

}  // namespace demo::particles
