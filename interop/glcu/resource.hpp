#pragma once

#include <concepts>
#include <memory>
#include <utility>

#include "glcu/detail/map/resource_state.hpp"
#include "glcu/error.hpp"
#include "glcu/message.hpp"
#include "glcu/options.hpp"

namespace glcu {

namespace detail {
struct ResourceAccess;
}

/// What every owner is: a GL object's registration with CUDA. The GL object stays the caller's.
/// Like a pointer, a const owner still lends writable data.
///
/// An owner belongs to the GL share group and the CUDA context that were current when it was made.
/// It may be moved or destroyed while it is mapped; the release then happens at the unmap. Every
/// member throws Reason::moved_from on an owner that was moved from. The queries, here and in the
/// derived classes, throw nothing else and never wait. Protected members are the library's own.
class Resource {
public:
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    /// Waits for the work of its earlier maps, perhaps for that of other owners in its contexts,
    /// and on the copy route perhaps for the whole device. So does assigning to it. Without its
    /// share group current, it reports to the message handler and leaks the registration.
    virtual ~Resource() = default;

    /// The GL object.
    [[nodiscard]] unsigned gl_name() const { return link()->request().name; }

    /// The route that was taken: direct or copy, never automatic.
    [[nodiscard]] Route route() const { return link()->route(); }

    /// The CUDA device on which the views work.
    [[nodiscard]] int device() const { return link()->contexts().cuda().device(); }

    /// Registers again. A map does that by itself after a change of size or format, but cannot see
    /// new storage of the same size under the same name. Waits like the destructor, and throws like
    /// the constructor, or if the resource is mapped.
    void refresh(SourceLocation where = SourceLocation::current()) {
        reallocate([] {}, where);
    }

    /// Like refresh(), and calls `allocate` while the object is not registered. Resize a texture
    /// this way: while one is on the direct route, NVIDIA's GL answers glTexImage, and a change of
    /// its base or maximum level, with GL_INVALID_OPERATION. After an exception, the next map
    /// registers it.
    template <std::invocable Allocate>
    void reallocate(Allocate&& allocate, SourceLocation where = SourceLocation::current()) {
        const std::shared_ptr<detail::ResourceState> state = link();
        detail::located(where, [&] { state->disconnect(); });
        std::forward<Allocate>(allocate)();
        detail::located(where, [&] {
            state->require_contexts();
            const detail::RelaxedCaptureScope relaxed;
            state->reregister_if_changed();
        });
    }

protected:
    explicit Resource(std::unique_ptr<detail::ResourceState> link) : link_{std::move(link)} {}
    Resource(const detail::Request& request, SourceLocation where)
        : Resource{detail::located(
              where, [&] { return std::make_unique<detail::ResourceState>(request); })} {}

    // Protected, so that one kind of owner cannot be assigned to another through this base.
    Resource(Resource&&) noexcept = default;
    Resource& operator=(Resource&&) noexcept = default;

    [[nodiscard]] const std::shared_ptr<detail::ResourceState>& link() const {
        if (!link_)
            detail::fail(Reason::moved_from,
                         "the owner was moved from; use the one that it was moved to");
        return link_;
    }

private:
    friend struct detail::ResourceAccess;

    std::shared_ptr<detail::ResourceState> link_;
};

/// The library's own way into an owner.
struct detail::ResourceAccess {
    static const std::shared_ptr<ResourceState>& link(const Resource& resource) {
        return resource.link();
    }
};

}  // namespace glcu
