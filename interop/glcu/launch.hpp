#pragma once

// The configuration and the arguments of a kernel launch. <glcu/module.hpp> includes this header.
// Nothing here calls CUDA.

#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

#include "glcu/detail/base/host_span.hpp"
#include "glcu/detail/base/text.hpp"
#include "glcu/detail/module/kernel_argument.hpp"

namespace glcu {

/// The four values of <<<grid, block, shared_bytes, stream>>>.
///
///     kernel.launch({dim3{64, 64}, dim3{16, 16}, 0, stream}, surface, time);
struct LaunchConfig {
    dim3 grid{};                    ///< In blocks. An empty grid launches nothing.
    dim3 block{};                   ///< In threads.
    size_t shared_bytes = 0;        ///< Dynamic shared memory, up to the device's maximum.
    cudaStream_t stream = nullptr;  ///< Or a CUstream. Null is always the legacy default stream.
};

/// The position of one argument in a packed block of arguments.
struct Parameter {
    size_t offset_bytes = 0;
    size_t size_bytes = 0;

    constexpr bool operator==(const Parameter& other) const noexcept {
        return offset_bytes == other.offset_bytes && size_bytes == other.size_bytes;
    }
#if !GLCU_CXX20
    constexpr bool operator!=(const Parameter& other) const noexcept { return !(*this == other); }
#endif
};

/// Whether a T can be passed to a kernel by copying its bytes. Numbers, pointers, views and structs
/// of them can. Owners, containers and C arrays cannot. In C++17 this is a constexpr bool.
#if GLCU_CXX20
template <class T>
concept KernelArgument = detail::is_kernel_argument<T>;
#else
template <class T>
// NOLINTNEXTLINE(readability-identifier-naming): it has the name of the concept
constexpr bool KernelArgument = detail::is_kernel_argument<T>;
#endif

/// Packs a kernel's arguments, for callers that know the types only at run time. Each argument is
/// placed at the next multiple of its alignment.
///
///     glcu::ArgumentBlock arguments;
///     arguments.add(values).add(0.5f);
///     kernel.launch(config, arguments);
///
/// clear() keeps the memory, so a block that is refilled for each launch allocates only once.
/// detail::HostSpan is std::span in C++20. In C++17 it has data(), size(), begin(), end() and [],
/// and converts from a container or from {pointer, count}.
class ArgumentBlock {
public:
    /// The largest block of arguments that CUDA passes to a kernel.
    static constexpr size_t max_bytes = 32764;

    /// Appends a copy of `value`. Throws Reason::out_of_capacity if that would exceed max_bytes.
    template <class T, detail::IfKernelArguments<T> = 0>
    ArgumentBlock& add(const T& value) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer
        return add_bytes({reinterpret_cast<const std::byte*>(std::addressof(value)), sizeof(T)},
                         alignof(T));
    }

    /// Appends one argument, given as bytes. Throws Reason::invalid_argument if `value` is empty or
    /// `alignment` is not a power of two, and Reason::out_of_capacity as add() does.
    ArgumentBlock& add_bytes(detail::HostSpan<const std::byte> value, size_t alignment) {
        if (value.empty() || alignment == 0 || (alignment & (alignment - 1)) != 0) {
            detail::fail(Reason::invalid_argument,
                         {"cannot pack an argument of ", value.size(), " bytes aligned to ",
                          alignment, ": it needs a size, and an alignment that is a power of two"});
        }
        const size_t offset = (bytes_.size() + alignment - 1) & ~(alignment - 1);
        if (offset > max_bytes || value.size() > max_bytes - offset) {
            detail::fail(Reason::out_of_capacity,
                         {"argument ", layout_.size() + 1, " does not fit in the ",
                          size_t{max_bytes}, " bytes that a kernel takes; pass a pointer to it"});
        }
        bytes_.resize(offset + value.size());
        std::memcpy(bytes_.data() + offset, value.data(), value.size());
        layout_.push_back({offset, value.size()});
        return *this;
    }

    /// Removes all arguments.
    void clear() noexcept {
        bytes_.clear();
        layout_.clear();
    }

    /// The packed arguments, with zeros as padding. Valid until the block changes.
    [[nodiscard]] detail::HostSpan<const std::byte> bytes() const noexcept {
        return detail::span_of(bytes_);
    }

    /// The offset and size of each argument. Valid until the block changes.
    [[nodiscard]] detail::HostSpan<const Parameter> layout() const noexcept {
        return detail::span_of(layout_);
    }

private:
    std::vector<std::byte> bytes_;
    std::vector<Parameter> layout_;
};

}  // namespace glcu
