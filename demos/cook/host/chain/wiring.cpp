#include "cook/host/chain/wiring.hpp"

#include <algorithm>

namespace demo::cook {
namespace {

bool fits(const Type& output, const Type& input) {
    return output.kind == input.kind &&
           (is_texture(input) ||
            (output.scalar == input.scalar && output.components == input.components));
}

bool matches_by_name(const Attribute& output, const Attribute& input) {
    return output.name == input.name && fits(output.type, input.type);
}

bool matches_by_type(const Attribute& output, const Attribute& input) {
    return has_size(input.type) && fits(output.type, input.type) &&
           output.type.role == input.type.role;
}

}  // namespace

bool is_state(const Attribute& output) { return output.name.starts_with("state:"); }

Connections match_inputs(std::span<const Manifest* const> before, const Manifest& next) {
    Connections connections(next.inputs.size());
    const auto offer = [&](Port port, const auto& matches) {
        const Attribute& output = before[port.stage]->outputs[port.attribute];
        if (is_state(output) || std::ranges::count(connections, std::optional{port}) > 0) return;
        for (std::size_t input = 0; input < connections.size(); ++input) {
            const bool too_far = next.inputs[input].optional && port.stage + 1 < before.size();
            if (connections[input] || too_far || !matches(output, next.inputs[input])) continue;
            connections[input] = port;
            return;
        }
    };
    for (std::size_t stage = before.size(); stage-- > 0;) {
        for (const auto matches : {matches_by_name, matches_by_type}) {
            for (std::size_t output = 0; output < before[stage]->outputs.size(); ++output) {
                offer({stage, output}, matches);
            }
        }
    }
    return connections;
}

}  // namespace demo::cook
