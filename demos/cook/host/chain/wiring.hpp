#pragma once

// Which output feeds which input.

#include "cook/manifest/manifest.hpp"

#include <span>

namespace demo::cook {

/// An input or an output of the operator at one place in a chain.
struct Port {
    std::size_t stage = 0;
    std::size_t attribute = 0;

    bool operator==(const Port&) const = default;
};

/// For each input of an operator, the output that feeds it.
using Connections = std::vector<std::optional<Port>>;

/// Whether the output holds what its operator remembers, which no other operator gets.
[[nodiscard]] bool is_state(const Attribute& output);

/// Matches the inputs of `next` with the outputs of the operators before it, the nearest first. An
/// output feeds the input of its name, or else, if it has a size, the first open input of its type.
/// Images match images, and volumes volumes, whatever their formats. An optional input is fed only
/// by the operator just before.
[[nodiscard]] Connections match_inputs(std::span<const Manifest* const> before,
                                       const Manifest& next);

}  // namespace demo::cook
