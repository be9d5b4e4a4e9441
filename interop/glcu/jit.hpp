#pragma once

// Compiles CUDA source at run time with NVRTC. Link glcu::jit. Any thread may call these functions,
// and none waits for the GPU. With JitOptions::architecture set, they need no GPU or driver.

#include <filesystem>
#include <vector>

#include "glcu/detail/module/compilation.hpp"
#include "glcu/detail/module/include_scan.hpp"
#include "glcu/device.hpp"
#include "glcu/jit_options.hpp"

namespace glcu {

/// Compiles `source` into an image that a Module can load.
///
///     const glcu::Compiled compiled = glcu::compile(glcu::Source::from_file("effects.cu"));
///     const glcu::Module code{compiled.image};
///
/// The source can include the toolkit's headers, and span.hpp, surface.hpp, sampler.hpp, texel.hpp
/// and convert.hpp from <glcu/...>. It is compiled as C++20 unless a flag says otherwise, and with
/// GLCU_CHECKED if the program defines that. It throws:
///
///   - Reason::compile_failed, with the log ("name(line): error: ...") after the first line;
///   - Reason::wrong_architecture if the architecture is too old for NVRTC;
///   - Reason::no_cuda_device if no architecture is given and there is no device.
[[nodiscard]] inline Compiled compile(const Source& source, const JitOptions& options = {},
                                      SourceLocation where = SourceLocation::current()) {
    return detail::located(where, [&] { return detail::run_nvrtc(source, options); });
}

/// The files that `source` includes, directly or indirectly, from its own folder and the include
/// paths. Watch these to recompile on changes. Nothing is compiled, so the source may have errors.
/// Every #include line is followed, even under a false #if, unless a macro gives the file's name.
/// Throws Reason::unreadable_file for a file that exists but cannot be read.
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

/// A version of NVRTC, such as {13, 0}. Later versions compare greater.
struct JitVersion {
    int major = 0;
    int minor = 0;

#if GLCU_CXX20
    auto operator<=>(const JitVersion&) const = default;
#else
    constexpr bool operator==(const JitVersion& other) const noexcept {
        return major == other.major && minor == other.minor;
    }
    constexpr bool operator<(const JitVersion& other) const noexcept {
        return major != other.major ? major < other.major : minor < other.minor;
    }
    constexpr bool operator!=(const JitVersion& other) const noexcept { return !(*this == other); }
    constexpr bool operator>(const JitVersion& other) const noexcept { return other < *this; }
    constexpr bool operator<=(const JitVersion& other) const noexcept { return !(other < *this); }
    constexpr bool operator>=(const JitVersion& other) const noexcept { return !(*this < other); }
#endif
};

/// The version of NVRTC in use. If you cache compiled code, make it part of the key. Throws only if
/// NVRTC fails.
[[nodiscard]] inline JitVersion jit_version() {
    JitVersion version;
    detail::check_nvrtc(nvrtcVersion(&version.major, &version.minor), "nvrtcVersion");
    return version;
}

/// The glcu headers that compile() supplies from memory. If you cache compiled code, make them part
/// of the key, because a new glcu may change the layout of its views. The list is empty in a
/// program that was built without the CMake target glcu::jit. It throws no Error.
[[nodiscard]] inline std::vector<Source> jit_views() {
    std::vector<Source> views;
    for (const auto& [name, text] : detail::embedded_views()) views.push_back({name, text});
    return views;
}

}  // namespace glcu
