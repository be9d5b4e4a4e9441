#include "cook/manifest/parsing/readers.hpp"

#include <algorithm>

namespace demo::cook {
namespace {

std::optional<std::size_t> first(const std::vector<Attribute>& attributes,
                                 bool (*suits)(const Type&)) {
    const auto found = std::ranges::find_if(attributes, suits, &Attribute::type);
    if (found == attributes.end()) return std::nullopt;
    return static_cast<std::size_t>(found - attributes.begin());
}

void read_over(const Json& json, const Manifest& manifest, Launch& launch) {
    launch.over_output.reset();
    if (!json.is_string()) {
        launch.threads = read_size(json, 3, 1);
        return;
    }
    const std::string_view text = as_string(json);
    const bool input = text.starts_with("inputs:");
    if (!input && !text.starts_with("outputs:")) {
        fail_expected(json, "'inputs:NAME', 'outputs:NAME' or a count of threads");
    }
    const auto& attributes = input ? manifest.inputs : manifest.outputs;
    const std::size_t index =
        attribute_index(attributes, text.substr(text.find(':') + 1), input ? "input" : "output");
    if (!has_size(attributes[index].type)) throw BadInput{quote(text) + " has no size"};
    (input ? launch.over_input : launch.over_output) = index;
}

std::array<unsigned, 3> default_block(const Manifest& manifest, const Launch& launch) {
    if (!launch.over_input && !launch.over_output) {
        const auto up_to = [](long long count, long long max) {
            return static_cast<unsigned>(std::min(count, max));
        };
        const GlcuSize& threads = launch.threads;
        return {up_to(threads.x, threads.y > 1 ? 32 : 256), up_to(threads.y, 8), 1};
    }
    const Attribute& over = launch.over_input ? manifest.inputs[*launch.over_input]
                                              : manifest.outputs[*launch.over_output];
    if (over.type.kind == Kind::volume) return {16, 4, 4};
    if (over.type.kind == Kind::image) return {32, 8, 1};
    return {256, 1, 1};
}

std::array<unsigned, 3> read_block(const Json& json) {
    const GlcuSize block = read_size(json, 3, 1);
    if (block.x * block.y * block.z > 1024 || block.z > 64) {
        throw BadInput{"a block has at most 1024 threads, and at most 64 along z"};
    }
    return {static_cast<unsigned>(block.x), static_cast<unsigned>(block.y),
            static_cast<unsigned>(block.z)};
}

}  // namespace

Launch read_launch(const Json& node, const Manifest& manifest) {
    Launch launch{.over_output = first(manifest.outputs, is_texture)};
    if (!launch.over_output) launch.over_output = first(manifest.outputs, has_size);
    launch.block = default_block(manifest, launch);
    read_key(node, "launch", [&](const Json& json) {
        allow_only_keys(json, {"kernel", "over", "block", "sharedBytes"});
        read_key(json, "kernel", [&](const Json& name) {
            launch.kernel = as_string(name);
            if (launch.kernel.empty() || printable(launch.kernel, 1024) != launch.kernel) {
                fail_expected(name, "the name of a kernel");
            }
        });
        read_key(json, "over", [&](const Json& over) { read_over(over, manifest, launch); });
        launch.block = default_block(manifest, launch);
        read_key(json, "block", [&](const Json& block) { launch.block = read_block(block); });
        read_key(json, "sharedBytes", [&](const Json& bytes) {
            launch.shared_bytes = static_cast<unsigned>(as_integer(bytes, 0, 1 << 20));
        });
    });
    return launch;
}

}  // namespace demo::cook
