#pragma once

#include <cstdio>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>

#include "glcu/detail/base/config.hpp"
#include "glcu/error.hpp"

namespace glcu::detail {

/// A message put together from words, numbers and extents: Text{"texture ", 7, " is ", extent}.
class Text {
public:
    Text(const char* words) : text_{words} {}
    Text(std::string words) : text_{std::move(words)} {}
    Text(int3 extent) : Text{extent.x, "x", extent.y, "x", extent.z} {}

    // std::to_string would add a "unique" symbol, which keeps a plug-in from being unloaded.
    template <class Number, EnableIf<std::is_integral_v<Number>> = 0>
    Text(Number number) : text_(20, '\0') {
        const int length =
            std::is_signed_v<Number>
                ? std::snprintf(text_.data(), 21, "%lld", static_cast<long long>(number))
                : std::snprintf(text_.data(), 21, "%llu", static_cast<unsigned long long>(number));
        text_.resize(static_cast<size_t>(length));
    }

    Text(std::initializer_list<Text> pieces) {
        for (const Text& piece : pieces) text_ += piece.text_;
    }

    [[nodiscard]] const std::string& str() const noexcept { return text_; }

private:
    std::string text_;
};

[[noreturn]] inline void fail(Reason reason, const Text& message,
                              cudaError_t status = cudaSuccess) {
    throw Error{reason, message.str(), status};
}

/// Calls `work`, and adds the caller's source location to any Error that it throws.
template <class Work>
decltype(auto) located(SourceLocation where, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error{error.reason(), error.what(), error.cuda_status(), where};
    }
}

}  // namespace glcu::detail
