#pragma once

#include "cook/host/chain/gpu_storage.hpp"
#include "cook/host/loading/compiler.hpp"
#include "cook/host/loading/file_watch.hpp"
#include "cook/host/loading/library.hpp"

namespace demo::cook {

/// An operator with all done that needs no GPU: its code is found, and compiled, read or opened.
class OperatorFactory {
public:
    /// Throws `BadInput`.
    OperatorFactory(Manifest manifest, Compiler& compiler);

    [[nodiscard]] const Manifest& manifest() const { return manifest_; }
    [[nodiscard]] const Code& code() const { return code_; }

    /// Throws `BadInput` if a kernel does not suit the manifest.
    [[nodiscard]] std::unique_ptr<Operator> instantiate(const Gpu& gpu) const;

    /// Whether a kernel's file, or one that it includes, has changed since the last build.
    [[nodiscard]] bool outdated() const { return watch_.changed(); }

    /// Builds a kernel's files as they are now. After a `BadInput` it keeps the earlier image, and
    /// is not outdated until the next change.
    void rebuild(Compiler& compiler);

private:
    Manifest manifest_;
    Code code_;
    std::optional<Library> library_;
    std::string image_;
    FileWatch watch_;
};

}  // namespace demo::cook
