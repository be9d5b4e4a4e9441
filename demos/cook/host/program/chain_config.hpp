#pragma once

// The chain that `cook run` builds from its arguments. It is resolved and validated without a GPU.

#include "cook/host/chain/wiring.hpp"
#include "cook/host/inputs/sources.hpp"

namespace demo::cook {

struct ChainConfig {
    struct Assignment {
        Port input;
        Value value;
    };
    struct SourceLink {
        Port input;
        std::size_t source = 0;
    };

    std::vector<Manifest> manifests;
    std::vector<Source> sources;
    std::vector<SourceLink> source_links;
    /// Applied in order. They override connections to outputs.
    std::vector<Assignment> assignments;
    std::vector<Port> cameras;  ///< The inputs that follow the display's camera.
};

/// Decides where each input gets its data. Each of `settings` is either NAME=VALUE, which sets
/// every input with that name, or OPERATOR.NAME=VALUE, where OPERATOR is an operator's name or its
/// position, counted from 1.
///
/// Inputs that are still unconnected take the sources of their kind in order. When the sources run
/// out, a required input shares one with an earlier operator, or gets the test card if it is an
/// image. Throws `BadInput` for an invalid setting, a required input without data, or an unused
/// source.
[[nodiscard]] ChainConfig configure_chain(std::vector<Manifest> manifests,
                                          std::vector<Source> sources,
                                          std::span<const std::string> settings);

}  // namespace demo::cook
