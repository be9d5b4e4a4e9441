#pragma once

// Supplies glcu's view headers and the toolkit's headers to the source that NVRTC compiles.

#include <nvrtc.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "glcu/detail/base/platform.hpp"
#include "glcu/detail/module/files.hpp"

namespace glcu::detail {

struct EmbeddedHeader {
    const char* name;
    const char* text;
};

/// The view headers that this program was built with, so that host code and kernels always agree on
/// the views' layout. CMake generates the list for glcu::jit. In other builds it is empty.
inline std::vector<EmbeddedHeader> embedded_views() {
    return {
#if __has_include("glcu/detail/embedded_views.inc")
#include "glcu/detail/embedded_views.inc"
#endif
    };
}

/// The folders that hold cuda_fp16.h and libcu++, or none if they are not found. The toolkit that
/// NVRTC belongs to is tried first.
inline std::vector<std::filesystem::path> toolkit_include_paths() {
    // This string lies in NVRTC's library. A function's address may be a stub in the program.
    const std::filesystem::path nvrtc = file_holding(nvrtcGetErrorString(NVRTC_SUCCESS));
    std::vector<std::filesystem::path> roots{nvrtc.parent_path() / ".."};
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
#if defined(_MSC_VER)
#pragma warning(push)
#pragma warning(disable : 4996)  // /sdl rejects getenv, although the value is copied at once.
#endif
        const char* root = std::getenv(variable);
#if defined(_MSC_VER)
#pragma warning(pop)
#endif
        if (root != nullptr && *root != '\0') roots.emplace_back(root);
    }
    for (const char* root : {"/usr/local/cuda", "/usr"}) roots.emplace_back(root);
    for (const std::filesystem::path& root : roots) {
        const std::filesystem::path folder = root / "include";
        if (is_file(folder / "cuda_fp16.h")) return {folder, folder / "cccl"};
    }
    return {};
}

}  // namespace glcu::detail
