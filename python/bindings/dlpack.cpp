#include "bindings/dlpack.hpp"

#include <array>

#include "bindings/calls.hpp"

namespace glcu::python {
namespace {

// The structures of DLPack's binary interface, version 1.

struct DlTensor {
    void* data;
    std::int32_t device_type;
    std::int32_t device;
    std::int32_t axes;
    std::uint8_t type_code;
    std::uint8_t bits;
    std::uint16_t lanes;
    std::int64_t* shape;
    std::int64_t* strides;  ///< In elements. Null means C order.
    std::uint64_t byte_offset;
};

struct DlManaged {
    static constexpr const char* capsule_name = "dltensor";

    DlTensor tensor;
    void* manager;
    void (*deleter)(DlManaged*);
};

struct DlVersioned {
    static constexpr const char* capsule_name = "dltensor_versioned";

    std::uint32_t major = 1;
    std::uint32_t minor = 0;
    void* manager;
    void (*deleter)(DlVersioned*);
    std::uint64_t flags;
    DlTensor tensor;
};

constexpr std::uint64_t dl_read_only = 1;
constexpr std::uint64_t dl_copied = 2;

constexpr std::int32_t dl_cpu = 1;
constexpr std::int32_t dl_cuda = 2;
constexpr std::int32_t dl_cuda_host = 3;
constexpr std::int32_t dl_cuda_managed = 13;

/// The start of a type's name, indexed by DLPack's type code.
constexpr std::array<std::string_view, 7> type_families{"int",    "uint",    "float", "handle",
                                                        "bfloat", "complex", "bool"};

Dtype dtype_of(const DlTensor& tensor) {
    if (tensor.type_code >= type_families.size())
        return dtype_named(Text{"with DLPack code ", tensor.type_code}.str());
    std::string name{type_families[tensor.type_code]};
    if (name != "bool" || tensor.bits != 8) name += std::to_string(tensor.bits);
    if (tensor.lanes != 1) name += Text{"x", tensor.lanes}.str();
    return dtype_named(name);
}

std::uint8_t type_code_of(Dtype dtype) {
    std::uint8_t code = 0;
    while (!std::string_view{name_of(dtype)}.starts_with(type_families.at(code))) ++code;
    return code;
}

ArrayView view_of(const DlTensor& tensor) {
    const Shape shape(tensor.shape, tensor.shape + tensor.axes);
    ArrayView view = packed_view(static_cast<std::byte*>(tensor.data) + tensor.byte_offset,
                                 dtype_of(tensor), shape);
    for (size_t axis = 0; tensor.strides != nullptr && axis < shape.size(); ++axis) {
        // Some versions of CuPy divide a negative byte stride as an unsigned number. An unsigned
        // product undoes that.
        view.strides[axis] =
            static_cast<std::int64_t>(static_cast<std::uint64_t>(tensor.strides[axis]) *
                                      static_cast<std::uint64_t>(size_of(view.dtype)));
    }
    view.on_host = tensor.device_type == dl_cpu || tensor.device_type == dl_cuda_host;
    if (tensor.device_type == dl_cuda) {
        view.device = tensor.device;
    } else if (!view.on_host && tensor.device_type != dl_cuda_managed) {
        fail(Reason::wrong_cuda_context,
             {view.label(), " is on a device of DLPack type ", tensor.device_type,
              ", but glcu needs one on a CUDA device or on the host"});
    }
    return view;
}

template <class Managed>
Managed* contents(PyObject* capsule) {
    if (PyCapsule_IsValid(capsule, Managed::capsule_name) == 0) return nullptr;
    return static_cast<Managed*>(PyCapsule_GetPointer(capsule, Managed::capsule_name));
}

template <class Managed>
nb::object capsule_of(const ArrayView& array) {
    struct Loan {
        ArrayView array;
        Managed managed{};
    };
    auto loan = std::make_unique<Loan>(Loan{array});
    for (std::int64_t& stride : loan->array.strides) stride /= size_of(array.dtype);
    loan->managed.tensor = {array.data,
                            dl_cuda,
                            array.device.value(),
                            static_cast<std::int32_t>(array.shape.size()),
                            type_code_of(array.dtype),
                            static_cast<std::uint8_t>(8 * size_of(array.dtype)),
                            1,
                            loan->array.shape.data(),
                            loan->array.strides.data(),
                            0};
    loan->managed.manager = loan.get();
    loan->managed.deleter = [](Managed* managed) {
        const std::unique_ptr<Loan> ended{static_cast<Loan*>(managed->manager)};
        drop_without_gil(std::move(ended->array.keeper));
    };

    // A consumer renames the capsule, and then calls the deleter itself.
    PyObject* capsule = PyCapsule_New(&loan->managed, Managed::capsule_name, [](PyObject* unused) {
        if (auto* managed = contents<Managed>(unused)) managed->deleter(managed);
    });
    if (capsule == nullptr) throw nb::python_error{};
    static_cast<void>(loan.release());  // NOLINT(bugprone-unused-return-value)
    return nb::steal(capsule);
}

}  // namespace

ArrayView read_capsule(nb::handle capsule) {
    if (const auto* managed = contents<DlManaged>(capsule.ptr())) return view_of(managed->tensor);
    const auto* managed = contents<DlVersioned>(capsule.ptr());
    if (managed == nullptr || managed->major != 1) {
        fail(Reason::invalid_argument,
             "the array's __dlpack__ did not return an unused capsule of DLPack 0 or 1");
    }
    ArrayView view = view_of(managed->tensor);
    // What is written to a copy would never reach the array.
    view.read_only = (managed->flags & (dl_read_only | dl_copied)) != 0;
    return view;
}

nb::object make_capsule(const ArrayView& array, bool versioned) {
    return versioned ? capsule_of<DlVersioned>(array) : capsule_of<DlManaged>(array);
}

}  // namespace glcu::python
