#include "core/array_view.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <glcu/detail/cuda/check.hpp>

namespace glcu::python {
namespace {

struct DtypeFacts {
    const char* name;
    std::int64_t size;
};

/// In the order of Dtype.
constexpr std::array<DtypeFacts, 13> dtypes{{{"uint8", 1},
                                             {"uint16", 2},
                                             {"uint32", 4},
                                             {"int8", 1},
                                             {"int16", 2},
                                             {"int32", 4},
                                             {"float16", 2},
                                             {"bfloat16", 2},
                                             {"float32", 4},
                                             {"float64", 8},
                                             {"int64", 8},
                                             {"uint64", 8},
                                             {"bool", 1}}};

constexpr std::int64_t beyond_any_memory = std::int64_t{1} << 48;

cudaPointerAttributes attributes_of(const std::byte* address) {
    cudaPointerAttributes found{};
    const cudaError_t status = detail::cleared(cudaPointerGetAttributes(&found, address));
    if (status != cudaErrorInvalidValue) detail::check(status, "cudaPointerGetAttributes");
    return found;
}

}  // namespace

Dtype dtype_named(std::string_view name) {
    std::string known;
    for (size_t index = 0; index < dtypes.size(); ++index) {
        if (name == dtypes[index].name) return static_cast<Dtype>(index);
    }
    for (const DtypeFacts& facts : dtypes)
        known.append(known.empty() ? "" : ", ").append(facts.name);
    fail(Reason::texel_mismatch,
         {"glcu cannot use the element type ", std::string{name}, "; it takes ", known});
}

const char* name_of(Dtype dtype) { return dtypes.at(static_cast<size_t>(dtype)).name; }

std::int64_t size_of(Dtype dtype) { return dtypes.at(static_cast<size_t>(dtype)).size; }

Text shape_text(const Shape& shape) {
    std::string lengths;
    for (const std::int64_t length : shape)
        lengths += Text{lengths.empty() ? "" : ", ", length}.str();
    return {"(", lengths, shape.size() == 1 ? ",)" : ")"};
}

std::int64_t bytes_of(const Shape& shape, Dtype dtype) {
    std::int64_t bytes = size_of(dtype);
    bool empty = false;
    for (const std::int64_t length : shape) {
        if (length < 0 || length > beyond_any_memory / bytes) {
            fail(Reason::invalid_argument,
                 {"the shape ", shape_text(shape), length < 0 ? " is negative" : " is too large"});
        }
        empty = empty || length == 0;
        bytes *= std::max<std::int64_t>(length, 1);
    }
    return empty ? 0 : bytes;
}

Shape packed_strides(const Shape& shape, Dtype dtype) {
    bytes_of(shape, dtype);  // Refuses a shape whose strides would overflow.
    Shape strides(shape.size());
    std::int64_t stride = size_of(dtype);
    for (size_t axis = shape.size(); axis-- > 0;) {
        strides[axis] = stride;
        stride *= std::max<std::int64_t>(shape[axis], 1);
    }
    return strides;
}

bool ArrayView::is_packed() const {
    if (bytes() == 0) return true;
    std::int64_t stride = size_of(dtype);
    for (size_t axis = shape.size(); axis-- > 0;) {
        if (shape[axis] != 1 && strides[axis] != stride) return false;
        stride *= shape[axis];
    }
    return true;
}

bool ArrayView::is_aligned() const {
    const std::int64_t size = size_of(dtype);
    for (size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] > 1 && strides[axis] % size != 0) return false;
    }
    return reinterpret_cast<std::intptr_t>(data) % size == 0;
}

ByteRange ArrayView::range() const {
    if (bytes() == 0) return {};
    ByteRange range{0, size_of(dtype)};
    for (size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == 1) continue;
        const std::int64_t limit = beyond_any_memory / (shape[axis] - 1);
        if (strides[axis] > limit || strides[axis] < -limit) {
            fail(Reason::invalid_argument,
                 {label(), " has the impossible byte strides ", shape_text(strides)});
        }
        (strides[axis] < 0 ? range.begin : range.end) += strides[axis] * (shape[axis] - 1);
    }
    return range;
}

Text ArrayView::label() const {
    const char* name = name_of(dtype);
    return {name[0] == 'i' ? "an " : "a ", name, " array of shape ", shape_text(shape)};
}

ArrayView packed_view(void* data, Dtype dtype, const Shape& shape) {
    ArrayView view;
    view.data = static_cast<std::byte*>(data);
    view.dtype = dtype;
    view.shape = shape;
    view.strides = packed_strides(shape, dtype);
    return view;
}

int device_of(const ArrayView& array, int any) {
    if (array.device || array.bytes() == 0) return array.device.value_or(any);
    const ByteRange range = array.range();
    int device = any;
    for (const std::int64_t offset : {range.begin, range.end - 1}) {
        const cudaPointerAttributes found = attributes_of(array.data + offset);
        if (found.type == cudaMemoryTypeDevice) {
            device = found.device;
        } else if (found.type != cudaMemoryTypeManaged) {
            fail(Reason::host_pointer, {array.label(),
                                        " claims to be in device memory, but CUDA does not know "
                                        "all of its memory; it may have been freed"});
        }
    }
    return device;
}

void require_usable(const ArrayView& array, int device, const Text& user) {
    if (array.range().end == 0) return;
    if (array.data == nullptr) fail(Reason::invalid_argument, {array.label(), " has no memory"});
    if (array.on_host) return;
    if (!array.is_aligned()) {
        fail(Reason::misaligned, {"the address or a stride of ", array.label(),
                                  " is not a multiple of its element size; copy the array first"});
    }
    const int found = device_of(array, device);
    if (found != device) {
        fail(Reason::wrong_cuda_context,
             {array.label(), " is on CUDA device ", found, ", but ", user, " is on device ", device,
              "; move the array, or create the glcu object with device=", found});
    }
}

void require_destination(const ArrayView& array) {
    if (array.on_host) {
        fail(Reason::host_pointer, {"out is ", array.label(),
                                    " on the host, but it must be on the GPU; for a NumPy array, "
                                    "use read().numpy()"});
    }
    if (array.read_only)
        fail(Reason::invalid_argument, {"out is ", array.label(), " that is read-only"});
    for (size_t axis = 0; axis < array.shape.size() && array.bytes() > 0; ++axis) {
        if (array.shape[axis] > 1 && array.strides[axis] == 0) {
            fail(Reason::invalid_argument,
                 {"out is ", array.label(), " that is broadcast along axis ", axis,
                  ", so several values would go to one element"});
        }
    }
}

}  // namespace glcu::python
