#pragma once

#include "cook/host/loading/code_cache.hpp"
#include "cook/manifest/code/code.hpp"

#include <glcu/device.hpp>

namespace demo::cook {

/// Turns an operator's code into an image that glcu::Module can load. It needs no GPU.
class Compiler {
public:
    Compiler(glcu::ComputeCapability architecture, CodeCache cache)
        : architecture_{architecture}, cache_{std::move(cache)} {}

    /// Compiles a .cu file, unless the cache has an image for the same source, headers, NVRTC
    /// version and architecture. Warnings go to standard error. Any other file is returned as it
    /// is. Throws `BadInput` with the compiler's log.
    [[nodiscard]] std::string image_of(const Manifest& manifest, const Code& code);

    /// The number of times that NVRTC has run.
    [[nodiscard]] int compilations() const { return compilations_; }

private:
    glcu::ComputeCapability architecture_;
    CodeCache cache_;
    int compilations_ = 0;
};

/// Returns the code's file and the files that it includes. If any of them cannot be read, returns
/// only the code's file.
[[nodiscard]] std::vector<std::filesystem::path> files_of(const Manifest& manifest,
                                                          const Code& code);

}  // namespace demo::cook
