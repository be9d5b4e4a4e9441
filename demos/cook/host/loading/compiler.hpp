#pragma once

#include "cook/host/loading/code_cache.hpp"
#include "cook/manifest/code/code.hpp"

#include <glcu/device.hpp>

namespace demo::cook {

/// Turns operators' code into images that a glcu::Module loads. It needs no GPU.
class Compiler {
public:
    Compiler(glcu::ComputeCapability architecture, CodeCache cache)
        : architecture_{architecture}, cache_{std::move(cache)} {}

    /// A .cu file is compiled unless the cache has it for the same text, headers, NVRTC and
    /// architecture; warnings go to standard error. Other files are read as they are. Throws
    /// `BadInput`, with the compiler's log.
    [[nodiscard]] std::string image_of(const Manifest& manifest, const Code& code);

    /// How often NVRTC has run.
    [[nodiscard]] int compilations() const { return compilations_; }

private:
    glcu::ComputeCapability architecture_;
    CodeCache cache_;
    int compilations_ = 0;
};

/// The code's file and those that it includes, as far as they can be read.
[[nodiscard]] std::vector<std::filesystem::path> files_of(const Manifest& manifest,
                                                          const Code& code);

}  // namespace demo::cook
