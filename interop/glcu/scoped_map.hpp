#pragma once

#include <cstdint>

#include "glcu/buffer.hpp"
#include "glcu/detail/map/batch.hpp"
#include "glcu/detail/map/map_arguments.hpp"
#include "glcu/detail/map/view_targets.hpp"
#include "glcu/sampler.hpp"
#include "glcu/span.hpp"
#include "glcu/surface.hpp"
#include "glcu/texture.hpp"

namespace glcu {

/// Lends resources to CUDA for a scope. GL's earlier commands come before the stream's work, and
/// that work before GL's later commands. GL must leave the objects alone in between.
///
/// The destructor unmaps, and reports to the message handler what it cannot throw. On the direct
/// route neither end waits; on the copy route the map waits for GL, and the unmap for the stream.
/// A map that must register a resource again waits as Resource::refresh() does.
///
/// The view calls never wait and are safe inside a stream capture. They throw Error for a resource
/// that is not in this guard, after the unmap, and for a level or layer that does not exist. Call
/// them from one thread at a time, with the resources' CUDA context current unless it is a primary
/// one.
class ScopedMap {
    template <class T, detail::Kind K>
    using Image = detail::Image<T, K>;

    template <class T, detail::Kind K>
    using SurfaceOf = detail::Surface<T, detail::surface_shape_of(K)>;

public:
    /// Takes a stream, then any mix of resources, pointers to them and ranges of either, and maps
    /// them in one call. Throws Error and maps none if an object was deleted or no longer suits, a
    /// resource is mapped already, the contexts or the stream are not the resources' own, or the
    /// stream is being captured.
    template <detail::Mappable... Resources>
    [[nodiscard]] explicit ScopedMap(detail::LocatedStream stream, Resources&&... resources)
        : batch_{stream.stream} {
        [[maybe_unused]] const auto add = [this](const Resource& resource) {
            batch_.add(detail::ResourceAccess::link(resource));
        };
        detail::located(stream.where, [&] {
            (detail::for_each_resource(resources, add), ...);
            batch_.map();
        });
    }

    /// Unmaps early; a second call does nothing. Throws Error if CUDA fails, as after a kernel's
    /// fault. Without the GL context, or during a capture, it throws and the guard stays live.
    void unmap(SourceLocation where = SourceLocation::current()) {
        detail::located(where, [&] { batch_.unmap(); });
    }

    /// The buffer's elements, in device memory.
    template <class T>
    [[nodiscard]] Span<T> span(const Buffer<T>& buffer,
                               SourceLocation where = SourceLocation::current()) const& {
        return detail::located(where, [&] {
            return Span<T>{static_cast<T*>(mapped(buffer).pointer()), buffer.size()};
        });
    }

    /// A Surface2D, a Surface3D, or for arrays and cube maps a SurfaceLayered.
    template <Texel T, detail::Kind K>
    [[nodiscard]] SurfaceOf<T, K> surface(const Image<T, K>& texture, LevelOptions options = {},
                                          SourceLocation where = SourceLocation::current()) const& {
        return SurfaceOf<T, K>{detail::located(where, [&] {
            return detail::whole_level<detail::surface_shape_of(K)>(mapped(texture), options.level);
        })};
    }

    /// One layer of an array, or one face of a cube map.
    template <Texel T, detail::Kind K>
        requires(detail::has_layers(detail::shape_of(K)))
    [[nodiscard]] Surface2D<T> layer(const Image<T, K>& texture, int index,
                                     LevelOptions options = {},
                                     SourceLocation where = SourceLocation::current()) const& {
        return Surface2D<T>{detail::located(
            where, [&] { return detail::one_layer(mapped(texture), index, options.level); })};
    }

    /// A Sampler2D, Sampler3D, SamplerLayered or SamplerCube. Throws for an integer format too.
    template <Texel T, detail::Kind K>
    [[nodiscard]] detail::Sampler<T, detail::shape_of(K)> sampler(
        const Image<T, K>& texture, SamplerOptions options = {},
        SourceLocation where = SourceLocation::current()) const& {
        return detail::Sampler<T, detail::shape_of(K)>{detail::located(where, [&] {
            return detail::sampled_level<detail::shape_of(K)>(mapped(texture), options);
        })};
    }

    /// The level's array with all its layers, for other libraries.
    template <Texel T, detail::Kind K>
        requires(K != detail::Kind::texture_cube)
    [[nodiscard]] cudaArray_t array(const Image<T, K>& texture, LevelOptions options = {},
                                    SourceLocation where = SourceLocation::current()) const& {
        return detail::located(where,
                               [&] { return mapped(texture).views({options.level}).array(); });
    }

    /// A cube map has a 2D array for each face, and none for the whole.
    template <Texel T>
    [[nodiscard]] cudaArray_t array(const TextureCube<T>& texture, int face,
                                    LevelOptions options = {},
                                    SourceLocation where = SourceLocation::current()) const& {
        return detail::located(where, [&] {
            return detail::one_layer(mapped(texture), face, options.level).arrays[0];
        });
    }

    /// Changes whenever a pointer or handle in a view of these resources does, or their order, as
    /// after a swap of two owners. A CUDA graph that was captured under another number must be
    /// captured again. Throws after the unmap.
    [[nodiscard]] std::uint64_t generation() const {
        require_live();
        return batch_.generation();
    }

    // A temporary guard would unmap before its views could be used: give it a name.
    // clang-format off
    template <class Owner> void span(const Owner&, SourceLocation = {}) const&& = delete;
    template <class Owner> void surface(const Owner&, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void layer(const Owner&, int, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void sampler(const Owner&, SamplerOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void array(const Owner&, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void array(const Owner&, int, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    // clang-format on

private:
    void require_live() const {
        if (batch_.is_live()) return;
        detail::fail(Reason::map_ended,
                     "this ScopedMap was unmapped or moved from; take views before unmap()");
    }

    [[nodiscard]] detail::ResourceState& mapped(const Resource& resource) const {
        require_live();
        detail::ResourceState& link = *detail::ResourceAccess::link(resource);
        if (!batch_.holds(link)) {
            detail::fail(
                Reason::not_in_map,
                {link.request().label(), " is not in this ScopedMap; pass it to the constructor"});
        }
        return link;
    }

    detail::Batch batch_;
};

}  // namespace glcu
