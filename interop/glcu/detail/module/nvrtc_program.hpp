#pragma once

#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "glcu/detail/module/jit_headers.hpp"

namespace glcu::detail {

inline void check_nvrtc(nvrtcResult status, const char* call) {
    if (status == NVRTC_SUCCESS) return;
    fail(status == NVRTC_ERROR_OUT_OF_MEMORY ? Reason::out_of_memory : Reason::compile_failed,
         {call, " failed with ", nvrtcGetErrorString(status)});
}

/// The architectures that NVRTC compiles for, in ascending order: 90 is sm_90.
inline std::vector<int> nvrtc_architectures() {
    int count = 0;
    detail::check_nvrtc(nvrtcGetNumSupportedArchs(&count), "nvrtcGetNumSupportedArchs");
    std::vector<int> known(static_cast<size_t>(count));
    detail::check_nvrtc(nvrtcGetSupportedArchs(known.data()), "nvrtcGetSupportedArchs");
    return known;
}

class NvrtcProgram {
public:
    NvrtcProgram(const std::string& text, std::string name,
                 const std::vector<EmbeddedHeader>& headers)
        : name_{std::move(name)} {
        std::vector<const char*> names;
        std::vector<const char*> texts;
        for (const EmbeddedHeader& header : headers) {
            names.push_back(header.name);
            texts.push_back(header.text);
        }
        nvrtcProgram program = nullptr;
        detail::check_nvrtc(
            nvrtcCreateProgram(&program, text.c_str(), name_.c_str(),
                               static_cast<int>(names.size()), texts.data(), names.data()),
            "nvrtcCreateProgram");
        program_.reset(program);
    }

    /// Instantiates a name such as "blur<float>". Call it before compile(), and symbol() after.
    void request(const std::string& expression) {
        detail::check_nvrtc(nvrtcAddNameExpression(program_.get(), expression.c_str()),
                            "nvrtcAddNameExpression");
    }

    [[nodiscard]] std::string symbol(const std::string& expression) const {
        const char* mangled = "";
        detail::check_nvrtc(nvrtcGetLoweredName(program_.get(), expression.c_str(), &mangled),
                            "nvrtcGetLoweredName");
        return mangled;
    }

    /// Returns the log. If compiling fails, `advice` is appended to the error message.
    std::string compile(const std::vector<std::string>& flags, const char* advice) {
        std::vector<const char*> pointers;
        pointers.reserve(flags.size());
        for (const std::string& flag : flags) pointers.push_back(flag.c_str());
        const nvrtcResult status =
            nvrtcCompileProgram(program_.get(), static_cast<int>(pointers.size()), pointers.data());
        std::string log = trimmed_log(fetch(nvrtcGetProgramLogSize, nvrtcGetProgramLog).c_str());
        if (status != NVRTC_SUCCESS) {
            fail(Reason::compile_failed, {"cannot compile ", name_, ":\n",
                                          log.empty() ? nvrtcGetErrorString(status) : log, advice});
        }
        return log;
    }

    [[nodiscard]] std::string cubin() const { return fetch(nvrtcGetCUBINSize, nvrtcGetCUBIN); }

    /// The PTX text, without its null terminator.
    [[nodiscard]] std::string ptx() const {
        std::string text = fetch(nvrtcGetPTXSize, nvrtcGetPTX);
        text.resize(std::min<size_t>(text.find('\0'), text.size()));
        return text;
    }

private:
    struct Destroy {
        using pointer = nvrtcProgram;
        void operator()(nvrtcProgram program) const { nvrtcDestroyProgram(&program); }
    };

    std::string fetch(nvrtcResult (*get_size)(nvrtcProgram, size_t*),
                      nvrtcResult (*get)(nvrtcProgram, char*)) const {
        size_t size = 0;
        detail::check_nvrtc(get_size(program_.get(), &size), "sizing NVRTC's output");
        std::string output(size, '\0');
        if (size != 0)
            detail::check_nvrtc(get(program_.get(), output.data()), "reading NVRTC's output");
        return output;
    }

    std::string name_;
    std::unique_ptr<nvrtcProgram, Destroy> program_;
};

}  // namespace glcu::detail
