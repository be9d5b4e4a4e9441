#include "cook/manifest/parsing/json.hpp"

#include <cctype>
#include <cmath>
#include <optional>
#include <sstream>
#include <utility>

namespace demo::cook {
namespace {

std::string describe(const Json& json) {
    if (json.is_null() || json.is_boolean()) return json.dump();
    if (json.is_string()) return "the text " + quote(as_string(json));
    if (json.is_array()) return "a list of " + std::to_string(json.size());
    if (json.is_object()) return "an object";
    std::ostringstream number;
    number.precision(15);
    number << json.get<double>();
    return number.str();
}

}  // namespace

void fail_expected(const Json& json, const std::string& expected) {
    throw BadInput{"expected " + expected + ", not " + describe(json)};
}

bool is_int64(const Json& json) {
    return json.is_number_unsigned() ? std::in_range<std::int64_t>(json.get<std::uint64_t>())
                                     : json.is_number_integer();
}

std::string as_keyword(const Json& json) {
    std::string word = json.is_string() ? as_string(json) : "";
    for (char& letter : word) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return word;
}

bool as_bool(const Json& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (is_int64(json)) return as_integer(json, 0, 1) == 1;
    const std::string word = as_keyword(json);
    if (word != "true" && word != "false") fail_expected(json, "true or false");
    return word == "true";
}

double as_number(const Json& json) {
    if (!json.is_number()) fail_expected(json, "a number");
    return json.get<double>();
}

std::int64_t as_integer(const Json& json, std::int64_t min, std::int64_t max) {
    std::optional<std::int64_t> integer;
    if (is_int64(json)) {
        integer = json.get<std::int64_t>();
    } else if (json.is_number_float()) {
        // Accept 2.0 and 1e3, within the range where a double holds every integer.
        const auto number = json.get<double>();
        if (std::abs(number) <= 0x1p53 && std::trunc(number) == number) {
            integer = static_cast<std::int64_t>(number);
        }
    }
    if (!integer || *integer < min || *integer > max) {
        fail_expected(json,
                      "a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    }
    return *integer;
}

const std::string& as_string(const Json& json) {
    if (!json.is_string()) fail_expected(json, "a text in quotes");
    return json.get_ref<const std::string&>();
}

const Json::array_t& as_array(const Json& json) {
    if (!json.is_array()) fail_expected(json, "a list");
    return json.get_ref<const Json::array_t&>();
}

const Json::object_t& as_object(const Json& json) {
    if (!json.is_object()) fail_expected(json, "an object");
    return json.get_ref<const Json::object_t&>();
}

std::string as_paragraph(const Json& json) {
    if (!json.is_array()) return as_string(json);
    std::string joined;
    for (const Json& line : json) joined.append(joined.empty() ? "" : " ").append(as_string(line));
    return joined;
}

const Json* find_key(const Json& object, std::string_view key) {
    const Json::object_t& members = as_object(object);
    const auto found = members.find(std::string{key});
    return found == members.end() || found->second.is_null() ? nullptr : &found->second;
}

void require_key(const Json& object, std::string_view key) {
    if (find_key(object, key) == nullptr) throw BadInput{"the key " + quote(key) + " is missing"};
}

void allow_only_keys(const Json& object, std::initializer_list<std::string_view> keys) {
    for (const auto& member : as_object(object)) index_of(member.first, keys, "key");
}

}  // namespace demo::cook
