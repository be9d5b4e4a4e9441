#pragma once

// The parts that messages about a manifest are made of.

#include "common/errors.hpp"

#include <span>
#include <string>
#include <string_view>

namespace demo::cook {

/// Text from a file, made fit for one line: no control characters, and at most about `most` bytes.
[[nodiscard]] std::string printable(std::string_view text, std::size_t max_bytes);

/// Printable and in quotes.
[[nodiscard]] std::string quote(std::string_view text);

/// "; did you mean 'x'?" where one of `known` is close to `word`, or else nothing.
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string_view> known);

/// The position of `word` in `known`. Throws "unknown WHAT 'word'", with the best advice there is.
std::size_t index_of(std::string_view word, std::span<const std::string_view> known,
                     std::string_view what);

/// Calls `read`, and puts `place` in front of the message if it throws BadInput.
template <class Read>
auto with_context(std::string_view context, const Read& read) {
    try {
        return read();
    } catch (const BadInput& error) {
        throw BadInput{std::string{context} + ": " + error.what()};
    }
}

}  // namespace demo::cook
