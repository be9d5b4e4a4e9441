#pragma once

// Kernels that are loaded at run time, and launched with their arguments checked.

#include <array>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "glcu/detail/module/loaded_kernel.hpp"
#include "glcu/device.hpp"
#include "glcu/launch.hpp"
#include "glcu/span.hpp"

namespace glcu {

/// A kernel of a Module, which it keeps loaded. Copies are cheap, and any thread may launch one.
/// After a move, every call throws Reason::moved_from. No query waits.
///
/// A launch copies its arguments, waits for nothing, allocates nothing, and may be captured into a
/// graph. It throws, having launched nothing:
///
///   - Reason::argument_mismatch unless the arguments are the kernel's in count and size;
///   - Reason::launch_limit if the grid, block or shared memory is more than the kernel can have;
///   - Reason::wrong_cuda_context or wrong_stream unless both are of the module's context.
class Kernel {
public:
    /// Nothing is converted, and CUDA knows only sizes: an int where the kernel takes a float
    /// passes the check.
    template <KernelArgument... Arguments>
    void launch(const LaunchConfig& config, const Arguments&... arguments) const {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer
        const std::array<size_t, sizeof...(Arguments)> sizes{sizeof(Arguments)...};
        std::array<void*, sizeof...(Arguments)> pointers{
            const_cast<Arguments*>(std::addressof(arguments))...};
        loaded().rules().check_sizes(sizes);
        loaded().launch(config, pointers.data());
    }

    /// Also checks each argument's offset.
    void launch(const LaunchConfig& config, const ArgumentBlock& arguments) const {
        loaded().rules().check_layout(arguments.layout());
        loaded().launch_packed(config, arguments.bytes().data());
    }

    /// Takes a block that the caller laid out as parameters() says, such as the bytes of a struct
    /// with one member for each. Only its whole size can be checked.
    void launch_packed(const LaunchConfig& config, std::span<const std::byte> arguments) const {
        loaded().rules().check_packed(arguments.size());
        loaded().launch_packed(config, arguments.data());
    }

    /// The name by which it was found.
    [[nodiscard]] const std::string& name() const { return loaded().rules().name; }

    /// The offset and size of each parameter. Valid as long as this kernel.
    [[nodiscard]] std::span<const Parameter> parameters() const {
        return detail::span_of(loaded().rules().parameters);
    }

    /// The most threads that a block of this kernel can have.
    [[nodiscard]] unsigned max_threads() const { return loaded().rules().kernel_threads; }

    /// Throws unless the module's context is current and the driver knows the attribute.
    [[nodiscard]] int attribute(CUfunction_attribute which) const {
        return loaded().attribute(which);
    }

    /// For the driver's own calls. Valid as long as this kernel.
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

/// PTX, a cubin or a fatbin, loaded into the CUDA context that is current, or where there is none
/// into the runtime's. Copies share the code and its globals. The last Module or Kernel to go waits
/// for all work in the context and unloads the code, so keep one through any stream capture and
/// for as long as a graph uses it.
///
/// Loading waits for the driver's JIT and may wait for the context's work. It throws
/// Reason::invalid_image, with the JIT's log after the first line, or Reason::wrong_architecture.
/// Lookups throw Reason::wrong_cuda_context unless the module's context is current. After a move,
/// every call throws Reason::moved_from.
class Module {
public:
    /// Copies `image`, whose kind is told from its bytes. `name` is for messages.
    explicit Module(std::span<const std::byte> image, std::string name = "the module",
                    SourceLocation where = SourceLocation::current())
        : loaded_{detail::located(where, [&] {
              const std::string_view bytes{reinterpret_cast<const char*>(image.data()),
                                           image.size()};
              return std::make_unique<const detail::LoadedModule>(bytes, std::move(name));
          })} {}

    /// From text, which needs no terminator.
    [[nodiscard]] static Module from_ptx(std::string_view ptx, std::string name = "the module",
                                         SourceLocation where = SourceLocation::current()) {
        return Module{std::as_bytes(detail::span_of(ptx)), std::move(name), where};
    }

    /// From a file of any of the three kinds. Also throws Reason::unreadable_file.
    [[nodiscard]] static Module from_file(const std::filesystem::path& path,
                                          SourceLocation where = SourceLocation::current()) {
        const std::string image = detail::located(where, [&] { return detail::read_file(path); });
        return Module{std::as_bytes(detail::span_of(image)), path.string(), where};
    }

    /// Finds an extern "C" kernel by its name, or another by its mangled one. This asks the driver
    /// for all that launches check and may wait as loading does, so keep the result. Throws
    /// Reason::unknown_symbol, with the names that there are.
    [[nodiscard]] Kernel kernel(std::string_view name,
                                SourceLocation where = SourceLocation::current()) const {
        return detail::located(where, [&] {
            return Kernel{
                std::make_unique<const detail::LoadedKernel>(loaded(), std::string{name})};
        });
    }

    /// The names that kernel() takes, in no particular order.
    [[nodiscard]] std::vector<std::string> kernel_names() const { return loaded()->kernel_names(); }

    /// The device memory of a __device__ or __constant__ variable, valid while the code is loaded.
    /// Throws Reason::unknown_symbol, or Reason::size_mismatch unless it is a whole number of T.
    template <class T = std::byte>
    [[nodiscard]] Span<T> global(std::string_view name,
                                 SourceLocation where = SourceLocation::current()) const {
        const Span<std::byte> bytes =
            detail::located(where, [&] { return find_global(std::string{name}, sizeof(T)); });
        return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    /// The name that it was given, or its file's.
    [[nodiscard]] const std::string& name() const { return loaded()->name(); }

    /// What the driver's JIT had to say of a load that worked. Usually empty.
    [[nodiscard]] const std::string& log() const { return loaded()->log(); }

    /// For the driver's own calls. Valid while the code is loaded.
    [[nodiscard]] CUmodule handle() const { return loaded()->handle(); }

private:
    [[nodiscard]] const std::shared_ptr<const detail::LoadedModule>& loaded() const {
        if (!loaded_) detail::fail(Reason::moved_from, "the module was moved from");
        return loaded_;
    }

    [[nodiscard]] Span<std::byte> find_global(const std::string& symbol, size_t element) const {
        loaded()->require_current("find global", symbol);
        const detail::RelaxedCaptureScope relaxed;
        CUdeviceptr address = 0;
        size_t bytes = 0;
        const CUresult status =
            detail::module_driver().find_global(&address, &bytes, handle(), symbol.c_str());
        if (status == CUDA_ERROR_NOT_FOUND || symbol.empty()) {
            detail::fail(Reason::unknown_symbol,
                         {name(), " has no __device__ or __constant__ variable \"", symbol, "\""},
                         cudaErrorSymbolNotFound);
        }
        detail::check(status, "cuModuleGetGlobal");
        if (bytes % element != 0) {
            detail::fail(Reason::size_mismatch,
                         {"\"", symbol, "\" of ", name(), " has ", bytes,
                          " bytes, which is no whole number of elements of ", element});
        }
        return {reinterpret_cast<std::byte*>(address), bytes};
    }

    std::shared_ptr<const detail::LoadedModule> loaded_;
};

}  // namespace glcu
