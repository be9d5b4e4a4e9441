#pragma once

// The inputs and the result of glcu::compile(). <glcu/jit.hpp> includes this header.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "glcu/compute_capability.hpp"
#include "glcu/detail/module/files.hpp"

namespace glcu {

/// A CUDA source file or header, held in memory.
struct Source {
    std::string name;  ///< Appears in errors. #include "..." searches the folder in this name.
    std::string text;

    /// Reads the file, or throws Reason::unreadable_file.
    [[nodiscard]] static Source from_file(const std::filesystem::path& path,
                                          SourceLocation where = SourceLocation::current()) {
        return {path.string(), detail::located(where, [&] { return detail::read_file(path); })};
    }
};

/// The format that compile() produces.
enum class JitOutput {
    cubin,  ///< Loads at once. If the architecture is too new for NVRTC, the result is PTX instead.
    ptx,    ///< Also runs on later architectures. The driver compiles it when it is loaded.
};

/// The options of compile().
///
///     glcu::JitOptions options;
///     options.flags = {"-DRADIUS=4"};
///     options.names = {"blur<float>"};
///     const glcu::Compiled compiled = glcu::compile(source, options);
///     const glcu::Kernel blur = glcu::Module{compiled.image}.kernel(compiled.symbols[0]);
struct JitOptions {
    std::optional<ComputeCapability> architecture{};  ///< The default is the current device's.
    JitOutput output = JitOutput::cubin;
    std::vector<std::filesystem::path> include_paths{};
    std::vector<Source> headers{};     ///< Included by their names. They take priority over files.
    std::vector<std::string> flags{};  ///< For NVRTC, such as "-DN=4" or "--use_fast_math".
    std::vector<std::string> names{};  ///< C++ names to instantiate, such as "blur<float>".
};

/// The result of compile().
struct Compiled {
    std::vector<std::byte> image;      ///< Pass it to Module, or save it for Module::from_file().
    std::string log;                   ///< The compiler's warnings.
    std::vector<std::string> symbols;  ///< The mangled name of each of JitOptions::names.
};

}  // namespace glcu
