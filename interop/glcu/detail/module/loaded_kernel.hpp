#pragma once

#include <array>
#include <memory>
#include <string>

#include "glcu/detail/module/launch_rules.hpp"
#include "glcu/detail/module/loaded_module.hpp"

namespace glcu::detail {

/// A kernel, with the parameters and limits that launches check. They are queried only once.
class LoadedKernel : NonMovable {
public:
    LoadedKernel(std::shared_ptr<const LoadedModule> owner, std::string name)
        : module_{std::move(owner)}, action_{"launch " + name} {
        module_->require_current("find kernel", name);
        const RelaxedCaptureScope relaxed;
        const CUresult status = calls_.find_kernel(&handle_, module_->handle(), name.c_str());
        if (status == CUDA_ERROR_NOT_FOUND || name.empty()) fail_unknown(name);
        detail::check(status, "cuModuleGetFunction");
        rules_.name = std::move(name);
        fetch_parameters();
        fetch_limits();
    }

    [[nodiscard]] CUfunction handle() const { return handle_; }
    [[nodiscard]] const LaunchRules& rules() const { return rules_; }

    [[nodiscard]] const std::vector<Parameter>& parameters() const {
        if (!rules_.knows_parameters) {
            fail(Reason::no_cuda_device, {"cannot list the parameters of ", rules_.name, ": ",
                                          calls_.parameter.missing_text()});
        }
        return rules_.parameters;
    }

    [[nodiscard]] int attribute(CUfunction_attribute which) const {
        module_->require_current("query", rules_.name);
        int value = 0;
        detail::check(calls_.kernel_attribute(&value, which, handle_), "cuFuncGetAttribute");
        return value;
    }

    /// Takes either a pointer to each argument or cuLaunchKernel's `extra` list.
    void launch(const LaunchConfig& config, void** arguments, void** extra = nullptr) const {
        rules_.check_config(config);
        module_->require_current("launch", rules_.name);
        module_->context().require_stream(config.stream, action_.c_str());
        const dim3 grid = config.grid;
        const dim3 block = config.block;
        if (grid.x == 0 || grid.y == 0 || grid.z == 0) return;
        if (config.shared_bytes > granted_shared_bytes_) {
            // Always ask for the maximum, so that launches with different sizes cannot race.
            detail::check(calls_.set_kernel_attribute(
                              handle_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                              static_cast<int>(rules_.max_shared_bytes)),
                          "cuFuncSetAttribute");
        }
        const cudaError_t status = detail::cleared(calls_.launch(
            handle_, grid.x, grid.y, grid.z, block.x, block.y, block.z,
            static_cast<unsigned>(config.shared_bytes), config.stream, arguments, extra));
        if (status != cudaSuccess) detail::fail_cuda(status, {"launching ", rules_.name});
    }

    /// `block` has passed the checks of rules(). Padding at its end is not sent to the driver.
    void launch_packed(const LaunchConfig& config, HostSpan<const std::byte> block) const {
        size_t size = rules_.knows_parameters ? rules_.packed_bytes() : block.size();
        std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER,
                                   const_cast<std::byte*>(block.data()),
                                   CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
        launch(config, nullptr, size == 0 ? nullptr : extra.data());
    }

private:
    [[noreturn]] void fail_unknown(const std::string& name) const {
        detail::fail(Reason::unknown_symbol,
                     {module_->name(), " has no kernel \"", name, "\"", hint_at_names()},
                     cudaErrorSymbolNotFound);
    }

    [[nodiscard]] Text hint_at_names() const {
        const char* const plain_names = ". A kernel keeps its plain name if it is extern \"C\"";
        if (!calls_.count_kernels.is_available()) return plain_names;
        constexpr size_t most_listed = 8;
        const std::vector<std::string> names = module_->kernel_names();
        std::string listed = names.empty() ? "none" : names.front();
        for (size_t i = 1; i < names.size() && i <= most_listed; ++i) {
            listed.append(", ").append(i < most_listed ? names[i] : "...");
        }
        const bool mangled = listed.find("_Z") != std::string::npos;
        return {"; it has ", listed, mangled ? plain_names : ""};
    }

    void fetch_parameters() {
        rules_.knows_parameters = calls_.parameter.is_available();
        if (!rules_.knows_parameters) {
            report_once(Text{"the arguments of kernel launches are not checked, because ",
                             calls_.parameter.missing_text()}
                            .str());
            return;
        }
        // The driver has no query for the count, but it rejects the first index past the end.
        for (Parameter next;; rules_.parameters.push_back(next)) {
            const CUresult status = calls_.parameter(handle_, rules_.parameters.size(),
                                                     &next.offset_bytes, &next.size_bytes);
            if (status == CUDA_ERROR_INVALID_VALUE) return;
            detail::check(status, "cuFuncGetParamInfo");
        }
    }

    void fetch_limits() {
        const Device device{module_->context().device()};
        const auto limit = [&](CUdevice_attribute which) {
            return static_cast<unsigned>(device.attribute(which));
        };
        const auto own = [&](CUfunction_attribute which) {
            return static_cast<unsigned>(attribute(which));
        };
        rules_.max_grid = {limit(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                           limit(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                           limit(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)};
        rules_.max_block = {limit(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                            limit(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                            limit(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)};
        rules_.device_threads = limit(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        rules_.kernel_threads = own(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        rules_.max_shared_bytes = limit(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) -
                                  own(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
        granted_shared_bytes_ = own(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
    }

    const ModuleDriver& calls_ = module_driver();
    std::shared_ptr<const LoadedModule> module_;
    std::string action_;
    CUfunction handle_ = nullptr;
    LaunchRules rules_;
    size_t granted_shared_bytes_ = 0;  ///< The dynamic shared memory that needs no opt-in.
};

}  // namespace glcu::detail
