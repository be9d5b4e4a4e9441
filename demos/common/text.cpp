#include "common/text.hpp"

#include <unicode/ucnv.h>

#include <cstdint>
#include <utility>

namespace demo {

Encoding encoding_of(std::string_view bytes) {
    const std::string start{bytes.substr(0, 5)};
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark_size = 0;
    const char* name = ucnv_detectUnicodeSignature(
        start.data(), static_cast<std::int32_t>(start.size()), &mark_size, &status);
    return name == nullptr ? Encoding{} : Encoding{name, static_cast<std::size_t>(mark_size)};
}

std::optional<std::string> decode_text(std::string_view bytes, const Encoding& encoding) {
    bytes = bytes.substr(encoding.mark_size);
    if (encoding.is_utf8()) return std::string{bytes};

    // No encoding gets more than four bytes of UTF-8 out of one byte.
    const std::size_t capacity = 4 * bytes.size();
    if (!std::in_range<std::int32_t>(capacity)) return std::nullopt;
    std::string text(capacity, '\0');
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter{ucnv_open(encoding.name.c_str(), &status)};
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    const std::int32_t size = ucnv_toAlgorithmic(
        UCNV_UTF8, converter.getAlias(), text.data(), static_cast<std::int32_t>(capacity),
        std::to_address(bytes.begin()), static_cast<std::int32_t>(bytes.size()), &status);
    if (status > U_ZERO_ERROR) return std::nullopt;
    text.resize(static_cast<std::size_t>(size));
    return text;
}

}  // namespace demo
