#include "readers/io/fields.hpp"

#include "readers/io/text.hpp"

#include <cmath>

namespace demo::volume {
namespace {

constexpr std::uint64_t largest_header = std::uint64_t{8} << 20U;
constexpr std::size_t most_header_lines = 200'000;
constexpr std::size_t longest_value = 4096;

std::string plain_key(std::string_view key) {
    std::string plain = lower_case(key);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '\t'; });
    return plain;
}

/// Replaces no-break spaces, which come from word processors and web pages.
std::string with_plain_spaces(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    std::string plain;
    for (const char letter : text) {
        plain += letter;
        if (plain.ends_with(no_break_space)) plain.replace(plain.size() - 2, 2, " ");
    }
    return plain;
}

}  // namespace

std::optional<std::string> Fields::read_line() {
    const std::optional<std::string> line = file_.read_line();
    if (!line) return std::nullopt;
    if (++lines_ > most_header_lines || file_.position() > largest_header) {
        refuse(file_.path(), "its header does not end within 8 MiB and 200000 lines");
    }
    return std::string{trim(with_plain_spaces(*line))};
}

std::vector<std::string> Fields::read_rest() {
    std::vector<std::string> lines;
    while (auto line = read_line()) {
        if (!line->empty()) lines.push_back(std::move(*line));
    }
    return lines;
}

void Fields::add(std::string_view key, std::string_view value) {
    value = trim(value);
    Value& held = values_.try_emplace(plain_key(key), Value{std::string{value}}).first->second;
    if (held.text != value) held.contradicted = true;
}

bool Fields::has(std::string_view key) const { return values_.contains(plain_key(key)); }

std::string_view Fields::any_of(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
        if (has(key)) return key;
    }
    return *keys.begin();
}

const std::string& Fields::text(std::string_view key) const {
    const auto found = values_.find(plain_key(key));
    if (found == values_.end()) {
        refuse(file_.path(), "its header is truncated or incomplete: it has no " + excerpt(key));
    }
    const Value& value = found->second;
    if (value.contradicted) refuse(file_.path(), "its header gives two values for " + excerpt(key));
    if (value.text.size() > longest_value) refuse(file_.path(), excerpt(key) + " is too long");
    return value.text;
}

std::vector<double> Fields::numbers(std::string_view key, std::size_t count) const {
    const std::vector<std::string_view> words = split(text(key));
    std::vector<double> values;
    for (const std::string_view word : words) {
        if (const auto value = to_number<double>(trim(word, ","))) values.push_back(*value);
    }
    if (words.size() != count || values.size() != count) {
        refuse_value(
            key, count == 1 ? "a number" : std::to_string(count) + " numbers with spaces between");
    }
    return values;
}

std::vector<std::int64_t> Fields::integers(std::string_view key, std::size_t count) const {
    std::vector<std::int64_t> values;
    for (const double value : numbers(key, count)) {
        if (value != std::trunc(value)) refuse_value(key, "whole");
        if (std::abs(value) > 1e15) refuse_value(key, "within the limits");
        values.push_back(static_cast<std::int64_t>(value));
    }
    return values;
}

std::int64_t Fields::integer(std::string_view key, std::int64_t least, std::int64_t most) const {
    const std::int64_t value = integers(key, 1).front();
    if (value < least) refuse_value(key, "at least " + std::to_string(least));
    if (value > most) refuse_value(key, "at most " + std::to_string(most));
    return value;
}

std::optional<std::uint64_t> Fields::skip(std::string_view key) const {
    const std::int64_t count = has(key) ? integer(key, -1) : 0;
    if (count < 0) return std::nullopt;
    return count;
}

void Fields::refuse_value(std::string_view key, const std::string& expected) const {
    refuse(file_.path(),
           std::string{key} + " is " + excerpt(text(key)) + ", and must be " + expected);
}

}  // namespace demo::volume
