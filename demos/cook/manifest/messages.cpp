#include "cook/manifest/messages.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace demo::cook {
namespace {

bool same_letter(char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) ==
           std::tolower(static_cast<unsigned char>(b));
}

/// The edit distance between two words, ignoring case. Swapping two adjacent letters is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older;
    std::vector<std::size_t> old;
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older = old;
        old = row;
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string printable(std::string_view text, std::size_t max_bytes) {
    std::string line;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool starts_character = (byte & 0xC0U) != 0x80U;
        if (line.size() >= max_bytes && starts_character) return line + "...";
        line += std::iscntrl(byte) != 0 ? '?' : letter;
    }
    return line;
}

std::string quote(std::string_view text) { return "'" + printable(text, 80) + "'"; }

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
    if (word.size() > 200) return {};
    std::size_t best_distance = std::min(word.size(), word.size() / 4 + 2);
    std::string advice;
    for (const std::string_view candidate : known) {
        if (const std::size_t edits = edit_distance(word, candidate); edits < best_distance) {
            best_distance = edits;
            advice = "; did you mean " + quote(candidate) + "?";
        }
    }
    return advice;
}

std::size_t index_of(std::string_view word, std::span<const std::string_view> known,
                     std::string_view what) {
    const auto found = std::ranges::find(known, word);
    if (found != known.end()) return static_cast<std::size_t>(found - known.begin());
    std::string advice = suggestion(word, known);
    if (advice.empty()) {
        for (const std::string_view name : known) {
            advice.append(advice.empty() ? "; the choices are " : ", ").append(name);
        }
    }
    throw BadInput{"unknown " + std::string{what} + " " + quote(word) + printable(advice, 400)};
}

}  // namespace demo::cook
