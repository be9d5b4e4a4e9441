#pragma once

#include <memory>
#include <utility>

#include "glcu/buffer.hpp"
#include "glcu/detail/base/counts.hpp"
#include "glcu/detail/route/exported_buffer.hpp"

namespace glcu {

namespace detail {

/// Exported memory needs no map of its own, only the order between the APIs that any map gives. So
/// it brings a small registered buffer, of which a guard maps at most one.
class ExportedBackend final : public Backend {
public:
    ExportedBackend(ContextPair& contexts, size_t bytes)
        : contexts_{contexts},
          memory_{contexts, bytes},
          token_{contexts},
          registration_{contexts, allocate(token_), 0} {}
    ~ExportedBackend() override { contexts_.wait_for_marked_streams(); }

    [[nodiscard]] GlName gl_name() const { return memory_.gl_name(); }

    Registration* registration() override { return &registration_; }
    [[nodiscard]] bool needs_only_order() const override { return true; }
    void enter_gl(cudaStream_t /*stream*/) override { memory_.admit_foreign_writes(); }
    void* pointer() override { return memory_.data(); }

private:
    static Request allocate(const GlBuffer& token) {
        token.allocate(256, 0);
        return {Kind::buffer, token.name()};
    }

    ContextPair& contexts_;
    ExportedBuffer memory_;
    GlBuffer token_;
    Registration registration_;
};

/// The copy route, for a GL buffer of its own.
class OwningBufferCopy final : public BufferCopy {
public:
    OwningBufferCopy(const ContextPair& contexts, const Request& request, size_t bytes,
                     std::unique_ptr<GlBuffer> buffer)
        : BufferCopy{contexts, request, {.bytes = bytes}}, buffer_{std::move(buffer)} {}

private:
    std::unique_ptr<GlBuffer> buffer_;
};

inline std::unique_ptr<ResourceState> make_shared_link(size_t bytes, Options options) {
    const std::shared_ptr<ContextPair> contexts = ContextPair::current("make a SharedBuffer");
    const RelaxedCaptureScope relaxed;
    Request request{.kind = Kind::buffer, .options = options};
    Connection connection = choose_route(
        *contexts, options.route,
        [&] {
            auto backend = std::make_unique<ExportedBackend>(*contexts, bytes);
            request.name = backend->gl_name();
            return backend;
        },
        [&] {
            auto buffer = std::make_unique<GlBuffer>(*contexts);
            buffer->allocate(bytes, 0);
            request.name = buffer->name();
            contexts->gl().clear_buffer(request.name, gl::r8, gl::red, gl::type_unsigned_byte,
                                        nullptr);
            return std::make_unique<OwningBufferCopy>(*contexts, request, bytes, std::move(buffer));
        });
    detail::check(cudaMemsetAsync(connection.backend->pointer(), 0, bytes, cudaStreamPerThread),
                  "cudaMemsetAsync");
    detail::check(cudaStreamSynchronize(cudaStreamPerThread), "cudaStreamSynchronize");
    return std::make_unique<ResourceState>(contexts, request, bytes, std::move(connection));
}

}  // namespace detail

/// A GL buffer and CUDA memory in one, both its own. The address never changes, so a CUDA graph or
/// a tensor library may keep it and use it inside any map of this buffer. Any number of them in one
/// ScopedMap cost one hand-off.
///
/// On the direct route the two are one allocation, of a multiple of 2 MiB; on the copy route they
/// are two, joined by copies. The GL storage is immutable and cannot be mapped: GL writes it
/// through shaders, glCopyBufferSubData or glcu::pack. Destroying it waits as for any Resource, and
/// deletes the GL buffer.
template <detail::Writable T>
class SharedBuffer : public Buffer<T> {
public:
    /// `count` elements of zero bytes, in the current GL and CUDA contexts. Waits for the zeros.
    /// Throws Error for a count of 0, without a GL context, out of memory, or where Route::direct
    /// cannot work.
    explicit SharedBuffer(size_t count, Options options = {},
                          SourceLocation where = SourceLocation::current())
        : Buffer<T>{detail::located(where, [&] {
              return detail::make_shared_link(detail::bytes_of(count, sizeof(T), "a SharedBuffer"),
                                              options);
          })} {}

    /// Device memory. CUDA may touch it only while the buffer is in a ScopedMap. Throws Error if a
    /// plain Buffer was assigned to this through a reference to its base.
    [[nodiscard]] T* data() const {
        if (!this->link()->is_permanent()) {
            detail::fail(Reason::invalid_argument,
                         "this SharedBuffer was assigned a plain Buffer, which has no fixed "
                         "address; assign it only a SharedBuffer");
        }
        return static_cast<T*>(this->link()->pointer());
    }
};

}  // namespace glcu
