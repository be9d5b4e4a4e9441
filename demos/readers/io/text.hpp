#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace demo::volume {

inline constexpr std::string_view blanks = " \t\r\n";

std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text, std::string_view unwanted = blanks);

enum class EmptyParts { drop, keep };

/// Splits `text` at each character that is in `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = blanks,
                                    EmptyParts empty_parts = EmptyParts::drop);

/// Quotes the start of `text`, with unprintable characters replaced, for a one-line message.
std::string excerpt(std::string_view text);

/// Searches `text` for a POSIX extended regular expression. Returns the match and its first seven
/// groups, or no strings if there is no match.
std::vector<std::string> search(const std::string& text, const std::string& pattern);

/// Parses all of `text` as a number, regardless of the locale.
template <class Number>
std::optional<Number> to_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
    if (error != std::errc{} || end != last) return std::nullopt;
    return value;
}

/// Parses every word as a number. The result is empty if any of them is not one.
template <class Number = double>
std::vector<Number> to_numbers(const std::vector<std::string_view>& words) {
    std::vector<Number> numbers;
    for (const std::string_view word : words) {
        const auto number = to_number<Number>(trim(word, ", \t"));
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace demo::volume
