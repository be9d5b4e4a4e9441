#pragma once

// One allocation that is CUDA memory at a fixed address and a GL buffer's storage at once.

#include <cstdint>

#include "glcu/detail/route/gl_owned.hpp"
#include "glcu/detail/route/routing.hpp"

namespace glcu::detail {

struct VirtualMemoryDriver {
    // clang-format off
    DriverFunction<PFN_cuMemGetAllocationGranularity_v10020> granularity{"cuMemGetAllocationGranularity", 10020};
    DriverFunction<PFN_cuMemCreate_v10020> create{"cuMemCreate", 10020};
    NoThrowDriverFunction<PFN_cuMemRelease_v10020> release{"cuMemRelease", 10020};
    DriverFunction<PFN_cuMemAddressReserve_v10020> reserve{"cuMemAddressReserve", 10020};
    NoThrowDriverFunction<PFN_cuMemAddressFree_v10020> free_address{"cuMemAddressFree", 10020};
    DriverFunction<PFN_cuMemMap_v10020> map{"cuMemMap", 10020};
    NoThrowDriverFunction<PFN_cuMemUnmap_v10020> unmap{"cuMemUnmap", 10020};
    DriverFunction<PFN_cuMemSetAccess_v10020> set_access{"cuMemSetAccess", 10020};
    DriverFunction<PFN_cuMemExportToShareableHandle_v10020> export_handle{"cuMemExportToShareableHandle", 10020};
    // clang-format on
};

/// Device memory that another API can import. It belongs to the device and not to a context, and
/// freeing it waits for nothing.
class ExportableMemory : NonMovable {
public:
    ExportableMemory(int device, size_t bytes) : ExportableMemory{} {
        CUmemAllocationProp properties{};
        properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
        properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
        properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
        properties.location.id = device;
        size_t page = 0;
        detail::check(driver_.granularity(&page, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM),
                      "cuMemGetAllocationGranularity");
        bytes_ = (bytes + page - 1) / page * page;

        const cudaError_t status =
            detail::cleared(driver_.create(&handle_, bytes_, &properties, 0));
        if (status != cudaSuccess) detail::fail_cuda(status, {"cuMemCreate of ", bytes, " bytes"});
        created_ = true;
        detail::check(driver_.reserve(&address_, bytes_, 0, 0, 0), "cuMemAddressReserve");
        detail::check(driver_.map(address_, bytes_, 0, handle_, 0), "cuMemMap");
        mapped_ = true;
        const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
        detail::check(driver_.set_access(address_, bytes_, &access, 1), "cuMemSetAccess");
    }

    ~ExportableMemory() {
        if (mapped_) detail::check_release(driver_.unmap(address_, bytes_), "cuMemUnmap");
        if (address_ != 0)
            detail::check_release(driver_.free_address(address_, bytes_), "cuMemAddressFree");
        if (created_) detail::check_release(driver_.release(handle_), "cuMemRelease");
    }

    void leak() noexcept {
        created_ = mapped_ = false;
        address_ = 0;
    }

    [[nodiscard]] void* data() const { return reinterpret_cast<void*>(address_); }

    /// Rounded up to whole pages, which are 2 MiB on most cards.
    [[nodiscard]] size_t bytes() const { return bytes_; }

    /// A new file descriptor, which is the caller's.
    [[nodiscard]] int export_descriptor() const {
        int descriptor = -1;
        detail::check(driver_.export_handle(&descriptor, handle_,
                                            CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0),
                      "cuMemExportToShareableHandle");
        return descriptor;
    }

private:
    // Delegating to this makes the destructor run when the other constructor throws.
    ExportableMemory() = default;

