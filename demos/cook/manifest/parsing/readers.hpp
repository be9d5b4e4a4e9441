#pragma once

// Functions that each read one part of a manifest. parse_manifest() combines them.

#include "cook/manifest/manifest.hpp"
#include "cook/manifest/parsing/json.hpp"

namespace demo::cook {

/// The value of an attribute that has no "default": zero or empty. A transform or a camera is the
/// identity, and so is any other single matrix if `identity_matrix` is set.
[[nodiscard]] Value default_value(const Type& type, bool identity_matrix);
[[nodiscard]] Value read_value(const Type& type, const Json& json);
void check_limits(const Attribute& attribute, const Value& value);

/// Reads an integer, or a list of up to `axes` integers. Missing axes are 1.
[[nodiscard]] GlcuSize read_size(const Json& json, std::size_t axes, std::int64_t min);

[[nodiscard]] Memory read_memory(const Json& json);

/// Returns the "uiName" of the object or of its "metadata", or `name` if there is none.
[[nodiscard]] std::string read_label(const Json& json, const std::string& name);

/// Adds the attributes under "inputs", "outputs" and "state" to `manifest`.
void read_attributes(const Json& node, Manifest& manifest);

/// Like find_attribute(), but throws "unknown WHAT 'name'", with a suggestion, if there is none.
[[nodiscard]] std::size_t attribute_index(const std::vector<Attribute>& attributes,
                                          std::string_view name, std::string_view what);

/// Turns an attribute's name into a C identifier. Throws if the name has invalid characters.
[[nodiscard]] std::string member_name(std::string_view name);

[[nodiscard]] Launch read_launch(const Json& node, const Manifest& manifest);
[[nodiscard]] Test read_test(const Json& json, const Manifest& manifest);

}  // namespace demo::cook
