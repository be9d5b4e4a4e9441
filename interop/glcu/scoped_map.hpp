#pragma once

#include <cstdint>
#include <type_traits>

#include "glcu/any_view.hpp"
#include "glcu/buffer.hpp"
#include "glcu/detail/map/batch.hpp"
#include "glcu/detail/map/map_arguments.hpp"
#include "glcu/detail/map/mapped_views.hpp"
#include "glcu/mip_sampler.hpp"
#include "glcu/sampler.hpp"
#include "glcu/span.hpp"
#include "glcu/surface.hpp"
#include "glcu/texture.hpp"

namespace glcu {

/// Maps resources for CUDA until the end of a scope, and gives the views that kernels take.
///
///     {
///         glcu::ScopedMap mapped{stream, points, frame};
///         draw<<<grid, block, 0, stream>>>(mapped.span(points), mapped.surface(frame));
///     }   // From here on, GL sees what the kernel wrote.
///
/// GL's earlier commands run before the stream's work, and that work runs before GL's later
/// commands. GL must not use the objects in between. That includes the host writing any part of a
/// buffer through a persistent mapping, and another owner writing the texels that a writable
/// texture view covers.
///
/// The destructor unmaps, and reports to the message handler what it cannot throw. On the direct
/// route neither end waits, except for the unmap of a writable buffer that the host has mapped
/// persistently. On the copy route the map waits for GL, and the unmap waits for the stream. A map
/// that must register a resource again waits as Resource::refresh() does.
///
/// The functions that give views never wait, and are safe inside a stream capture. They throw Error
/// for a resource that is not in this guard, after the unmap, and for a level or layer that does
/// not exist. Call them from one thread at a time. If the resources' CUDA context is not a primary
/// one, it must be current.
class ScopedMap {
    template <class T, detail::Kind K>
    using Image = detail::Image<T, K>;

    template <class T, detail::Kind K>
    using SurfaceOf = detail::Surface<T, detail::surface_shape(detail::shape_of(K))>;

    template <class T, detail::Kind K, detail::Sampled Result = detail::Sampled::floats>
    using SamplerOf = detail::Sampler<T, detail::shape_of(K), Result>;

    /// Keeps a typed owner from the overloads that check at run time what its type rules out.
    template <class Owner>
    using IfUntyped = detail::EnableIf<std::is_same_v<Owner, ImageResource> ||
                                       std::is_base_of_v<AnyTexture, Owner> ||
                                       std::is_base_of_v<AnyRenderbuffer, Owner>>;

public:
    /// Takes a stream, and then any mix of resources, pointers to them, and ranges of either. It
    /// maps them all in one call. It throws Error and maps nothing if an object was deleted or can
    /// no longer be shared, a resource is mapped already, the contexts or the stream are not the
    /// resources' own, or the stream is being captured.
    template <class... Resources, detail::EnableIf<(detail::is_mappable<Resources> && ...)> = 0>
    [[nodiscard]] explicit ScopedMap(detail::LocatedStream stream, Resources&&... resources)
        : batch_{stream.stream} {
        [[maybe_unused]] const auto add = [this](const Resource& resource) {
            batch_.add(detail::ResourceAccess::state(resource));
        };
        detail::located(stream.where, [&] {
            (detail::for_each_resource(resources, add), ...);
            batch_.map();
        });
    }

    /// Unmaps early. A second call does nothing. It throws Error if CUDA fails, as after a kernel's
    /// fault. Without the GL context, or during a capture, it throws and the resources stay mapped.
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

    /// `count` elements of another type, from `byte_offset` on, for a buffer that holds several
    /// kinds of data:
    ///
    ///     const auto indices = mapped.part<unsigned>(mesh, index_offset, index_count);
    ///
    /// Throws Reason::out_of_range if they do not fit, and Reason::misaligned if the offset does
    /// not suit the type.
    template <class Element, class T>
    [[nodiscard]] Span<Element> part(const Buffer<T>& buffer, size_t byte_offset, size_t count,
                                     SourceLocation where = SourceLocation::current()) const& {
        static_assert(detail::is_writable<T> || !detail::is_writable<Element>,
                      "glcu: a part of a read-only buffer needs a const type");
        static_assert(std::is_trivially_destructible_v<Element>, "glcu: a buffer holds plain data");
        void* start = detail::located(where, [&] {
            return detail::buffer_part(mapped(buffer), byte_offset, count, sizeof(Element),
                                       alignof(Element));
        });
        return {static_cast<Element*>(start), count};
    }

