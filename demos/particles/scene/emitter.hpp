#pragma once

#include "particles/simulation/parameters.hpp"
#include "particles/simulation/particle.hpp"

#include <cstddef>
#include <functional>
#include <random>
#include <span>
#include <vector>

namespace demo::particles {

enum class Scene { fountain, block, pour };

/// The settings that are fixed for a whole run.
struct Setup {
    std::size_t count = 1;  ///< The maximum number of live particles.
    unsigned seed = 1;

    /// The default parameters. The radius shrinks as the count grows, so that scenes keep their
    /// shape. Gravity scales with the square of the radius, which keeps piles equally stiff.
    [[nodiscard]] Parameters parameters() const;

    /// The number of steps per frame, at most 10, that looks natural at 60 frames per second.
    [[nodiscard]] int steps() const;
};

/// Creates a scene's particles on the host.
class Emitter {
public:
    static constexpr std::size_t batch_size = std::size_t{1} << 16U;

    /// Receives at most `batch_size` particles in each call.
    using Sink = std::function<void(std::span<const Particle>)>;

    Emitter(const Setup& setup, Scene scene);

    /// Passes the particles that are due to `sink`. Call it before advancing the simulation by
    /// `duration`.
    void emit(float duration, const Sink& sink);

    /// The time since the scene began. One unit is about a second at the default speed.
    [[nodiscard]] float clock() const { return static_cast<float>(elapsed_ * speed_); }

private:
    struct Nozzle;

    void emit_block(const Sink& sink);
    void emit_layer(const Nozzle& nozzle, const Sink& sink);
    [[nodiscard]] std::vector<Nozzle> nozzles() const;
    void add(const Particle& particle, const Sink& sink);

    /// A random number from -1 to 1.
    [[nodiscard]] float noise();

    Scene scene_;
    std::size_t count_;
    float radius_;
    float speed_;  ///< The speed of the jets.
    std::mt19937 random_;
    std::vector<Particle> batch_;
    std::size_t emitted_ = 0;
    double elapsed_ = 0.0;
    float travelled_;  ///< The distance that the jets' latest layer has travelled.
};

}  // namespace demo::particles
