#pragma once

// Helpers for building error messages about a manifest.

#include "common/errors.hpp"

#include <span>
#include <string>
#include <string_view>

namespace demo::cook {

/// Makes text from a file safe to print on one line. It replaces control characters, and truncates
/// the text after about `max_bytes`.
[[nodiscard]] std::string printable(std::string_view text, std::size_t max_bytes);

/// Returns printable() text in single quotes.
[[nodiscard]] std::string quote(std::string_view text);

/// Returns "; did you mean 'x'?" if a word in `known` is similar to `word`, or else an empty
/// string.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string_view> known);

/// Returns the index of `word` in `known`. If it is not there, throws "unknown WHAT 'word'",
/// followed by a suggestion or the list of choices.
std::size_t index_of(std::string_view word, std::span<const std::string_view> known,
                     std::string_view what);

/// Calls `read`. If that throws BadInput, rethrows it with "CONTEXT: " in front of the message.
template <class Read>
auto with_context(std::string_view context, const Read& read) {
    try {
        return read();
    } catch (const BadInput& error) {
        throw BadInput{std::string{context} + ": " + error.what()};
    }
}

}  // namespace demo::cook
