#pragma once

// Describes an array of any library, on the host or on a CUDA device.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <glcu/detail/base/text.hpp>

namespace glcu::python {

using detail::fail;
using detail::Text;

/// The element types of arrays. The first ten have the values of ElementType.
enum class Dtype {
    uint8,
    uint16,
    uint32,
    int8,
    int16,
    int32,
    float16,
    bfloat16,
    float32,
    float64,
    int64,
    uint64,
    boolean,
};

/// Throws Reason::texel_mismatch unless `name` is NumPy's name of a Dtype.
Dtype dtype_named(std::string_view name);
const char* name_of(Dtype dtype);
std::int64_t size_of(Dtype dtype);

using Shape = std::vector<std::int64_t>;

/// The shape as Python prints it, such as "(3, 480, 640)".
Text shape_text(const Shape& shape);

/// Throws if a length is negative, or if no memory could hold the array.
std::int64_t bytes_of(const Shape& shape, Dtype dtype);

/// The strides of C order, in bytes.
Shape packed_strides(const Shape& shape, Dtype dtype);

/// Byte offsets from an array's first element.
struct ByteRange {
    std::int64_t begin = 0;
    std::int64_t end = 0;
};

/// The memory that a library allocated for an array, and that all views of the array share.
struct Allocation {
    std::uintptr_t address = 0;
    std::int64_t bytes = 0;

    auto operator<=>(const Allocation&) const = default;
};

struct ArrayView {
    std::byte* data = nullptr;
    Dtype dtype = Dtype::uint8;
    Shape shape;
    Shape strides;  ///< In bytes.
    bool on_host = false;
    bool read_only = false;
    /// The CUDA device, if the array's protocol names it.
    std::optional<int> device;
    /// The stream on which the array's library queues its work. If that is not known, the array is
    /// ready for the default stream, and a call that uses it waits until the GPU has finished.
    std::optional<cudaStream_t> stream;
    /// Keeps the memory allocated.
    std::shared_ptr<void> keeper;
    /// All that `keeper` keeps allocated, if the array's library tells.
    std::optional<Allocation> allocation;

    [[nodiscard]] std::int64_t bytes() const { return bytes_of(shape, dtype); }
    [[nodiscard]] bool is_packed() const;
    [[nodiscard]] bool is_aligned() const;

    /// The memory that the elements span. Throws if no memory could be that large.
    [[nodiscard]] ByteRange range() const;

    /// For example, "a float32 array of shape (3, 480, 640)".
    [[nodiscard]] Text label() const;
};

/// Describes device memory in C order.
ArrayView packed_view(void* data, Dtype dtype, const Shape& shape);

/// The device of an array that is not on the host. It is `any` for an empty array or managed
/// memory, unless the array's protocol names one.
int device_of(const ArrayView& array, int any);

/// Throws unless the array is on the host, or a kernel on `device` can use it. `user` is the
/// name of the other side, for the error.
void require_usable(const ArrayView& array, int device, const Text& user);

/// Throws unless a kernel can store a different value in each element.
void require_destination(const ArrayView& array);

}  // namespace glcu::python