    /// A Surface2D, a Surface3D, or for arrays and cube maps a SurfaceLayered.
    template <class T, detail::Kind K>
    [[nodiscard]] SurfaceOf<T, K> surface(const Image<T, K>& texture, LevelOptions options = {},
                                          SourceLocation where = SourceLocation::current()) const& {
        return surface(untyped(texture), options, where).template as<SurfaceOf<T, K>>();
    }

    /// A surface of one layer of an array, or of one face of a cube map.
    template <class T, detail::Kind K,
              detail::EnableIf<detail::has_layers(detail::shape_of(K))> = 0>
    [[nodiscard]] Surface2D<T> layer(const Image<T, K>& texture, int index,
                                     LevelOptions options = {},
                                     SourceLocation where = SourceLocation::current()) const& {
        return layer(untyped(texture), index, options, where).template as<Surface2D<T>>();
    }

    /// A Sampler2D, Sampler3D, SamplerLayered or SamplerCube. It also throws for an integer format.
    template <class T, detail::Kind K>
    [[nodiscard]] SamplerOf<T, K> sampler(const Image<T, K>& texture, SamplerOptions options = {},
                                          SourceLocation where = SourceLocation::current()) const& {
        return sampler(untyped(texture), options, where).template as<SamplerOf<T, K>>();
    }

    /// An IntegerSampler2D, 3D, Layered or Cube. It returns the stored integers of a normalised
    /// format too.
    template <class T, detail::Kind K>
    [[nodiscard]] SamplerOf<T, K, detail::Sampled::integers> integer_sampler(
        const Image<T, K>& texture, IntegerSamplerOptions options = {},
        SourceLocation where = SourceLocation::current()) const& {
        return integer_sampler(untyped(texture), options, where)
            .template as<SamplerOf<T, K, detail::Sampled::integers>>();
    }

    /// A MipSampler2D, 3D, Layered or Cube. It also throws for an integer format.
    template <class T, detail::Kind K>
    [[nodiscard]] detail::MipSampler<T, detail::shape_of(K)> mip_sampler(
        const Image<T, K>& texture, MipSamplerOptions options = {},
        SourceLocation where = SourceLocation::current()) const& {
        return mip_sampler<detail::MipSampler<T, detail::shape_of(K)>>(untyped(texture), options,
                                                                       where);
    }

    /// The CUDA array of a level with all its layers, for other libraries. It is null for an empty
    /// image.
    template <class T, detail::Kind K, detail::EnableIf<K != detail::Kind::texture_cube> = 0>
    [[nodiscard]] cudaArray_t array(const Image<T, K>& texture, LevelOptions options = {},
                                    SourceLocation where = SourceLocation::current()) const& {
        return array(untyped(texture), options, where);
    }

    /// A cube map has a 2D array for each face, and none for the whole.
    template <class T>
    [[nodiscard]] cudaArray_t array(const TextureCube<T>& texture, int face,
                                    LevelOptions options = {},
                                    SourceLocation where = SourceLocation::current()) const& {
        return array(untyped(texture), face, options, where);
    }

    // The same views of an AnyTexture, an AnyRenderbuffer or an ImageResource. Where a typed
    // owner's call would not compile, as for layer() of a 2D texture, these throw
    // Reason::wrong_target.

    template <class Owner, IfUntyped<Owner> = 0>
    [[nodiscard]] AnySurface surface(const Owner& image, LevelOptions options = {},
                                     SourceLocation where = SourceLocation::current()) const& {
        return AnySurface{detail::located(
            where, [&] { return detail::level_surface(mapped(image), options.level); })};
    }

