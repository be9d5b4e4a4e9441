#pragma once

// The one place where the demos turn bytes into text. ICU does the work.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace demo {

struct Encoding {
    std::string name = "UTF-8";  ///< ICU's name for it, such as "UTF-16LE" or "windows-1252".
    std::size_t mark_size = 0;   ///< The length of the byte-order mark that precedes the text.

    [[nodiscard]] bool is_utf8() const { return name == "UTF-8"; }
};

/// Returns the encoding that the byte-order mark at the start of `bytes` names, or UTF-8 if there
/// is no mark. The first five bytes are enough.
[[nodiscard]] Encoding encoding_of(std::string_view bytes);

/// Returns `bytes` as UTF-8 with no byte-order mark, or nothing if they are not valid in
/// `encoding`. UTF-8 is not validated, so binary data that follows a text header is left as it is.
[[nodiscard]] std::optional<std::string> decode_text(std::string_view bytes,
                                                     const Encoding& encoding);

[[nodiscard]] inline std::optional<std::string> decode_text(std::string_view bytes) {
    return decode_text(bytes, encoding_of(bytes));
}

}  // namespace demo
