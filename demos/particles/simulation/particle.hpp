#pragma once

#include <vector_types.h>

#include <limits>

namespace demo::particles {

inline constexpr float forever = std::numeric_limits<float>::infinity();

/// A sphere in the box from -1 to 1, where y points up.
struct alignas(16) Particle {
    float3 position{};
    /// The time left. At zero or below, the next step removes the particle.
    float lifetime = forever;
    float3 velocity{};
    uchar4 colour{255, 255, 255, 255};
};

}  // namespace demo::particles
