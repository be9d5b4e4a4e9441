#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "glcu/detail/map/resource_state.hpp"
#include "glcu/error.hpp"
#include "glcu/message.hpp"
#include "glcu/options.hpp"

namespace glcu {

namespace detail {
struct ResourceAccess;
}

/// The base class of every owner. An owner holds a GL object's registration with CUDA, while the GL
/// object itself stays yours. Like a const pointer, a const owner still gives writable views.
///
///     std::vector<std::unique_ptr<glcu::Resource>> all;
///     all.push_back(std::make_unique<glcu::Buffer<float4>>(vbo));
///     glcu::ScopedMap mapped{stream, all};
///
/// To notice when a deleted object's name is reused, an owner gives an unlabelled object a debug
/// label, and a texture a GL_TEXTURE_MIN_LOD below -1000 or an unusual GL_TEXTURE_COMPARE_FUNC.
/// None of them affects rendering.
///
/// An owner belongs to the GL share group and the CUDA context that were current when it was made.
/// It may be moved or destroyed while it is mapped; the release then happens at the unmap. Every
/// member throws Reason::moved_from on an owner that was moved from. The queries, here and in the
/// derived classes, throw nothing else and never wait. The protected members are not part of the
/// API.
class Resource {
public:
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;

    /// Waits for the work of its earlier maps, perhaps for that of other owners in its contexts,
    /// and on the copy route perhaps for the whole device. So does assigning to it. It may run on
    /// any thread and under any GL context. Whatever it cannot release there is released by a later
    /// glcu call in which the share group is current.
    virtual ~Resource() = default;

    /// The GL object.
    [[nodiscard]] unsigned gl_name() const { return state()->request().name; }

    /// The route that was taken: direct or copy, never automatic.
    [[nodiscard]] Route route() const { return state()->route(); }

    /// The CUDA device on which the views work.
    [[nodiscard]] int device() const { return state()->contexts().cuda().device(); }

    /// Registers whichever object has the name now. A map does that by itself after a change of
    /// size or format. Waits like the destructor, and throws like the constructor, or if the
    /// resource is mapped.
    void refresh(SourceLocation where = SourceLocation::current()) {
        reallocate([] {}, where);
    }

    /// Like refresh(), and calls `allocate` while the object is not registered. Resize a texture
    /// this way: while one is on the direct route, NVIDIA's GL answers glTexImage, and a change of
    /// its base or maximum level, with GL_INVALID_OPERATION. After an exception, the next map
    /// registers it.
    template <class Allocate, detail::EnableIf<std::is_invocable_v<Allocate>> = 0>
    void reallocate(Allocate&& allocate, SourceLocation where = SourceLocation::current()) {
        const std::shared_ptr<detail::ResourceState> held = state();
        detail::located(where, [&] { held->disconnect(); });
        std::forward<Allocate>(allocate)();
        detail::located(where, [&] {
            held->require_contexts();
            const detail::RelaxedCaptureScope relaxed;
            held->reregister_if_changed();
        });
    }

protected:
    explicit Resource(std::unique_ptr<detail::ResourceState> state) : state_{std::move(state)} {}
    Resource(const detail::Request& request, SourceLocation where)
        : Resource{detail::located(
              where, [&] { return std::make_unique<detail::ResourceState>(request); })} {}

    // Protected, so that one kind of owner cannot be assigned to another through this base.
    Resource(Resource&&) noexcept = default;
    Resource& operator=(Resource&&) noexcept = default;

    [[nodiscard]] const std::shared_ptr<detail::ResourceState>& state() const {
        if (!state_)
            detail::fail(Reason::moved_from,
                         "the owner was moved from; use the one that it was moved to");
        return state_;
    }

private:
    friend struct detail::ResourceAccess;

    std::shared_ptr<detail::ResourceState> state_;
};

/// Gives the rest of the library an owner's state.
struct detail::ResourceAccess {
    static const std::shared_ptr<ResourceState>& state(const Resource& resource) {
        return resource.state();
    }
};

}  // namespace glcu
