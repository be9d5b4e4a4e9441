#pragma once

// Checked access to JSON values. Each accessor throws BadInput with a message for the manifest's
// author, such as "expected a list, not the text 'x'".

#include "cook/manifest/messages.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <initializer_list>

namespace demo::cook {

/// Keeps an object's keys in the order of the file, which is the order of an operator's attributes.
using Json = nlohmann::ordered_json;

/// Parses UTF-8, or the encoding that a byte-order mark names. Comments and keys that start with $
/// are dropped. Throws for a duplicate key, and for a document that is too large or too deeply
/// nested.
[[nodiscard]] Json parse_json(std::string_view text);

/// Throws "expected EXPECTED, not ...", with a description of `json`.
[[noreturn]] void fail_expected(const Json& json, const std::string& expected);

/// Whether `json` was written as an integer, and fits in a std::int64_t.
[[nodiscard]] bool is_int64(const Json& json);

/// Returns a string in lower case. For any other value it returns an empty string.
[[nodiscard]] std::string as_keyword(const Json& json);

/// Also reads 0 and 1, and "true" and "false" in any letter case.
[[nodiscard]] bool as_bool(const Json& json);

[[nodiscard]] double as_number(const Json& json);
[[nodiscard]] std::int64_t as_integer(const Json& json, std::int64_t min, std::int64_t max);
[[nodiscard]] const std::string& as_string(const Json& json);
[[nodiscard]] const Json::array_t& as_array(const Json& json);
[[nodiscard]] const Json::object_t& as_object(const Json& json);

/// Reads a string, or an array of strings, which it joins with spaces.
[[nodiscard]] std::string as_paragraph(const Json& json);

/// Reads one of `names`, and returns the enumerator at the same position.
template <class Enum>
[[nodiscard]] Enum as_enum(const Json& json, std::initializer_list<std::string_view> names) {
    return static_cast<Enum>(index_of(as_string(json), names, "value"));
}

/// The value of `key`, or nullptr if the key is absent or its value is null.
[[nodiscard]] const Json* find_key(const Json& object, std::string_view key);

/// Calls `read` with the value of `key`, if there is one, and adds the key to any error message.
template <class Read>
void read_key(const Json& object, std::string_view key, const Read& read) {
    if (const Json* value = find_key(object, key)) with_context(key, [&] { read(*value); });
}

void require_key(const Json& object, std::string_view key);

/// Throws for a key that is not among `keys`, and suggests the closest one.
void allow_only_keys(const Json& object, std::initializer_list<std::string_view> keys);

}  // namespace demo::cook