    template <class Owner, IfUntyped<Owner> = 0>
    [[nodiscard]] AnySurface layer(const Owner& image, int index, LevelOptions options = {},
                                   SourceLocation where = SourceLocation::current()) const& {
        return AnySurface{detail::located(
            where, [&] { return detail::layer_surface(mapped(image), index, options.level); })};
    }

    template <class Owner, IfUntyped<Owner> = 0>
    [[nodiscard]] AnySampler sampler(const Owner& image, SamplerOptions options = {},
                                     SourceLocation where = SourceLocation::current()) const& {
        return AnySampler{detail::located(where, [&] {
            return detail::level_sampler(mapped(image), options, detail::Sampled::floats);
        })};
    }

    template <class Owner, IfUntyped<Owner> = 0>
    [[nodiscard]] AnySampler integer_sampler(
        const Owner& image, IntegerSamplerOptions options = {},
        SourceLocation where = SourceLocation::current()) const& {
        return AnySampler{detail::located(where, [&] {
            return detail::level_sampler(mapped(image), detail::unfiltered(options),
                                         detail::Sampled::integers);
        })};
    }

    /// Name the type that you want, as in mip_sampler<glcu::MipSampler2D<uchar4>>(image). It is
    /// checked as by AnySampler::as().
    template <class MipSampler, class Owner, IfUntyped<Owner> = 0>
    [[nodiscard]] MipSampler mip_sampler(const Owner& image, MipSamplerOptions options = {},
                                         SourceLocation where = SourceLocation::current()) const& {
        using Wanted = detail::ViewCast<MipSampler>;
        return MipSampler{detail::located(where, [&] {
            return detail::mip_sampler_target<Wanted::shape>(mapped(image), Wanted::texel, options);
        })};
    }

    template <class Owner, IfUntyped<Owner> = 0>
    [[nodiscard]] cudaArray_t array(const Owner& image, LevelOptions options = {},
                                    SourceLocation where = SourceLocation::current()) const& {
        return detail::located(where,
                               [&] { return detail::level_array(mapped(image), options.level); });
    }

    template <class Owner, IfUntyped<Owner> = 0>
    [[nodiscard]] cudaArray_t array(const Owner& image, int face, LevelOptions options = {},
                                    SourceLocation where = SourceLocation::current()) const& {
        return detail::located(
            where, [&] { return detail::face_array(mapped(image), face, options.level); });
    }

    /// A number that changes whenever a pointer or a handle in these resources' views does, or when
    /// their order does, as after swapping two owners. A CUDA graph that was captured under another
    /// number must be captured again. Throws after the unmap.
    [[nodiscard]] std::uint64_t generation() const {
        require_live();
        return batch_.generation();
    }

    // A temporary guard would unmap before its views could be used. Give it a name.
    // clang-format off
    template <class Owner> void span(const Owner&, SourceLocation = {}) const&& = delete;
    template <class Element, class Owner> void part(const Owner&, size_t, size_t, SourceLocation = {}) const&& = delete;
    template <class Owner> void surface(const Owner&, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void layer(const Owner&, int, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void sampler(const Owner&, SamplerOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void integer_sampler(const Owner&, IntegerSamplerOptions = {}, SourceLocation = {}) const&& = delete;
    template <class View = void, class Owner> void mip_sampler(const Owner&, MipSamplerOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void array(const Owner&, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    template <class Owner> void array(const Owner&, int, LevelOptions = {}, SourceLocation = {}) const&& = delete;
    // clang-format on

private:
    template <class Owner>
    static const ImageResource& untyped(Owner& image) {
        return image;
    }

    void require_live() const {
        if (batch_.is_live()) return;
        detail::fail(Reason::map_ended,
                     "this ScopedMap was unmapped or moved from; take views before unmap()");
    }

    [[nodiscard]] detail::ResourceState& mapped(const Resource& resource) const {
        require_live();
        detail::ResourceState& state = *detail::ResourceAccess::state(resource);
        if (!batch_.holds(state)) {
            detail::fail(
                Reason::not_in_map,
                {state.request().label(), " is not in this ScopedMap; pass it to the constructor"});
        }
        return state;
    }

    detail::Batch batch_;
};

}  // namespace glcu
