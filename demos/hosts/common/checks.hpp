#pragma once

// The checks that turn these examples into tests. Your own program needs none of this.

#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "common/cuda.hpp"

namespace host {

inline int failures = 0;

/// Records a failure and continues, so that one run reports every failure.
inline void fail(std::string_view what) {
    ++failures;
    std::printf("FAILED: %s\n", std::string{what}.c_str());
}

inline void expect(bool holds, std::string_view otherwise) {
    if (!holds) fail(otherwise);
}

using Picture = std::vector<uchar4>;

/// Opaque pixels, bottom row first, whose colours depend on their position and on `frame`.
inline Picture test_picture(int width, int height, int frame) {
    const auto byte = [](int value) { return static_cast<unsigned char>(value); };
    Picture picture;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) picture.push_back({byte(x), byte(y), byte(frame), 255});
    }
    return picture;
}

inline void expect_same(const Picture& seen, const Picture& wanted, const std::string& what) {
    if (seen.empty() || seen.size() != wanted.size()) return fail(what + " has the wrong size");
    int wrong = 0;
    for (size_t i = 0; i < seen.size(); ++i) {
        const uchar4 a = seen[i];
        const uchar4 b = wanted[i];
        if (a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w) ++wrong;
    }
    expect(wrong == 0, what + " has " + std::to_string(wrong) + " wrong pixels");
}

/// Runs `body` if there is a CUDA device, and returns the program's exit status.
template <class Body>
int run(const Body& body) noexcept {
    constexpr int exit_skipped = 77;
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    int devices = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&devices); status != cudaSuccess) {
        const char* setting = std::getenv("GLCU_REQUIRE_GPU");
        const bool required = setting != nullptr && std::string_view{setting} == "1";
        std::printf("%s: no CUDA device: %s\n", required ? "FAILED" : "skipped",
                    cudaGetErrorString(status));
        return required ? EXIT_FAILURE : exit_skipped;
    }
    try {
        body();
        check(cudaGetLastError());
    } catch (const std::exception& error) {
        fail(error.what());
    }
    std::printf("%d failures\n", failures);
    if (std::ferror(stdout) != 0) {
        std::fputs("cannot write to standard output\n", stderr);
        return EXIT_FAILURE;
    }
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace host
