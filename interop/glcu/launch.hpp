#pragma once

// What a launch is made of. <glcu/module.hpp> includes this; nothing here calls CUDA or waits.

#include <bit>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "glcu/detail/base/text.hpp"

namespace glcu {

namespace detail {

/// std::span's own conversion names objects of std::ranges, which pin a plug-in in memory.
template <class Container>
std::span<const typename Container::value_type> span_of(const Container& container) noexcept {
    return {container.data(), container.size()};
}

}  // namespace detail

/// What <<<grid, block, shared_bytes, stream>>> says.
struct LaunchConfig {
    dim3 grid{};                    ///< In blocks. A grid with no block launches nothing.
    dim3 block{};                   ///< In threads.
    size_t shared_bytes = 0;        ///< Dynamic shared memory, up to all that the device offers.
    cudaStream_t stream = nullptr;  ///< Or a CUstream. Null is always the legacy default stream.
};

/// Where one argument lies in a packed block.
struct Parameter {
    size_t offset_bytes = 0;
    size_t size_bytes = 0;

    bool operator==(const Parameter&) const = default;
};

/// A type whose bytes can go to a kernel: numbers, pointers, views, and structs of them. Owners,
/// containers and C arrays cannot. Trivial copying is not asked for, since __half2 lacks it.
template <class T>
concept KernelArgument = std::is_object_v<T> && !std::is_array_v<T> && !std::is_polymorphic_v<T> &&
                         std::is_trivially_destructible_v<T> && std::is_copy_constructible_v<T>;

/// Arguments packed as a kernel takes them, each at the next multiple of its alignment, for callers
/// that learn the types only at run time. clear() keeps the memory, so a block that is filled again
/// for each launch allocates only the first time.
class ArgumentBlock {
public:
    /// The most that CUDA passes to one kernel.
    static constexpr size_t max_bytes = 32764;

    /// Appends a copy of `value`. Throws Reason::out_of_capacity beyond max_bytes.
    template <KernelArgument T>
    ArgumentBlock& add(const T& value) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer is passed as a pointer
        return add_bytes({reinterpret_cast<const std::byte*>(std::addressof(value)), sizeof(T)},
                         alignof(T));
    }

    /// Appends one argument from its bytes. Throws Reason::invalid_argument if there are none or
    /// `alignment` is no power of two, and Reason::out_of_capacity beyond max_bytes.
    ArgumentBlock& add_bytes(std::span<const std::byte> value, size_t alignment) {
        if (value.empty() || !std::has_single_bit(alignment)) {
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

    /// Removes every argument.
    void clear() noexcept {
        bytes_.clear();
        layout_.clear();
    }

    /// The block, with zeros between arguments. Valid until it changes.
    [[nodiscard]] std::span<const std::byte> bytes() const noexcept {
        return detail::span_of(bytes_);
    }

    /// Where each argument lies. Valid until the block changes.
    [[nodiscard]] std::span<const Parameter> layout() const noexcept {
        return detail::span_of(layout_);
    }

private:
    std::vector<std::byte> bytes_;
    std::vector<Parameter> layout_;
};

}  // namespace glcu
