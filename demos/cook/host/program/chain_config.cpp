#include "cook/host/program/chain_config.hpp"

#include "common/embedded.hpp"
#include "common/errors.hpp"
#include "cook/host/chain/sizes.hpp"

#include <algorithm>
#include <set>

namespace demo::cook {
namespace {

std::string input_names(const Recipe& recipe) {
    std::set<std::string> names;
    for (const Manifest& manifest : recipe.manifests) {
        for (const Attribute& input : manifest.inputs) names.insert(input.name);
    }
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
    return list.empty() ? "there are no inputs" : "the inputs are " + list;
}

void apply(Recipe& recipe, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos)
        throw BadInput{"--set takes NAME=VALUE, not '" + setting + "'"};
    const std::string target = setting.substr(0, equals);
    const std::size_t before = recipe.assignments.size();
    for (std::size_t stage = 0; stage < recipe.manifests.size(); ++stage) {
        const Manifest& manifest = recipe.manifests[stage];
        for (const std::string& prefix :
             {std::string{}, manifest.name + ".", std::to_string(stage + 1) + "."}) {
            if (!target.starts_with(prefix)) continue;
            if (const auto input = find_attribute(manifest.inputs, target.substr(prefix.size()))) {
                recipe.assignments.push_back(
                    {{stage, *input},
                     parse_value(manifest.inputs[*input], setting.substr(equals + 1))});
            }
        }
    }
    if (recipe.assignments.size() == before) {
        throw BadInput{"--set: no operator has an input '" + target + "'; " + input_names(recipe)};
    }
}

/// The first source of the kind that no stage from `first_stage` on has taken.
std::optional<std::size_t> free_source(const Recipe& recipe, std::size_t first_stage, Kind kind) {
    for (std::size_t source = 0; source < recipe.sources.size(); ++source) {
        const bool taken = std::ranges::any_of(recipe.supplies, [&](const Recipe::Supply& supply) {
            return supply.input.stage >= first_stage && supply.source == source;
        });
        if (!taken && recipe.sources[source].form.type.kind == kind) return source;
    }
    return std::nullopt;
}

void supply(Recipe& recipe, Port port) {
    const Manifest& manifest = recipe.manifests[port.stage];
    const Attribute& input = manifest.inputs[port.attribute];
    std::optional<std::size_t> source = free_source(recipe, 0, input.type.kind);
    if (!source && (input.optional || count_of(input.initial.size) > 0)) return;
    if (!source) source = free_source(recipe, port.stage, input.type.kind);
    if (!source && input.type.kind != Kind::image) {
        throw BadInput{manifest.file.string() + ": input '" + input.name + "' needs " +
                       (input.type.kind == Kind::volume ? "a volume" : "a WAV file") +
                       "; give one with --input"};
    }
    if (!source) {
        const std::string name = "the test card";
        source = recipe.sources.size();
        recipe.sources.push_back(
            image_source(name, decode_image(embedded("assets/test_card.png"), name)));
    }
    recipe.supplies.push_back({port, *source});
}

/// Gives a transform the placement of the first volume file in use.
void place(Recipe& recipe, Port port) {
    for (const Recipe::Supply& supply : recipe.supplies) {
        const std::optional<Value>& placement = recipe.sources[supply.source].placement;
        if (placement) return recipe.assignments.push_back({port, *placement});
    }
}

void feed_open_inputs(Recipe& recipe, std::size_t stage, const Feeds& feeds) {
    std::optional<Port> transform;
    bool reads_volume = false;
    for (std::size_t index = 0; index < feeds.size(); ++index) {
        const Port port{stage, index};
        const Type& type = recipe.manifests[stage].inputs[index].type;
        reads_volume |= type.kind == Kind::volume;
        if (feeds[index] ||
            std::ranges::count(recipe.assignments, port, &Recipe::Assignment::input) > 0) {
            continue;
        }
        if (is_texture(type) || type.kind == Kind::channels) supply(recipe, port);
        if (type.kind == Kind::camera) recipe.cameras.push_back(port);
        if (type.kind == Kind::transform && !transform) transform = port;
    }
    if (transform && reads_volume) place(recipe, *transform);
}

}  // namespace

Recipe make_recipe(std::vector<Manifest> manifests, std::vector<Source> sources,
                   std::span<const std::string> settings) {
    Recipe recipe{std::move(manifests), std::move(sources)};
    for (const std::string& setting : settings) apply(recipe, setting);

    std::vector<const Manifest*> before;
    for (const Manifest& manifest : recipe.manifests) {
        feed_open_inputs(recipe, before.size(), match_inputs(before, manifest));
        before.push_back(&manifest);
    }
    for (std::size_t source = 0; source < recipe.sources.size(); ++source) {
        if (std::ranges::count(recipe.supplies, source, &Recipe::Supply::source) == 0) {
            throw BadInput{"no operator has an open input for " + recipe.sources[source].name};
        }
    }
    return recipe;
}

}  // namespace demo::cook
