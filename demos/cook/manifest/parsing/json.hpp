#pragma once

// A JSON document as a manifest needs it: keys in the file's order, none twice, and no comments.
// Every accessor throws BadInput, such as "expected a list, not the text 'x'".

#include "cook/manifest/messages.hpp"

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace demo::cook {

constexpr std::size_t most_json_bytes = std::size_t{16} << 20U;
constexpr std::size_t most_json_levels = 64;

struct JsonField;

struct Json {
    using List = std::vector<Json>;
    using Object = std::vector<JsonField>;

    std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, double, std::string, List,
                 Object>
        data;

    template <class T>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<T>(data);
    }

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const List& list() const;
    [[nodiscard]] const Object& object() const;

    /// A text, or a list of texts joined with spaces.
    [[nodiscard]] std::string prose() const;

    /// The enumerator whose position the text has in `words`.
    template <class Enum>
    [[nodiscard]] Enum choice(std::initializer_list<std::string_view> words) const {
        return static_cast<Enum>(index_of(text(), words, "value"));
    }

    /// The value of a key of this object. A key whose value is null counts as absent.
    [[nodiscard]] const Json* find(std::string_view key) const;

    /// Calls `use` with the value of `key`, if there is one, and names the key in a failure.
    template <class Use>
    void with(std::string_view key, const Use& use) const {
        if (const Json* value = find(key)) within(key, [&] { use(*value); });
    }

    void require(std::string_view key) const;
    void allow_only(std::initializer_list<std::string_view> keys) const;

    [[noreturn]] void refuse(const std::string& expected) const;
};

struct JsonField {
    std::string key;
    Json value;
};

/// Reads UTF-8, or UTF-16 that has a byte-order mark. Keys that start with $ are dropped.
[[nodiscard]] Json parse_json(std::string_view text);

}  // namespace demo::cook
