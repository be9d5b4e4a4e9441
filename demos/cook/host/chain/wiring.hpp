#pragma once

// Decides which outputs are connected to which inputs.

#include "cook/manifest/manifest.hpp"

#include <span>

namespace demo::cook {

/// Identifies an input or an output of one operator in a chain.
struct Port {
    std::size_t stage = 0;
    std::size_t attribute = 0;

    bool operator==(const Port&) const = default;
};

/// For each input of an operator, the output that is connected to it, if any.
using Connections = std::vector<std::optional<Port>>;

/// Whether the output holds the operator's private state, which is never connected to an input.
[[nodiscard]] bool is_state(const Attribute& output);

/// Connects the inputs of `next` to the outputs of the operators before it, starting with the
/// nearest operator. An output connects to the input with the same name and type. Failing that, an
/// output of variable size connects to the first unconnected input of its type. Images match
/// images, and volumes match volumes, regardless of their texel formats. An optional input connects
/// only to the operator directly before it.
[[nodiscard]] Connections match_inputs(std::span<const Manifest* const> before,
                                       const Manifest& next);

}  // namespace demo::cook
