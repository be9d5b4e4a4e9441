#pragma once

// The readers of a manifest's parts, which parse_manifest() puts together.

#include "cook/manifest/manifest.hpp"
#include "cook/manifest/parsing/json.hpp"

namespace demo::cook {

/// Zero, empty or the identity.
[[nodiscard]] Value default_value(const Type& type);
[[nodiscard]] Value read_value(const Type& type, const Json& json);
void check_limits(const Attribute& attribute, const Value& value);

/// A whole number, or a list of up to `axes` of them. The axes left out are 1.
[[nodiscard]] GlcuSize read_size(const Json& json, std::size_t axes, std::int64_t min);

[[nodiscard]] Memory read_memory(const Json& json);

/// "uiName", of the object or of its "metadata", or else `name`.
[[nodiscard]] std::string read_label(const Json& json, const std::string& name);

/// Adds the attributes under "inputs", "outputs" and "state".
void read_attributes(const Json& node, Manifest& manifest);

/// As find_attribute, but throws "unknown WHAT 'name'" with a suggestion.
[[nodiscard]] std::size_t attribute_index(const std::vector<Attribute>& attributes,
                                          std::string_view name, std::string_view what);

/// The identifier for an attribute's name. Throws for a name that is not made of words.
[[nodiscard]] std::string member_name(std::string_view name);

[[nodiscard]] Launch read_launch(const Json& node, const Manifest& manifest);
[[nodiscard]] Test read_test(const Json& json, const Manifest& manifest);

}  // namespace demo::cook
