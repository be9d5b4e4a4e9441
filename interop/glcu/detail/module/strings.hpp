#pragma once

#include <string>
#include <string_view>

namespace glcu::detail {

inline bool has_prefix(std::string_view text, std::string_view prefix) {
    // NOLINTNEXTLINE(modernize-use-starts-ends-with): C++17 has no starts_with
    return text.substr(0, prefix.size()) == prefix;
}

/// Some editors start a UTF-8 file with a byte order mark, which CUDA's compilers reject.
inline std::string_view without_byte_order_mark(std::string_view text) {
    return has_prefix(text, "\xEF\xBB\xBF") ? text.substr(3) : text;
}

/// A compiler's null-terminated log, without trailing spaces and newlines.
inline std::string trimmed_log(const char* log) {
    const std::string_view text{log};
    return std::string{text.substr(0, text.find_last_not_of(" \r\n") + 1)};
}

}  // namespace glcu::detail
