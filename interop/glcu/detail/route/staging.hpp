#pragma once

#include <cstddef>
#include <cstdint>

#include "glcu/detail/gl/owned.hpp"
#include "glcu/detail/route/context_pair.hpp"

namespace glcu::detail {

/// Host memory that both APIs reach by DMA: a persistently mapped GL buffer whose pages CUDA has
/// locked. The CPU copies nothing. If the pages cannot be locked, CUDA's copies still work, but
/// more slowly.
class Staging : NonMovable {
public:
    // CUDA locks whole pages and GL may put other data nearby, so the buffer has a page to spare.
    Staging(const ContextPair& contexts, size_t bytes)
        : cuda_{contexts.cuda()},
          buffer_{require_desktop(contexts.group()), whole_pages(bytes) + page_bytes(),
                  access | gl::client_storage_bit} {
        const size_t page = page_bytes();
        void* mapping = contexts.gl().MapNamedBufferRange(
            buffer_.name(), 0, static_cast<Gl::Bytes>(whole_pages(bytes) + page), access);
        if (mapping == nullptr) {
            fail(Reason::out_of_memory,
                 {"OpenGL could not map ", bytes, " bytes of staging memory"});
        }
        offset_ = (page - reinterpret_cast<std::uintptr_t>(mapping) % page) % page;
        data_ = static_cast<std::byte*>(mapping) + offset_;
        if (driver().lock_pages(data_, whole_pages(bytes), CU_MEMHOSTREGISTER_PORTABLE) ==
            CUDA_SUCCESS) {
            lock_ = {contexts.cuda(), data_,
                     [](void* pages) { return detail::cleared(driver().unlock_pages(pages)); }};
        }
    }

    /// Pages that cannot be unlocked must not be freed, or CUDA would mistake the next allocation
    /// at that address for them.
    ~Staging() {
        if (lock_ && cuda_.state() == CudaContext::State::unknown) buffer_.leak();
    }

    /// The same memory, as CUDA and as GL address it.
    [[nodiscard]] std::byte* data() const { return data_; }
    [[nodiscard]] BufferOffset in_gl() const { return {buffer_.name(), offset_}; }

private:
    static constexpr unsigned access =
        gl::map_read_bit | gl::map_write_bit | gl::map_persistent_bit | gl::map_coherent_bit;

    static size_t whole_pages(size_t bytes) {
        return (bytes + page_bytes() - 1) / page_bytes() * page_bytes();
    }

    static ShareGroup& require_desktop(ShareGroup& group) {
        require_extension(group.gl(), extension::direct_state_access, "take the copy route");
        require_extension(group.gl(), extension::buffer_storage, "take the copy route");
        return group;
    }

    const CudaContext& cuda_;
    GlBuffer buffer_;
    size_t offset_ = 0;
    std::byte* data_ = nullptr;
    CudaOwned<void*> lock_;
};

}  // namespace glcu::detail
