#include "particles/scene/emitter.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace demo::particles {
namespace {

constexpr float turn = 2.0F * std::numbers::pi_v<float>;
constexpr glm::vec3 up{0, 1, 0};

/// The total volume of the particles' bounding cubes. The box's volume is 8.
constexpr float total_volume = 1.5F;
constexpr float largest_radius = 0.05F;
/// The distance between the centres of new particles, in radii.
constexpr float block_spacing = 2.04F;
constexpr float jet_spacing = 2.2F;
/// How high a jet would rise if it pointed straight up.
constexpr float jet_height = 1.5F;
constexpr int fountain_jets = 5;

float3 to_cuda(glm::vec3 v) { return {v.x, v.y, v.z}; }

/// A cyclic palette with a period of 1: blue, teal, gold, coral, violet.
uchar4 palette(float place, float brightness) {
    constexpr std::array<glm::vec3, 5> stops{
        {{50, 120, 245}, {40, 215, 200}, {255, 210, 80}, {255, 95, 75}, {175, 75, 225}}};
    const float along = glm::fract(place) * stops.size();
    const auto first = static_cast<std::size_t>(along);
    const glm::vec<3, unsigned char> color{brightness * glm::mix(stops[first % stops.size()],
                                                                 stops[(first + 1) % stops.size()],
                                                                 glm::fract(along))};
    return {color.x, color.y, color.z, 255};
}

float jet_speed(const Parameters& parameters) {
    return std::sqrt(2.0F * parameters.gravity * jet_height);
}

}  // namespace

Parameters Setup::parameters() const {
    Parameters parameters;
    parameters.radius =
        std::min(0.5F * std::cbrt(total_volume / static_cast<float>(count)), largest_radius);
    parameters.gravity = 0.5F * parameters.radius * parameters.radius;
    parameters.damping = 0.05F;
    parameters.shear = 0.03F;
    return parameters;
}

int Setup::steps() const {
    constexpr float jet_travel_per_frame = 0.04F;
    const Parameters defaults = parameters();
    const float steps = jet_travel_per_frame / (jet_speed(defaults) * defaults.time_step);
    return std::clamp(static_cast<int>(std::lround(steps)), 1, 10);
}

struct Emitter::Nozzle {
    glm::vec3 centre;
    glm::vec3 direction;
    float radius;
    float hue;
};

Emitter::Emitter(const Setup& setup, Scene scene)
    : scene_{scene},
      count_{setup.count},
      radius_{setup.parameters().radius},
      speed_{jet_speed(setup.parameters())},
      random_{setup.seed},
      travelled_{jet_spacing * radius_} {}

float Emitter::noise() { return (static_cast<float>(random_() >> 8U) / 0x1p23F) - 1.0F; }

void Emitter::add(const Particle& particle, const Sink& sink) {
    batch_.push_back(particle);
    ++emitted_;
    if (batch_.size() < batch_size) return;
    sink(batch_);
    batch_.clear();
}

void Emitter::emit(float duration, const Sink& sink) {
    if (scene_ == Scene::block) {
        emit_block(sink);
    } else {
        while (travelled_ >= jet_spacing * radius_) {
            travelled_ -= jet_spacing * radius_;
            for (const Nozzle& nozzle : nozzles()) emit_layer(nozzle, sink);
        }
        travelled_ += speed_ * duration;
    }
    if (!batch_.empty()) sink(batch_);
    batch_.clear();
    elapsed_ += duration;
}

/// Emits a tower in the far left corner, coloured by height.
void Emitter::emit_block(const Sink& sink) {
    const float spacing = block_spacing * radius_;
    const auto side = static_cast<std::size_t>(std::ceil(0.96F / spacing));
    const std::size_t layers = (count_ + (side * side) - 1) / (side * side);
    while (emitted_ < count_) {
        const std::size_t row = emitted_ / side;
        const std::size_t layer = row / side;
        const glm::vec3 cell{emitted_ % side, layer, row % side};
        const glm::vec3 jitter{noise(), noise(), noise()};
        const float height = cell.y / static_cast<float>(layers);
        add({.position = to_cuda(spacing * (cell + 0.5F + 0.009F * jitter) - 1.0F),
             .colour = palette(0.8F * height, 0.92F + (0.08F * noise()))},
            sink);
    }
}

std::vector<Emitter::Nozzle> Emitter::nozzles() const {
    const float time = clock() - travelled_;  // The time at which the layer left the nozzle.
    const auto outwards = [](float angle) {
        return glm::vec3{std::cos(angle), 0, std::sin(angle)};
    };
    if (scene_ == Scene::pour) {
        const glm::vec3 out = outwards(0.6F * time);
        return {{0.45F * out + 0.9F * up, -up, 0.15F, 0.04F * time}};
    }
    std::vector<Nozzle> jets;
    for (int jet = 0; jet < fountain_jets; ++jet) {
        const float share = static_cast<float>(jet) / fountain_jets;
        const glm::vec3 out = outwards((turn * share) + (0.2F * time));
        const float lean = 0.15F + (0.02F * std::sin((0.7F * time) + (turn * share)));
        jets.push_back({0.17F * out - 0.66F * up, glm::normalize(up + lean * out), 0.075F,
                        share + 0.01F * time});
    }
    return jets;
}

/// Emits a disc of particles across the jet, at the distance that it has travelled since it was
/// due.
void Emitter::emit_layer(const Nozzle& nozzle, const Sink& sink) {
    const float spacing = jet_spacing * radius_;
    const glm::vec3 side = glm::normalize(glm::cross(nozzle.direction, {0, 0, 1}));
    const glm::vec3 front = glm::cross(nozzle.direction, side);
    const int reach = static_cast<int>(nozzle.radius / spacing);
    std::vector<glm::vec3> offsets;
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const glm::vec3 offset =
                spacing * (static_cast<float>(column) * side + static_cast<float>(row) * front);
            if (glm::length(offset) <= nozzle.radius) offsets.push_back(offset);
        }
    }
    // A fountain particle expires just before its slot is needed for a new one.
    const float layers =
        static_cast<float>(count_) / static_cast<float>(offsets.size() * fountain_jets);
    const float lifetime = std::max(0.97F * layers * spacing, 2.0F * jet_height) / speed_;
    // The speed lost to gravity, as a fraction of the jet's speed.
    const float fall = travelled_ / (2.0F * jet_height);
    const glm::vec3 centre = nozzle.centre + travelled_ * (nozzle.direction - 0.5F * fall * up);
    const glm::vec3 heading = nozzle.direction - fall * up;
    const bool pouring = scene_ == Scene::pour;
    for (const glm::vec3& offset : offsets) {
        if (pouring && emitted_ == count_) return;
        const glm::vec3 scatter{noise(), noise(), noise()};
        add({.position = to_cuda(centre + offset),
             .lifetime = pouring ? forever : lifetime * (1.0F + (0.1F * noise())),
             .velocity = to_cuda(speed_ * (heading + 0.008F * scatter)),
             .colour = palette(nozzle.hue + (0.03F * noise()), 0.92F + (0.08F * noise()))},
            sink);
    }
}

}  // namespace demo::particles