    VirtualMemoryDriver driver_;
    size_t bytes_ = 0;
    CUmemGenericAllocationHandle handle_ = 0;
    CUdeviceptr address_ = 0;
    bool created_ = false;
    bool mapped_ = false;
};

/// GL's handle on an ExportableMemory.
class ImportedMemory : NonMovable {
public:
    ImportedMemory(const ContextPair& contexts, const ExportableMemory& memory)
        : contexts_{contexts} {
        constexpr gl::Enum dedicated = 0x9581;
        constexpr gl::Enum opaque_descriptor = 0x9586;
        const GlLoader& load = contexts.gl().load;
        const GlFunction<void(int, GlName*)> create{load, "glCreateMemoryObjectsEXT"};
        const GlFunction<void(GlName, gl::Enum, const int*)> set{load,
                                                                 "glMemoryObjectParameterivEXT"};
        const GlFunction<void(GlName, std::uint64_t, gl::Enum, int)> take{load,
                                                                          "glImportMemoryFdEXT"};

        const int descriptor = memory.export_descriptor();
        create(1, &name_);
        // Without this, the driver may give a buffer smaller than the allocation other memory.
        const int yes = 1;
        set(name_, dedicated, &yes);
        take(name_, memory.bytes(), opaque_descriptor, descriptor);  // GL closes the descriptor.
    }

    ~ImportedMemory() {
        if (contexts_.gl_is_current()) destroy_(1, &name_);
    }

    void back(GlName buffer, size_t bytes) const {
        const GlFunction<void(GlName, Gl::Bytes, GlName, std::uint64_t)> storage{
            contexts_.gl().load, "glNamedBufferStorageMemEXT"};
        storage(buffer, static_cast<Gl::Bytes>(bytes), name_, 0);
        if (static_cast<size_t>(contexts_.gl().of_buffer(buffer, gl::buffer_size)) != bytes) {
            detail::fail(Reason::cuda_failure, "OpenGL refused to import CUDA's memory",
                         cudaErrorNotSupported);
        }
    }

private:
    const ContextPair& contexts_;
    GlFunction<void(int, const GlName*)> destroy_{contexts_.gl().load, "glDeleteMemoryObjectsEXT"};
    GlName name_ = 0;
};

/// Nothing here orders the two APIs: that is for its owner.
class ExportedBuffer : NonMovable {
public:
    /// Throws with cudaErrorNotSupported where GL cannot import.
    ExportedBuffer(const ContextPair& contexts, size_t bytes)
        : cuda_{contexts.cuda()},
          memory_{importing_device(contexts), bytes},
          imported_{contexts, memory_},
          buffer_{contexts},
          is_resident_{contexts.gl().load, "glIsNamedBufferResidentNV"},
          make_resident_{contexts.gl().load, "glMakeNamedBufferResidentNV"} {
        imported_.back(buffer_.name(), bytes);
    }

    /// Nobody can wait for the kernels of a context that is out of reach, so their memory stays.
    ~ExportedBuffer() {
        if (cuda_.state() == CudaContext::State::unknown) memory_.leak();
    }

    /// GL does not see CUDA's writes, and would answer reads from a stale copy of its own. It drops
    /// that at the next glMemoryBarrier only if shaders of the current context may write the
    /// buffer.
    void admit_foreign_writes() const {
        constexpr gl::Enum read_write = 0x88BA;
        if (is_resident_(gl_name()) == 0) make_resident_(gl_name(), read_write);
    }

    [[nodiscard]] void* data() const { return memory_.data(); }
    [[nodiscard]] GlName gl_name() const { return buffer_.name(); }

private:
    static int importing_device(const ContextPair& contexts) {
        for (const char* extension : {"GL_EXT_memory_object_fd", "GL_NV_shader_buffer_load"}) {
            if (!contexts.gl().has_extension(extension))
                detail::fail(Reason::cuda_failure, {"OpenGL lacks ", extension},
                             cudaErrorNotSupported);
        }
        // An import that GL refuses would raise a GL error and keep the descriptor open.
        if (!GlDevices{}.includes(contexts.cuda().device())) {
            detail::fail(Reason::cuda_failure, "OpenGL cannot import another GPU's memory",
                         cudaErrorNotSupported);
        }
        return contexts.cuda().device();
    }

    const CudaContext& cuda_;
    ExportableMemory memory_;
    ImportedMemory imported_;
    GlBuffer buffer_;
    GlFunction<Gl::Boolean(GlName)> is_resident_;
    GlFunction<void(GlName, gl::Enum)> make_resident_;
};

}  // namespace glcu::detail
