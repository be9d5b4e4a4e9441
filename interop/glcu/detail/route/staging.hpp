#pragma once

#include <cstddef>
#include <cstdint>

#include "glcu/detail/route/gl_owned.hpp"

namespace glcu::detail {

/// Host memory that both APIs reach by DMA: a persistently mapped GL buffer whose pages CUDA has
/// locked. No byte passes through the CPU. Where a GL driver's mapping cannot be locked, CUDA's
/// copies still work on it, more slowly.
class Staging : NonMovable {
public:
    Staging(const ContextPair& contexts, size_t bytes)
        : cuda_{contexts.cuda()}, buffer_{contexts}, fence_{contexts} {
        // Whole pages of our own, since CUDA locks by the page and GL may put others' data nearby.
        const size_t page = page_bytes();
        const size_t locked = (bytes + page - 1) / page * page;
        constexpr unsigned access =
            gl::map_read_bit | gl::map_write_bit | gl::map_persistent_bit | gl::map_coherent_bit;
        buffer_.allocate(locked + page, access | gl::client_storage_bit);
        void* mapping = contexts.gl().map_buffer(buffer_.name(), 0,
                                                 static_cast<Gl::Bytes>(locked + page), access);
        if (mapping == nullptr) {
            fail(Reason::out_of_memory,
                 {"OpenGL could not map ", bytes, " bytes of staging memory"});
        }
        offset_ = (page - reinterpret_cast<std::uintptr_t>(mapping) % page) % page;
        data_ = static_cast<std::byte*>(mapping) + offset_;
        if (driver().lock_pages(data_, locked, CU_MEMHOSTREGISTER_PORTABLE) == CUDA_SUCCESS) {
            lock_ = {contexts.cuda(), data_,
                     [](void* pages) { return detail::cleared(driver().unlock_pages(pages)); }};
        }
    }

    /// Pages that cannot be unlocked must stay, or CUDA would take their successors for them.
    ~Staging() {
        if (lock_ && cuda_.state() == CudaContext::State::unknown) buffer_.leak();
    }

    /// The same memory as CUDA addresses it, and as GL does.
    [[nodiscard]] std::byte* data() const { return data_; }
    [[nodiscard]] GlName gl_name() const { return buffer_.name(); }
    [[nodiscard]] size_t gl_offset() const { return offset_; }

    /// Follows GL's last use of the memory.
    [[nodiscard]] GlFence& fence() { return fence_; }

private:
    const CudaContext& cuda_;
    GlBuffer buffer_;
    GlFence fence_;
    size_t offset_ = 0;
    std::byte* data_ = nullptr;
    CudaOwned<void*> lock_;
};

}  // namespace glcu::detail
