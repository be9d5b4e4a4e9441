#pragma once

#include "cook/host/chain/gpu_storage.hpp"
#include "cook/host/loading/compiler.hpp"
#include "cook/host/loading/file_watch.hpp"
#include "cook/host/loading/library.hpp"

namespace demo::cook {

/// Creates instances of one operator. Its constructor does all the work that needs no GPU: it finds
/// the code, and then compiles the source, reads the module or opens the library.
class OperatorFactory {
public:
    /// Throws `BadInput` if the code is missing, or does not compile or load.
    OperatorFactory(Manifest manifest, Compiler& compiler);

    [[nodiscard]] const Manifest& manifest() const { return manifest_; }
    [[nodiscard]] const Code& code() const { return code_; }

    /// Throws `BadInput` if the kernel does not match the manifest.
    [[nodiscard]] std::unique_ptr<Operator> instantiate(const Gpu& gpu) const;

    /// Whether the kernel's file, or a file that it includes, has changed since the last build.
    [[nodiscard]] bool outdated() const { return watch_.changed(); }

    /// Builds the kernel again from its current files. If that throws `BadInput`, the previous
    /// image is kept, and outdated() is false until a file changes again.
    void rebuild(Compiler& compiler);

private:
    Manifest manifest_;
    Code code_;
    std::optional<Library> library_;
    std::string image_;
    FileWatch watch_;
};

}  // namespace demo::cook
