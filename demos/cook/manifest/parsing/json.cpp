#include "cook/manifest/parsing/json.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace demo::cook {
namespace {

template <class T>
const T& expect(const Json& json, const char* expected) {
    if (!json.is<T>()) json.refuse(expected);
    return std::get<T>(json.data);
}

std::string describe(const Json& json) {
    if (json.is<std::nullptr_t>()) return "null";
    if (json.is<bool>()) return json.boolean() ? "true" : "false";
    if (json.is<std::string>()) return "the text " + cite(json.text());
    if (json.is<Json::List>()) return "a list of " + std::to_string(json.list().size());
    if (json.is<Json::Object>()) return "an object";
    std::ostringstream number;
    number.precision(15);
    number << json.number();
    return number.str();
}

}  // namespace

void Json::refuse(const std::string& expected) const {
    throw BadInput{"expected " + expected + ", not " + describe(*this)};
}

bool Json::boolean() const { return expect<bool>(*this, "true or false"); }
const std::string& Json::text() const { return expect<std::string>(*this, "a text in quotes"); }
const Json::List& Json::list() const { return expect<List>(*this, "a list"); }
const Json::Object& Json::object() const { return expect<Object>(*this, "an object"); }

double Json::number() const {
    if (is<std::int64_t>()) return static_cast<double>(std::get<std::int64_t>(data));
    if (is<std::uint64_t>()) return static_cast<double>(std::get<std::uint64_t>(data));
    return expect<double>(*this, "a number");
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
    std::optional<std::int64_t> whole;
    if (is<std::int64_t>()) {
        whole = std::get<std::int64_t>(data);
    } else if (is<double>() && std::abs(number()) <= 0x1p53 && std::trunc(number()) == number()) {
        whole = static_cast<std::int64_t>(number());
    }
    if (!whole || *whole < least || *whole > most) {
        refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return *whole;
}

std::string Json::prose() const {
    if (!is<List>()) return text();
    std::string joined;
    for (const Json& line : list()) joined.append(joined.empty() ? "" : " ").append(line.text());
    return joined;
}

const Json* Json::find(std::string_view key) const {
    const Object& fields = object();
    const auto found = std::ranges::find(fields, key, &JsonField::key);
    return found == fields.end() || found->value.is<std::nullptr_t>() ? nullptr : &found->value;
}

void Json::require(std::string_view key) const {
    if (find(key) == nullptr) throw BadInput{"the key " + cite(key) + " is missing"};
}

void Json::allow_only(std::initializer_list<std::string_view> keys) const {
    for (const JsonField& field : object()) index_of(field.key, keys, "key");
}

}  // namespace demo::cook
