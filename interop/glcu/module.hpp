#pragma once

// Loads CUDA code at run time.

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "glcu/detail/module/loaded_module.hpp"
#include "glcu/device.hpp"
#include "glcu/kernel.hpp"
#include "glcu/launch.hpp"
#include "glcu/span.hpp"

namespace glcu {

/// PTX, a cubin or a fatbin, loaded into the current CUDA context. If the thread has no context, it
/// is loaded into the runtime's.
///
///     const auto code = glcu::Module::from_file("effects.cubin");
///     const glcu::Kernel blur = code.kernel("blur");
///     blur.launch({grid, block, 0, stream}, mapped.surface(frame), 2.5f);
///
/// Loading waits for the driver's JIT compiler, and may wait for the work in the context. It throws
/// Reason::wrong_architecture, or Reason::invalid_image with the JIT log after the first line.
/// Lookups throw Reason::wrong_cuda_context if the module's context is not current. Every call on a
/// moved-from Module throws Reason::moved_from.
///
/// Copies share the code and its global variables. Destroying the last Module or Kernel waits for
/// all work in the context and unloads the code, so keep one alive during a stream capture and for
/// as long as a graph uses the code.
class Module {
public:
    /// Copies `image` and detects its format. It can be a std::vector<std::byte>, a
    /// {pointer, count} or, in C++20, a std::span. `name` appears in error messages.
    explicit Module(detail::HostSpan<const std::byte> image, std::string name = "the module",
                    SourceLocation where = SourceLocation::current())
        : loaded_{detail::located(where, [&] {
              const std::string_view bytes{reinterpret_cast<const char*>(image.data()),
                                           image.size()};
              return std::make_unique<const detail::LoadedModule>(bytes, std::move(name));
          })} {}

    /// Loads PTX text, which need not be null-terminated.
    [[nodiscard]] static Module from_ptx(std::string_view ptx, std::string name = "the module",
                                         SourceLocation where = SourceLocation::current()) {
        return Module{
            {reinterpret_cast<const std::byte*>(ptx.data()), ptx.size()}, std::move(name), where};
    }

    /// Loads a file in any of the three formats. Also throws Reason::unreadable_file.
    [[nodiscard]] static Module from_file(const std::filesystem::path& path,
                                          SourceLocation where = SourceLocation::current()) {
        const std::string image = detail::located(where, [&] { return detail::read_file(path); });
        return Module{
            {reinterpret_cast<const std::byte*>(image.data()), image.size()}, path.string(), where};
    }

    /// Finds an extern "C" kernel by its name, or any other by its mangled name. Keep the result:
    /// this queries everything that launches check, and may wait as loading does. Throws
    /// Reason::unknown_symbol with a list of the module's kernels.
    [[nodiscard]] Kernel kernel(std::string_view name,
                                SourceLocation where = SourceLocation::current()) const {
        return detail::located(where, [&] {
            return Kernel{
                std::make_unique<const detail::LoadedKernel>(loaded(), std::string{name})};
        });
    }

    /// The names that kernel() accepts, in no particular order. Throws Reason::no_cuda_device if
    /// the driver is older than 550 (CUDA 12.4).
    [[nodiscard]] std::vector<std::string> kernel_names() const { return loaded()->kernel_names(); }

    /// The device memory of a __device__ or __constant__ variable, valid while the code is loaded.
    /// Throws Reason::unknown_symbol, or Reason::size_mismatch if the variable's size is not a
    /// multiple of sizeof(T).
    template <class T = std::byte>
    [[nodiscard]] Span<T> global(std::string_view name,
                                 SourceLocation where = SourceLocation::current()) const {
        const Span<std::byte> bytes = detail::located(
            where, [&] { return loaded()->find_global(std::string{name}, sizeof(T)); });
        return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
    }

    /// The name given to the constructor, or the file's path.
    [[nodiscard]] const std::string& name() const { return loaded()->name(); }

    /// The messages of the driver's JIT compiler from a successful load. It is usually empty.
    [[nodiscard]] const std::string& log() const { return loaded()->log(); }

    /// For your own calls to the driver API. Valid while the code is loaded.
    [[nodiscard]] CUmodule handle() const { return loaded()->handle(); }

private:
    [[nodiscard]] const std::shared_ptr<const detail::LoadedModule>& loaded() const {
        if (!loaded_) detail::fail(Reason::moved_from, "the module was moved from");
        return loaded_;
    }

    std::shared_ptr<const detail::LoadedModule> loaded_;
};

}  // namespace glcu
