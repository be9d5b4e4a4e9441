#include "support/checks.hpp"

namespace glcu::test {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

AssertionResult mentions(std::string_view text, Words words) {
    for (const std::string_view word : words) {
        if (text.find(word) == std::string_view::npos) {
            return AssertionFailure() << '"' << word << "\" is missing from: " << text;
        }
    }
    return AssertionSuccess();
}

AssertionResult refuses(Reason reason, Words words, const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        if (error.reason() == reason) return mentions(error.what(), words);
        return AssertionFailure() << "the reason is " << static_cast<int>(error.reason())
                                  << " instead of " << static_cast<int>(reason) << " (CUDA status "
                                  << error.cuda_status() << "): " << error.what();
    }
    return AssertionFailure() << "nothing was thrown";
}

AssertionResult succeeds(cudaError_t status) {
    if (status == cudaSuccess) return AssertionSuccess();
    return AssertionFailure() << cudaGetErrorName(status) << " (" << status << ')';
}

AssertionResult same_bytes(std::span<const std::byte> actual, std::span<const std::byte> expected) {
    if (actual.size() != expected.size()) {
        return AssertionFailure() << actual.size() << " bytes instead of " << expected.size();
    }
    constexpr std::size_t shown = 6;
    AssertionResult failure = AssertionFailure();
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) {
        if (actual[i] != expected[i] && ++wrong <= shown) {
            failure << "byte " << i << " is " << std::to_integer<int>(actual[i]) << ", not "
                    << std::to_integer<int>(expected[i]) << "; ";
        }
    }
    if (wrong == 0) return AssertionSuccess();
    return failure << wrong << " of " << actual.size() << " bytes are wrong";
}

AssertionResult same_extent(int3 actual, int3 expected) {
    if (actual.x == expected.x && actual.y == expected.y && actual.z == expected.z) {
        return AssertionSuccess();
    }
    return AssertionFailure() << actual.x << 'x' << actual.y << 'x' << actual.z << " instead of "
                              << expected.x << 'x' << expected.y << 'x' << expected.z;
}

}  // namespace glcu::test
