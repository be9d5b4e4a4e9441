#include "readers/io/text.hpp"

#include <regex.h>

#include <algorithm>
#include <array>
#include <new>

namespace demo::volume {

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
    const std::size_t first = text.find_first_not_of(unwanted);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators,
                                    EmptyParts empty_parts) {
    std::vector<std::string_view> parts;
    for (std::size_t first = 0; first <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, first), text.size());
        if (end > first || empty_parts == EmptyParts::keep) {
            parts.push_back(text.substr(first, end - first));
        }
        first = end + 1;
    }
    return parts;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string start{text.substr(0, longest)};
    std::ranges::replace_if(start, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return "'" + start + (text.size() > longest ? "...'" : "'");
}

std::vector<std::string> search(const std::string& text, const std::string& pattern) {
    regex_t compiled{};  // std::regex takes seconds to compile, and recurses on every character.
    if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED) != 0) throw std::bad_alloc{};
    std::array<regmatch_t, 8> places{};
    const bool found = regexec(&compiled, text.c_str(), places.size(), places.data(), 0) == 0;
    regfree(&compiled);
    std::vector<std::string> groups;
    for (const auto [start, end] : places) {
        if (found)
            groups.emplace_back(text.begin() + std::max(start, 0), text.begin() + std::max(end, 0));
    }
    return groups;
}

}  // namespace demo::volume
