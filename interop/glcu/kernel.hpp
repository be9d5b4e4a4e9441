#pragma once

// Launches a kernel that was loaded at run time. <glcu/module.hpp> includes this header.

#include <array>
#include <memory>
#include <string>

#include "glcu/detail/module/loaded_kernel.hpp"
#include "glcu/launch.hpp"

namespace glcu {

/// A kernel from a Module. It keeps the module's code loaded.
///
///     const glcu::Kernel blur = code.kernel("blur");
///     blur.launch({grid, block, 0, stream}, mapped.surface(frame), 2.5f);
///
/// A launch copies its arguments. It does not wait or allocate, and it can be captured into a CUDA
/// graph. When it throws one of these, nothing was launched:
///
///   - Reason::argument_mismatch: the number or the sizes of the arguments are wrong;
///   - Reason::launch_limit: the grid, the block or the shared memory is too large for the kernel;
///   - Reason::wrong_cuda_context: the module's context is not current;
///   - Reason::wrong_stream: the stream belongs to another context.
///
/// Checking the arguments needs driver 550 (CUDA 12.4) or later. With an older driver they are
/// passed unchecked, and the message handler gets a notice of that.
///
/// Copies are cheap, any thread may launch, and no query waits. Every call on a moved-from Kernel
/// throws Reason::moved_from.
class Kernel {
public:
    /// Each argument must be a KernelArgument, and is not converted. CUDA knows only the sizes of
    /// parameters, so passing an int for a float is not detected.
    template <class... Arguments, detail::IfKernelArguments<Arguments...> = 0>
    void launch(const LaunchConfig& config, const Arguments&... arguments) const {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer
        const std::array<size_t, sizeof...(Arguments)> sizes{sizeof(Arguments)...};
        std::array<void*, sizeof...(Arguments)> pointers{
            const_cast<Arguments*>(std::addressof(arguments))...};
        loaded().rules().check_sizes(detail::span_of(sizes));
        loaded().launch(config, pointers.data());
    }

    /// This form also checks the offset of each argument.
    void launch(const LaunchConfig& config, const ArgumentBlock& arguments) const {
        loaded().rules().check_layout(arguments.layout());
        loaded().launch_packed(config, arguments.bytes());
    }

    /// Takes arguments that the caller has laid out as parameters() describes, such as the bytes of
    /// a struct with one member per parameter. Only the total size can be checked.
    void launch_packed(const LaunchConfig& config,
                       detail::HostSpan<const std::byte> arguments) const {
        loaded().rules().check_packed(arguments.size());
        loaded().launch_packed(config, arguments);
    }

    /// The name that was passed to Module::kernel().
    [[nodiscard]] const std::string& name() const { return loaded().rules().name; }

    /// The offset and size of each parameter, as a std::span in C++20. Valid as long as this Kernel
    /// is. Throws Reason::no_cuda_device if the driver is older than 550.
    [[nodiscard]] detail::HostSpan<const Parameter> parameters() const {
        return detail::span_of(loaded().parameters());
    }

    /// The largest number of threads in a block of this kernel.
    [[nodiscard]] unsigned max_threads() const { return loaded().rules().kernel_threads; }

    /// Throws if the module's context is not current, or the driver does not know the attribute.
    [[nodiscard]] int attribute(CUfunction_attribute which) const {
        return loaded().attribute(which);
    }

    /// For your own calls to the driver API. Valid as long as this Kernel is.
    [[nodiscard]] CUfunction handle() const { return loaded().handle(); }

private:
    friend class Module;

    explicit Kernel(std::shared_ptr<const detail::LoadedKernel> loaded)
        : loaded_{std::move(loaded)} {}

    [[nodiscard]] const detail::LoadedKernel& loaded() const {
        if (!loaded_) detail::fail(Reason::moved_from, "the kernel was moved from");
        return *loaded_;
    }

    std::shared_ptr<const detail::LoadedKernel> loaded_;
};

}  // namespace glcu
