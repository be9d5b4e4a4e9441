#pragma once

// Turns a Source and its JitOptions into one run of NVRTC.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "glcu/detail/module/nvrtc_program.hpp"
#include "glcu/device.hpp"
#include "glcu/jit_options.hpp"

namespace glcu::detail {

/// NVRTC's flag for `wanted`. If NVRTC does not know that architecture, the flag asks for PTX for
/// the nearest earlier one.
inline std::string architecture_flag(ComputeCapability wanted, JitOutput output) {
    const int number = wanted.major * 10 + wanted.minor;
    const std::vector<int> known = nvrtc_architectures();
    int nearest = 0;
    for (const int candidate : known) nearest = candidate <= number ? candidate : nearest;
    if (nearest == 0) {
        int major = 0;
        int minor = 0;
        detail::check_nvrtc(nvrtcVersion(&major, &minor), "nvrtcVersion");
        fail(Reason::wrong_architecture, {"NVRTC ", major, " cannot compile for sm_", number,
                                          "; its oldest target is sm_", known.front()});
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
        has_standard = has_standard || has_prefix(flag, "-std") || has_prefix(flag, "--std");
        flags.push_back(flag);
    }
    if (!has_standard) flags.emplace_back("-std=c++20");
    for (const auto& folder : toolkit) flags.push_back("-I" + folder.string());
    return flags;
}

/// The caller's headers, followed by those of glcu's headers that they do not replace.
inline std::vector<EmbeddedHeader> jit_headers(const JitOptions& options) {
    std::vector<EmbeddedHeader> headers;
    const auto add_if_new = [&](EmbeddedHeader header) {
        for (const EmbeddedHeader& earlier : headers) {
            if (std::string_view{earlier.name} == header.name) return;
        }
        headers.push_back(header);
    };
    for (const Source& header : options.headers) {
        const size_t mark = header.text.size() - without_byte_order_mark(header.text).size();
        add_if_new({header.name.c_str(), header.text.c_str() + mark});
    }
    for (const EmbeddedHeader& view : embedded_views()) add_if_new(view);
    return headers;
}

inline Compiled run_nvrtc(const Source& source, const JitOptions& options) {
    if (source.text.find('\0') != std::string::npos) {
        fail(Reason::compile_failed,
             {"cannot compile ", source.name, ": it contains null bytes; save it as UTF-8 text"});
    }
    const auto toolkit = toolkit_include_paths();
    NvrtcProgram program{std::string{without_byte_order_mark(source.text)}, source.name,
                         jit_headers(options)};
    for (const std::string& name : options.names) program.request(name);

    Compiled compiled;
    compiled.log = program.compile(
        jit_flags(options, toolkit),
        toolkit.empty() ? "\nThe CUDA toolkit's headers were not found; set CUDA_HOME" : "");
    std::string image = program.cubin();
    if (image.empty()) image = program.ptx();
    const auto* bytes = reinterpret_cast<const std::byte*>(image.data());
    compiled.image.assign(bytes, bytes + image.size());
    for (const std::string& name : options.names) compiled.symbols.push_back(program.symbol(name));
    return compiled;
}

}  // namespace glcu::detail
