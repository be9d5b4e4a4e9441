#pragma once

#include <array>
#include <string>
#include <vector>

#include "glcu/detail/cuda/module_driver.hpp"
#include "glcu/detail/cuda/owned.hpp"
#include "glcu/detail/module/binary_check.hpp"
#include "glcu/detail/module/files.hpp"
#include "glcu/device.hpp"
#include "glcu/span.hpp"

namespace glcu::detail {

/// A CUmodule and its context, shared by a Module and its Kernels.
class LoadedModule : NonMovable {
public:
    /// The image is checked before the first CUDA call.
    LoadedModule(std::string_view image, std::string name)
        : name_{std::move(name)}, image_{without_byte_order_mark(image)} {
        BinaryCheck{image_, name_}.run();
        context_ = CudaContext::current();
        load();
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& log() const { return log_; }
    [[nodiscard]] const CudaContext& context() const { return context_; }
    [[nodiscard]] CUmodule handle() const { return module_.get(); }

    /// The message is "cannot VERB SYMBOL: ...". Nothing is allocated unless it throws.
    void require_current(const char* verb, const std::string& symbol) const {
        if (!context_.is_current()) context_.fail_not_current({verb, " ", symbol});
    }

    [[nodiscard]] std::vector<std::string> kernel_names() const {
        require_current("list the kernels of", name_);
        const ModuleDriver& calls = module_driver();
        unsigned count = 0;
        detail::check(calls.count_kernels(&count, handle()), "cuModuleGetFunctionCount");
        if (count == 0) return {};
        std::vector<CUfunction> kernels(count);
        detail::check(calls.list_kernels(kernels.data(), count, handle()),
                      "cuModuleEnumerateFunctions");
        std::vector<std::string> names;
        for (CUfunction kernel : kernels) {
            const char* name = "";
            detail::check(calls.kernel_name(&name, kernel), "cuFuncGetName");
            names.emplace_back(name);
        }
        return names;
    }

    /// Throws unless the variable exists and its size is a multiple of `element_bytes`.
    [[nodiscard]] Span<std::byte> find_global(const std::string& symbol,
                                              size_t element_bytes) const {
        require_current("find global", symbol);
        const RelaxedCaptureScope relaxed;
        CUdeviceptr address = 0;
        size_t bytes = 0;
        const CUresult status =
            module_driver().find_global(&address, &bytes, handle(), symbol.c_str());
        if (status == CUDA_ERROR_NOT_FOUND || symbol.empty()) {
            detail::fail(Reason::unknown_symbol,
                         {name_, " has no __device__ or __constant__ variable \"", symbol, "\""},
                         cudaErrorSymbolNotFound);
        }
        detail::check(status, "cuModuleGetGlobal");
        if (bytes % element_bytes != 0) {
            fail(Reason::size_mismatch,
                 {"\"", symbol, "\" of ", name_, " has ", bytes,
                  " bytes, which is not a multiple of the element size ", element_bytes});
        }
        return {reinterpret_cast<std::byte*>(address), bytes};
    }

private:
    void load() {
        constexpr size_t log_bytes = 16384;
        std::string notes(log_bytes, '\0');
        std::string errors(log_bytes, '\0');
        // The driver takes numeric options cast to pointers.
        void* const room = reinterpret_cast<void*>(log_bytes - 1);
        std::array options{CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
                           CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
        std::array<void*, 4> values{notes.data(), room, errors.data(), room};

        const RelaxedCaptureScope relaxed;
        CUmodule loaded = nullptr;
        const cudaError_t status = detail::cleared(module_driver().load(
            &loaded, image_.c_str(), options.size(), options.data(), values.data()));
        if (status != cudaSuccess) fail_load(status, trimmed_log(errors.c_str()));
        module_ = {context_, loaded, unload};
        log_ = trimmed_log(notes.c_str());
    }

    /// Waits first, because CUDA does not promise that a running kernel survives the unload.
    static cudaError_t unload(CUmodule loaded) {
        module_driver().wait_for_context();
        return detail::cleared(module_driver().unload(loaded));
    }

    [[noreturn]] void fail_load(cudaError_t status, const std::string& log) const {
        const auto refuse = [&](Reason reason, const Text& cause) {
            detail::fail(reason, {"cannot load ", name_, ": ", cause, log.empty() ? "" : "\n", log},
                         status);
        };
        if (status == cudaErrorNoKernelImageForDevice) {
            const Device device{context_.device()};
            const auto [major, minor] = device.compute_capability();
            refuse(Reason::wrong_architecture, {"it has no code that runs on ", device.name(),
                                                "; compile it for sm_", major, minor});
        }
        if (status == cudaErrorUnsupportedPtxVersion) {
            refuse(Reason::wrong_architecture,
                   "its PTX is newer than the driver; update the driver, or load a cubin");
        }
        if (status == cudaErrorInvalidPtx || status == cudaErrorInvalidKernelImage ||
            status == cudaErrorInvalidSource || !log.empty()) {
            refuse(Reason::invalid_image,
                   {"the driver refused it with ", detail::status_text(status)});
        }
        detail::fail_cuda(status, {"loading ", name_});
    }

    std::string name_;
    std::string image_;  ///< An aligned, null-terminated copy. CUDA loads kernels from it lazily.
    std::string log_;
    CudaContext context_;
    CudaOwned<CUmodule> module_;
};

}  // namespace glcu::detail
