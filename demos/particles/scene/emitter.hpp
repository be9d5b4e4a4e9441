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

/// What stays the same for a whole run.
struct Setup {
    std::size_t count = 1;  ///< The most particles that live at once.
    unsigned seed = 1;

    /// More particles are smaller ones, so that scenes keep their shape. Gravity falls with the
    /// square of the radius, which keeps piles equally firm.
    [[nodiscard]] Parameters parameters() const;

    /// The steps a frame that give a natural speed at 60 frames a second, up to a limit.
    [[nodiscard]] int steps() const;
};

/// Makes a scene's particles on the host.
class Emitter {
public:
    static constexpr std::size_t batch_size = std::size_t{1} << 16U;

    /// Takes at most `batch_size` particles at a time.
    using Sink = std::function<void(std::span<const Particle>)>;

    Emitter(const Setup& setup, Scene scene);

    /// Hands over the particles that are due, before the simulation advances by `duration`.
    void emit(float duration, const Sink& sink);

    /// The time since the scene began, in units that are about a second at the natural speed.
    [[nodiscard]] float clock() const { return static_cast<float>(elapsed_ * speed_); }

private:
    struct Nozzle;

    void emit_block(const Sink& sink);
    void emit_layer(const Nozzle& nozzle, const Sink& sink);
    [[nodiscard]] std::vector<Nozzle> nozzles() const;
    void add(const Particle& particle, const Sink& sink);

    /// From -1 to 1.
    [[nodiscard]] float noise();

    Scene scene_;
    std::size_t count_;
    float radius_;
    float speed_;  ///< Of the jets.
    std::mt19937 random_;
    std::vector<Particle> batch_;
    std::size_t emitted_ = 0;
    double elapsed_ = 0.0;
    float travelled_;  ///< By the jets' latest layer.
};

}  // namespace demo::particles
