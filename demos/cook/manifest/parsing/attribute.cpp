#include "common/read_file.hpp"
#include "cook/manifest/parsing/readers.hpp"

#include <algorithm>
#include <map>

namespace demo::cook {
namespace {

constexpr std::size_t max_attributes = 1024;

/// The context in which the attributes under "inputs", "outputs" or "state" are read.
struct Section {
    Memory memory = Memory::cpu;
    /// The operator's inputs while outputs are read, and null while inputs are read.
    const std::vector<Attribute>* inputs = nullptr;
    /// An .ogn file gets OmniGraph's defaults where they differ from those of manifest version 1.
    bool omnigraph = false;
};

/// Finds the input from which an output inherits its size and format: the one with the same kind
/// and name, or else the first of the same kind.
std::optional<std::size_t> matching_input(const Attribute& output,
                                          const std::vector<Attribute>& inputs) {
    const auto same_kind = [&](const Attribute& input) {
        return input.type.kind == output.type.kind && !is_text(input.type);
    };
    const auto same_name = find_attribute(inputs, output.name);
    if (same_name && inputs[*same_name].type.kind == output.type.kind) return same_name;
    const auto first = std::ranges::find_if(inputs, same_kind);
    if (first == inputs.end()) return std::nullopt;
    return static_cast<std::size_t>(first - inputs.begin());
}

void forbid_keys(const Json& json, std::initializer_list<std::string_view> keys, const char* use) {
    for (const std::string_view key : keys) {
        if (find_key(json, key) != nullptr) throw BadInput{quote(key) + " is only for " + use};
    }
}

void read_texels(const Json& json, const Section& section, Attribute& attribute) {
    attribute.memory = Memory::cuda;
    attribute.order = "rgba";
    read_key(json, "memoryType", [](const Json& memory) {
        if (read_memory(memory) == Memory::cpu) throw BadInput{"a texture stays on the GPU"};
    });
    if (const auto matching =
            section.inputs ? matching_input(attribute, *section.inputs) : std::nullopt) {
        attribute.order = (*section.inputs)[*matching].order;
        attribute.type.scalar = (*section.inputs)[*matching].type.scalar;
    }
    read_key(json, "format", [&](const Json& format) {
        const bool bytes = as_enum<int>(format, {"byte", "float"}) == 0;
        attribute.type.scalar = bytes ? Scalar::uint8 : Scalar::float32;
    });
    read_key(json, "order", [&](const Json& order) {
        constexpr std::string_view orders[]{"r", "rg", "rgba", "bgra", "argb", "abgr"};
        attribute.order = orders[index_of(as_string(order), orders, "value")];
    });
    attribute.type.components = static_cast<int>(attribute.order.size());
    read_key(json, "access", [&](const Json& access) {
        attribute.access = as_enum<ImageAccess>(access, {"surface", "sampler", "linear"});
        if (attribute.access == ImageAccess::sampler && section.inputs != nullptr) {
            throw BadInput{"a sampler cannot be written; use 'surface' or 'linear'"};
        }
    });
    if (attribute.access != ImageAccess::sampler) forbid_keys(json, {"filter", "wrap"}, "samplers");
    read_key(json, "filter", [&](const Json& filter) {
        attribute.filter = as_enum<Filter>(filter, {"linear", "nearest"});
    });
    read_key(json, "wrap", [&](const Json& wrap) {
        attribute.wrap = as_enum<Wrap>(wrap, {"clamp", "repeat", "mirror", "border"});
    });
}

std::size_t axes_of(const Type& type) {
    if (type.kind == Kind::volume) return 3;
    return type.kind == Kind::image || type.kind == Kind::channels ? 2 : 1;
}

std::size_t read_sizing_input(std::string_view name, const Type& output,
                              const std::vector<Attribute>& inputs) {
    if (name.starts_with("inputs:")) name.remove_prefix(7);
    const std::size_t index = attribute_index(inputs, name, "input");
    const Attribute& input = inputs[index];
    const bool counts = input.type.kind == Kind::value && input.type.scalar == Scalar::int32 &&
                        input.memory == Memory::cpu;
    if (!counts && !has_size(input.type)) {
        throw BadInput{quote(name) + " has no size, and is not an int in cpu memory"};
    }
    const std::size_t axes =
        counts ? static_cast<std::size_t>(input.type.components) : axes_of(input.type);
    if (axes > axes_of(output) && !(is_texture(input.type) && is_texture(output))) {
        throw BadInput{quote(name) + " has " + std::to_string(axes) + " axes, and the output " +
                       std::to_string(axes_of(output))};
    }
    return index;
}

SizeRule read_size_rule(const Json& json, const Attribute& output,
                        const std::vector<Attribute>& inputs) {
    SizeRule rule{.input = matching_input(output, inputs)};
    const bool has_default = !output.initial.bytes.empty();
    const GlcuSize given = output.initial.size;
    if (has_default) rule = {.fixed = given};
    read_key(json, "size", [&](const Json& size) {
        if (size.is_string()) {
            rule = {.input = read_sizing_input(as_string(size), output.type, inputs)};
        } else {
            rule = {.fixed =
                        read_size(size, axes_of(output.type), is_texture(output.type) ? 1 : 0)};
            if (has_default && (given.x != rule.fixed->x || given.y != rule.fixed->y ||
                                given.z != rule.fixed->z)) {
                throw BadInput{"it is not the size of the default"};
            }
        }
    });
    return rule;
}

/// Reads a minimum or a maximum, which is one number for all components or one per component. It is
/// rounded to the attribute's scalar type, like the values that it is compared with.
std::vector<double> read_limit(const Json& json, const Type& type) {
    if ((type.kind != Kind::value && type.kind != Kind::array) || is_text(type)) {
        throw BadInput{"only numbers, tuples and their arrays have limits"};
    }
    const bool each = json.is_array();
    const Type shape{Kind::value, type.scalar, each ? type.components : 1,
                     each ? type.role : Role::none};
    const Value value = read_value(shape, json);
    std::vector<double> limit(static_cast<std::size_t>(type.components));
    for (std::size_t at = 0; at < limit.size(); ++at) {
        limit[at] = read_scalar(type.scalar, value.bytes, each ? at : 0);
    }
    return limit;
}

/// "allowedTokens" can be an object that gives each token a name. A default may then use the names.
Json resolve_tokens(const Json& attribute, const Json& value) {
    const Json* allowed = find_key(attribute, "allowedTokens");
    if (const Json* metadata = find_key(attribute, "metadata"); !allowed && metadata) {
        allowed = find_key(*metadata, "allowedTokens");
    }
    if (allowed == nullptr || !allowed->is_object()) return value;
    // The document finds a key by a linear search, which is too slow for a long list.
    const std::map<std::string, Json> tokens{as_object(*allowed).begin(),
                                             as_object(*allowed).end()};
    const auto resolve = [&](const Json& name) {
        const auto found = tokens.find(as_string(name));
        return found != tokens.end() && found->second.is_string() ? found->second : name;
    };
    if (!value.is_array()) return resolve(value);
    Json resolved = Json::array();
    for (const Json& name : value) resolved.push_back(resolve(name));
    return resolved;
}

void read_limits_and_default(const Json& json, const Section& section, Attribute& attribute) {
    const Type& type = attribute.type;
    read_key(json, "minimum",
             [&](const Json& limit) { attribute.minimum = read_limit(limit, type); });
    read_key(json, "maximum",
             [&](const Json& limit) { attribute.maximum = read_limit(limit, type); });
    for (std::size_t at = 0; at < std::min(attribute.minimum.size(), attribute.maximum.size());
         ++at) {
        if (attribute.minimum[at] > attribute.maximum[at]) {
            throw BadInput{"the minimum is above the maximum"};
        }
    }
    // An output matrix starts as zeros, like any other number that an operator may add to.
    const bool omnigraph_input = section.omnigraph && section.inputs == nullptr;
    attribute.initial = default_value(type, /*identity_matrix=*/omnigraph_input);
    // Without a default, a value starts as close to zero, or the identity, as its limits allow.
    for (std::size_t at = 0;
         type.kind == Kind::value && at < static_cast<std::size_t>(type.components); ++at) {
        double start = read_scalar(type.scalar, attribute.initial.bytes, at);
        if (!attribute.minimum.empty()) start = std::max(start, attribute.minimum[at]);
        if (!attribute.maximum.empty()) start = std::min(start, attribute.maximum[at]);
        write_scalar(type.scalar, attribute.initial.bytes, at, start);
    }
    read_key(json, "default", [&](const Json& value) {
        const bool tokens = section.omnigraph && attribute.type_name.starts_with("token");
        attribute.initial = read_value(type, tokens ? resolve_tokens(json, value) : value);
        check_limits(attribute, attribute.initial);
    });
}

Attribute read_attribute(const std::string& name, const Json& json, const Section& section) {
    Attribute attribute{.name = name, .member = member_name(name), .memory = section.memory};
    allow_only_keys(
        json, {"type", "description", "default", "memoryType", "uiName", "optional", "minimum",
               "maximum", "access", "format", "order", "filter", "wrap", "size",
               // These OmniGraph keys are accepted, so that .ogn files load.
               "metadata", "uiType", "deprecated", "unvalidated", "cudaPointers", "allowedTokens"});
    require_key(json, "type");
    read_key(json, "type", [&](const Json& type) {
        if (type.is_array()) throw BadInput{"a union has no fixed layout for a kernel"};
        attribute.type_name = as_string(type);
        attribute.type = parse_type(as_string(type));
    });
    attribute.label = read_label(json, name);
    read_key(json, "description",
             [&](const Json& text) { attribute.description = as_paragraph(text); });
    read_key(json, "memoryType",
             [&](const Json& memory) { attribute.memory = read_memory(memory); });
    read_key(json, "optional", [&](const Json& flag) { attribute.optional = as_bool(flag); });
    if (is_texture(attribute.type)) {
        read_texels(json, section, attribute);
    } else {
        forbid_keys(json, {"access", "format", "order", "filter", "wrap"}, "images and volumes");
    }
    read_limits_and_default(json, section, attribute);
    if (section.inputs != nullptr && has_size(attribute.type)) {
        attribute.size = read_size_rule(json, attribute, *section.inputs);
    } else {
        forbid_keys(json, {"size"}, "outputs that are arrays, images, volumes or channels");
    }
    return attribute;
}

void read_section(const Json& node, const std::string& key, const Section& section,
                  std::vector<Attribute>& attributes) {
    const Json* json = find_key(node, key);
    if (json == nullptr) return;
    if (with_context(key, [&] { return as_object(*json).size(); }) > max_attributes) {
        throw BadInput{key + ": there are more than " + std::to_string(max_attributes)};
    }
    const std::string prefix = key + ":";
    for (const auto& member : as_object(*json)) {
        const std::string name =
            member.first.substr(member.first.starts_with(prefix) ? prefix.size() : 0);
        with_context(prefix + printable(name, 80), [&] {
            Attribute attribute =
                read_attribute(key == "state" ? prefix + name : name, member.second, section);
            const auto duplicate =
                std::ranges::find(attributes, attribute.member, &Attribute::member);
            if (duplicate != attributes.end()) {
                throw BadInput{"in code it has the same name as " + quote(duplicate->name)};
            }
            attributes.push_back(std::move(attribute));
        });
    }
}

}  // namespace

Memory read_memory(const Json& json) {
    // In OmniGraph, "any" lets the host choose at run time. Here the code must know the memory type
    // when it is compiled, so "any" means cuda.
    return as_enum<int>(json, {"cpu", "cuda", "any"}) == 0 ? Memory::cpu : Memory::cuda;
}

std::string read_label(const Json& json, const std::string& name) {
    std::string label = name;
    const auto take = [&](const Json& text) { label = as_string(text); };
    read_key(json, "metadata", [&](const Json& metadata) { read_key(metadata, "uiName", take); });
    read_key(json, "uiName", take);
    return label;
}

void read_attributes(const Json& node, Manifest& manifest) {
    Section section{.omnigraph = lower_case_extension(manifest.file) == ".ogn"};
    read_key(node, "memoryType", [&](const Json& memory) { section.memory = read_memory(memory); });
    read_section(node, "inputs", section, manifest.inputs);
    section.inputs = &manifest.inputs;
    read_section(node, "outputs", section, manifest.outputs);
    read_section(node, "state", section, manifest.outputs);
}

std::optional<std::size_t> find_attribute(const std::vector<Attribute>& attributes,
                                          std::string_view name) {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    if (found == attributes.end()) return std::nullopt;
    return static_cast<std::size_t>(found - attributes.begin());
}

std::size_t attribute_index(const std::vector<Attribute>& attributes, std::string_view name,
                            std::string_view what) {
    std::vector<std::string_view> names;
    names.reserve(attributes.size());
    for (const Attribute& attribute : attributes) names.emplace_back(attribute.name);
    return index_of(name, names, what);
}

}  // namespace demo::cook
