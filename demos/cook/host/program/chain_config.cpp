#include "cook/host/program/chain_config.hpp"

#include "common/embedded.hpp"
#include "common/errors.hpp"
#include "cook/host/chain/sizes.hpp"

#include <algorithm>
#include <set>

namespace demo::cook {
namespace {

std::string input_names(const ChainConfig& config) {
    std::set<std::string> names;
    for (const Manifest& manifest : config.manifests) {
        for (const Attribute& input : manifest.inputs) names.insert(input.name);
    }
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
    return list.empty() ? "there are no inputs" : "the inputs are " + list;
}

const char* source_noun(Kind kind) {
    if (kind == Kind::image) return "an image";
    return kind == Kind::volume ? "read as a volume" : "audio";
}

void apply(ChainConfig& config, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
        throw BadInput{"--set takes NAME=VALUE, not '" + setting + "'"};
    const std::string target = setting.substr(0, equals);
    const std::size_t before = config.assignments.size();
    for (std::size_t stage = 0; stage < config.manifests.size(); ++stage) {
        const Manifest& manifest = config.manifests[stage];
        for (const std::string& prefix :
             {std::string{}, manifest.name + ".", std::to_string(stage + 1) + "."}) {
            if (!target.starts_with(prefix)) continue;
            if (const auto input = find_attribute(manifest.inputs, target.substr(prefix.size()))) {
                config.assignments.push_back(
                    {{stage, *input},
                     parse_value(manifest.inputs[*input], setting.substr(equals + 1))});
            }
        }
    }
    if (config.assignments.size() == before) {
        throw BadInput{"--set: no operator has an input '" + target + "'; " + input_names(config)};
    }
}

/// Returns the first source of this kind that is not used by `first_stage` or any later stage.
std::optional<std::size_t> free_source(const ChainConfig& config, std::size_t first_stage,
                                       Kind kind) {
    for (std::size_t source = 0; source < config.sources.size(); ++source) {
        const bool taken =
            std::ranges::any_of(config.source_links, [&](const ChainConfig::SourceLink& link) {
                return link.input.stage >= first_stage && link.source == source;
            });
        if (!taken && config.sources[source].format.type.kind == kind) return source;
    }
    return std::nullopt;
}

void link_source(ChainConfig& config, Port port) {
    const Manifest& manifest = config.manifests[port.stage];
    const Attribute& input = manifest.inputs[port.attribute];
    std::optional<std::size_t> source = free_source(config, 0, input.type.kind);
    if (!source && (input.optional || count_of(input.initial.size) > 0)) return;
    if (!source) source = free_source(config, port.stage, input.type.kind);
    if (!source && input.type.kind != Kind::image) {
        throw BadInput{
            manifest.file.string() + ": input '" + input.name + "' needs " +
            (input.type.kind == Kind::volume ? "a volume" : "a WAV file or other audio") +
            "; give one with --input"};
    }
    if (!source) {
        const std::string name = "the test card";
        source = config.sources.size();
        config.sources.push_back(
            image_source(name, decode_image(embedded("assets/test_card.png"), name)));
    }
    config.source_links.push_back({port, *source});
}

/// Sets a transform input to the placement of the first volume file in use.
void assign_placement(ChainConfig& config, Port port) {
    for (const ChainConfig::SourceLink& link : config.source_links) {
        const std::optional<Value>& placement = config.sources[link.source].placement;
        if (placement) return config.assignments.push_back({port, *placement});
    }
}

void connect_open_inputs(ChainConfig& config, std::size_t stage, const Connections& connections) {
    std::optional<Port> transform;
    bool reads_volume = false;
    for (std::size_t index = 0; index < connections.size(); ++index) {
        const Port port{stage, index};
        const Type& type = config.manifests[stage].inputs[index].type;
        reads_volume |= type.kind == Kind::volume;
        if (connections[index] ||
            std::ranges::count(config.assignments, port, &ChainConfig::Assignment::input) > 0) {
            continue;
        }
        if (is_texture(type) || type.kind == Kind::channels) link_source(config, port);
        if (type.kind == Kind::camera) config.cameras.push_back(port);
        if (type.kind == Kind::transform && !transform) transform = port;
    }
    if (transform && reads_volume) assign_placement(config, *transform);
}

}  // namespace

ChainConfig configure_chain(std::vector<Manifest> manifests, std::vector<Source> sources,
                            std::span<const std::string> settings) {
    ChainConfig config{std::move(manifests), std::move(sources)};
    for (const std::string& setting : settings) apply(config, setting);

    std::vector<const Manifest*> before;
    for (const Manifest& manifest : config.manifests) {
        connect_open_inputs(config, before.size(), match_inputs(before, manifest));
        before.push_back(&manifest);
    }
    for (std::size_t source = 0; source < config.sources.size(); ++source) {
        const auto& links = config.source_links;
        if (std::ranges::count(links, source, &ChainConfig::SourceLink::source) == 0) {
            const Source& unused = config.sources[source];
            throw BadInput{"no operator has an open input for " + unused.name + ", which is " +
                           source_noun(unused.format.type.kind)};
        }
    }
    return config;
}

}  // namespace demo::cook
