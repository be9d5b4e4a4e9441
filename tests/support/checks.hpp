#pragma once

// Predicates for EXPECT_TRUE, whose failures say enough to be understood from a log.

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>

#include <glcu/error.hpp>

namespace glcu::test {

using Words = std::initializer_list<std::string_view>;

/// `text` contains each of `words`.
testing::AssertionResult mentions(std::string_view text, Words words);

/// `call` throws a glcu::Error for `reason`, whose message contains each of `words`.
testing::AssertionResult refuses(Reason reason, Words words, const std::function<void()>& call);

testing::AssertionResult succeeds(cudaError_t status);

/// A failure message gives the number of wrong bytes and lists the first few.
testing::AssertionResult same_bytes(std::span<const std::byte> actual,
                                    std::span<const std::byte> expected);

testing::AssertionResult same_extent(int3 actual, int3 expected);

}  // namespace glcu::test
