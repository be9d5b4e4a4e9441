#pragma once

// What `cook run` is to do, worked out and checked without a GPU.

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
    std::vector<Assignment> assignments;  ///< In order. They go before a link to an output.
    std::vector<Port> cameras;            ///< The inputs that follow the display's camera.
};

/// Each of `settings` is NAME=VALUE for every input of that name, or OPERATOR.NAME=VALUE with an
/// operator's name or its place from 1. The inputs that are still open take the sources of their
/// kind in order. When those run out, one that needs a source shares an earlier operator's, or gets
/// the test card. Throws `BadInput` for a wrong setting, an input that stays open and a source that
/// nothing takes.
[[nodiscard]] ChainConfig configure_chain(std::vector<Manifest> manifests,
                                          std::vector<Source> sources,
                                          std::span<const std::string> settings);

}  // namespace demo::cook
