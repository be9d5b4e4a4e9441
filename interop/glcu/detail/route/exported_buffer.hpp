#pragma once

// One allocation that is both CUDA memory at a fixed address and the storage of a GL buffer.

#include <cstdint>

#include "glcu/detail/cuda/gl_devices.hpp"
#include "glcu/detail/gl/owned.hpp"
#include "glcu/detail/route/context_pair.hpp"

namespace glcu::detail {

[[noreturn]] inline void refuse_export(const Text& cause) {
    detail::fail(Reason::direct_unavailable, cause, cudaErrorNotSupported);
}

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

    /// Returns a new file descriptor, which the caller owns.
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

/// The GL memory object for an ExportableMemory.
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
        // Without this, the driver may give other memory to a buffer that is smaller than the
        // allocation.
        const int yes = 1;
        set(name_, dedicated, &yes);
        take(name_, memory.bytes(), opaque_descriptor, descriptor);  // GL closes the descriptor.
    }

    ~ImportedMemory() {
        contexts_.group().delete_object(
            [](const Gl& gl, std::uintptr_t object) {
                const auto name = static_cast<GlName>(object);
                GlFunction<void(int, const GlName*)>{gl.load, "glDeleteMemoryObjectsEXT"}(1, &name);
            },
            name_);
    }

    /// Makes the memory the storage of `buffer`.
    void attach(GlName buffer, size_t bytes) const {
        const GlFunction<void(GlName, Gl::Bytes, GlName, std::uint64_t)> storage{
            contexts_.gl().load, "glNamedBufferStorageMemEXT"};
        storage(buffer, static_cast<Gl::Bytes>(bytes), name_, 0);
        if (BufferParameters{contexts_.gl(), buffer}.size() != bytes)
            refuse_export("OpenGL refused to import CUDA's memory");
    }

private:
    const ContextPair& contexts_;

    GlName name_ = 0;
};

/// This does not order the two APIs. Its owner must do that.
class ExportedBuffer : NonMovable {
public:
    /// Throws Reason::direct_unavailable if GL cannot import CUDA's memory.
    ExportedBuffer(const ContextPair& contexts, size_t bytes)
        : cuda_{contexts.cuda()},
          memory_{importing_device(contexts), bytes},
          imported_{contexts, memory_},
          buffer_{contexts.group()},
          is_resident_{contexts.gl().load, "glIsNamedBufferResidentNV"},
          make_resident_{contexts.gl().load, "glMakeNamedBufferResidentNV"} {
        imported_.attach(buffer_.name(), bytes);
    }

    /// If the CUDA context cannot be entered, its kernels cannot be waited for, so the memory is
    /// leaked.
    ~ExportedBuffer() {
        if (cuda_.state() == CudaContext::State::unknown) memory_.leak();
    }

    /// GL does not know about CUDA's writes, and may answer reads from a stale copy of its own. The
    /// next glMemoryBarrier drops that copy, but only if shaders of the current context could have
    /// written the buffer. Making it resident for writing tells GL that they could.
    void expect_cuda_writes() const {
        constexpr gl::Enum read_write = 0x88BA;
        if (is_resident_(gl_name()) == 0) make_resident_(gl_name(), read_write);
    }

    [[nodiscard]] void* data() const { return memory_.data(); }
    [[nodiscard]] GlName gl_name() const { return buffer_.name(); }

private:
    static int importing_device(const ContextPair& contexts) {
        const Gl& gl = contexts.gl();
        for (const char* extension : {"GL_EXT_memory_object_fd", "GL_NV_shader_buffer_load"}) {
            if (!has_extension(gl, extension)) refuse_export({"OpenGL lacks ", extension});
        }
        // Residency for writing comes from this extension. NVIDIA's driver does not list it,
        // because either of the other two implies it.
        if (!has_extension(gl, "GL_NV_shader_buffer_store") &&
            !has_extension(gl, "GL_NV_gpu_shader5") && !has_extension(gl, "GL_NV_gpu_program5")) {
            refuse_export("OpenGL lacks GL_NV_shader_buffer_store");
        }
        // An import that GL refuses would raise a GL error and leave the descriptor open.
        if (!GlDevices{}.includes(contexts.cuda().device()))
            refuse_export("OpenGL cannot import another GPU's memory");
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
