#pragma once

// Compiles CUDA source at run time with NVRTC. ResourceState glcu::jit. Given an architecture,
// nothing here needs a GPU or a driver. Nothing waits for GPU work, and any thread may call it.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "glcu/detail/module/include_scan.hpp"
#include "glcu/detail/module/nvrtc_program.hpp"
#include "glcu/device.hpp"

namespace glcu {

/// CUDA source, or a header, in memory.
struct Source {
    std::string name;  ///< Errors give this file name, and #include "..." looks in its folder.
    std::string text;

    /// Reads the file, or throws Reason::unreadable_file.
    [[nodiscard]] static Source from_file(const std::filesystem::path& path,
                                          SourceLocation where = SourceLocation::current()) {
        return {path.string(), detail::located(where, [&] { return detail::read_file(path); })};
    }
};

/// The kind of image that compile() makes.
enum class JitOutput {
    cubin,  ///< Loads at once. For an architecture that NVRTC does not know yet, PTX is given.
    ptx,    ///< Also runs on later architectures; the driver compiles it at load.
};

/// The optional argument of compile(). Source can always include span.hpp, surface.hpp,
/// sampler.hpp, texel.hpp and convert.hpp from <glcu/...>, and the toolkit's headers. It is C++20,
/// with GLCU_CHECKED if the program has it.
struct JitOptions {
    std::optional<ComputeCapability> architecture{};  ///< By default, the current device's.
    JitOutput output = JitOutput::cubin;
    std::vector<std::filesystem::path> include_paths{};
    std::vector<Source> headers{};     ///< Included by name, and preferred to files.
    std::vector<std::string> flags{};  ///< NVRTC's own, such as "-DN=4" or "--use_fast_math".
    std::vector<std::string> names{};  ///< C++ names to instantiate, such as "blur<float>".
};

/// What compile() made.
struct Compiled {
    std::vector<std::byte> image;      ///< For Module, or for a file that Module loads later.
    std::string log;                   ///< The warnings.
    std::vector<std::string> symbols;  ///< The name in the module of each of JitOptions::names.
};

/// A toolkit's version: {13, 0}.
struct JitVersion {
    int major = 0;
    int minor = 0;

    auto operator<=>(const JitVersion&) const = default;
};

/// That of the NVRTC in use, which belongs in the key of a cache. Throws only if NVRTC fails.
[[nodiscard]] inline JitVersion jit_version() {
    JitVersion version;
    detail::check_nvrtc(nvrtcVersion(&version.major, &version.minor), "nvrtcVersion");
    return version;
}

/// The headers of glcu that compile() offers from memory. They belong in the key of a cache, since
/// a new glcu may lay out its views anew. Empty in a program that is built without glcu::jit. It
/// throws no Error.
[[nodiscard]] inline std::vector<Source> jit_views() {
    std::vector<Source> views;
    for (const auto& [name, text] : detail::embedded_views()) views.push_back({name, text});
    return views;
}

namespace detail {

/// NVRTC's flag for `wanted`, or for the PTX of the nearest earlier architecture that it knows.
inline std::string architecture_flag(ComputeCapability wanted, JitOutput output) {
    const int number = wanted.major * 10 + wanted.minor;
    const std::vector<int> known = nvrtc_architectures();
    int nearest = 0;
    for (const int candidate : known) nearest = candidate <= number ? candidate : nearest;
    if (nearest == 0) {
        fail(Reason::wrong_architecture, {"NVRTC ", jit_version().major, " cannot compile for sm_",
                                          number, "; its oldest target is sm_", known.front()});
    }
    const bool native = output == JitOutput::cubin && nearest == number;
    return Text{native ? "-arch=sm_" : "-arch=compute_", nearest}.str();
}

inline std::vector<std::string> jit_flags(const JitOptions& options,
                                          const std::vector<std::filesystem::path>& toolkit) {
    const ComputeCapability architecture =
        options.architecture ? *options.architecture : Device::current().compute_capability();
    std::vector<std::string> flags{architecture_flag(architecture, options.output)};
#if defined(GLCU_CHECKED)
    flags.emplace_back("-DGLCU_CHECKED");
#endif
    for (const auto& folder : options.include_paths) flags.push_back("-I" + folder.string());
    bool has_standard = false;
    for (const std::string& flag : options.flags) {
        has_standard = has_standard || flag.starts_with("-std") || flag.starts_with("--std");
        flags.push_back(flag);
    }
    if (!has_standard) flags.emplace_back("-std=c++20");
    for (const auto& folder : toolkit) flags.push_back("-I" + folder.string());
    return flags;
}

/// The caller's headers, then the views that those do not replace.
inline std::vector<EmbeddedHeader> jit_headers(const JitOptions& options) {
    std::vector<EmbeddedHeader> headers;
    const auto offer = [&](EmbeddedHeader header) {
        for (const EmbeddedHeader& earlier : headers) {
            if (std::string_view{earlier.name} == header.name) return;
        }
        headers.push_back(header);
    };
    for (const Source& header : options.headers) {
        const size_t mark = header.text.size() - without_byte_order_mark(header.text).size();
        offer({header.name.c_str(), header.text.c_str() + mark});
    }
    for (const EmbeddedHeader& view : embedded_views()) offer(view);
    return headers;
}

}  // namespace detail

/// Waits for the compiler, and for no GPU work. Throws Reason::compile_failed, with the log after
/// the first line and "name(line): error: ..." in it; Reason::wrong_architecture for one that is
/// too old; and Reason::no_cuda_device if there is neither an architecture nor a device.
[[nodiscard]] inline Compiled compile(const Source& source, const JitOptions& options = {},
                                      SourceLocation where = SourceLocation::current()) {
    return detail::located(where, [&] {
        if (source.text.find('\0') != std::string::npos) {
            detail::fail(Reason::compile_failed, {"cannot compile ", source.name,
                                                  ": it has zero bytes; save it as UTF-8 text"});
        }
        const auto toolkit = detail::toolkit_include_paths();
        detail::NvrtcProgram program{std::string{detail::without_byte_order_mark(source.text)},
                                     source.name, detail::jit_headers(options)};
        for (const std::string& name : options.names) program.request(name);

        Compiled compiled;
        compiled.log = program.compile(
            detail::jit_flags(options, toolkit),
            toolkit.empty() ? "\nThe CUDA toolkit's headers were not found; set CUDA_HOME" : "");
        std::string image = program.cubin();
        if (image.empty()) image = program.ptx();
        const auto* bytes = reinterpret_cast<const std::byte*>(image.data());
        compiled.image.assign(bytes, bytes + image.size());
        for (const std::string& name : options.names) {
            compiled.symbols.push_back(program.symbol(name));
        }
        return compiled;
    });
}

/// The files that `source` includes, directly or not, from its own folder and the include paths:
/// those to watch for changes. It compiles nothing, so it works on source with errors. It follows
/// every #include line, even under a false #if, but none that names its file by a macro. Throws
/// Reason::unreadable_file for a file that exists and cannot be read.
[[nodiscard]] inline std::vector<std::filesystem::path> included_files(
    const Source& source, const JitOptions& options = {},
    SourceLocation where = SourceLocation::current()) {
    return detail::located(where, [&] {
        detail::IncludeScan includes{options.include_paths, {}, {}};
        for (const auto& [name, text] : detail::jit_headers(options)) {
            includes.in_memory.emplace(name, text);
        }
        includes.scan(detail::without_byte_order_mark(source.text), source.name);
        return includes.found;
    });
}

}  // namespace glcu
