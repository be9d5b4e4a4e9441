#pragma once

// Where source that NVRTC compiles finds glcu's views and the toolkit's headers.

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

/// The views as this program was built with them, so that host and kernel agree on their layout
/// wherever it runs. CMake writes the list for glcu::jit; other builds have none.
inline std::vector<EmbeddedHeader> embedded_views() {
    return {
#if __has_include("glcu/detail/embedded_views.inc")
#include "glcu/detail/embedded_views.inc"
#endif
    };
}

/// The folders of cuda_fp16.h and libcu++, or none. The toolkit that NVRTC came from is best.
inline std::vector<std::filesystem::path> toolkit_include_paths() {
    // Unlike a function's address, which may be a stub in the program, this lies in the library.
    const std::filesystem::path nvrtc = file_holding(nvrtcGetErrorString(NVRTC_SUCCESS));
    std::vector<std::filesystem::path> roots{nvrtc.parent_path() / ".."};
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"}) {
        const char* root = std::getenv(variable);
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
