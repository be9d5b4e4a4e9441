#pragma once

// Views whose format is known only at run time. They live on the host. To use one in a kernel,
// convert it to the typed view that its format calls for:
//
//     const glcu::AnySurface any = mapped.surface(frame);
//     if (any.format().type == glcu::ChannelType::float32) {
//         shade(any.as<glcu::Surface2D<float4>>());
//     }
//
// Like the typed views, they are valid until the unmap.

#include "glcu/detail/map/view_casts.hpp"
#include "glcu/error.hpp"
#include "glcu/texel_format.hpp"

namespace glcu {

/// A surface of any shape and texel type. glcu::copy takes it as it is.
class AnySurface {
public:
    /// An empty surface, with no format.
    AnySurface() = default;
    explicit AnySurface(const detail::UntypedSurface& view) : view_{view} {}

    /// Forgets the type of a Surface2D, Surface3D or SurfaceLayered.
    template <class T, detail::Shape S>
    explicit AnySurface(const detail::Surface<T, S>& surface) : view_{detail::untyped(surface)} {}

    /// The size in texels. z counts slices, layers or faces.
    [[nodiscard]] int3 extent() const { return view_.target.extent; }
    [[nodiscard]] bool empty() const { return extent().x == 0; }
    [[nodiscard]] TexelFormat format() const {
        return detail::to_texel_format(view_.texel, view_.target.encoding);
    }

    /// The CUDA surface object, as Surface2D::handle() describes it.
    [[nodiscard]] cudaSurfaceObject_t handle() const { return view_.target.handles[0]; }

    /// Converts to a Surface2D, Surface3D or SurfaceLayered. Throws Reason::wrong_target for
    /// another shape, Reason::texel_mismatch for another texel type, and Reason::invalid_argument
    /// if the surface is read-only and the texel type is not const.
    template <class Surface>
    [[nodiscard]] Surface as(SourceLocation where = SourceLocation::current()) const {
        return detail::located(where, [&] { return detail::ViewCast<Surface>::from(view_); });
    }

private:
    friend struct detail::AnySurfaceAccess;

    detail::UntypedSurface view_;
};

/// A sampler or an integer sampler of any shape and texel type.
class AnySampler {
public:
    /// A placeholder, with no format.
    AnySampler() = default;
    explicit AnySampler(const detail::UntypedSampler& view) : view_{view} {}

    /// The size of the sampled level, in texels.
    [[nodiscard]] int3 extent() const { return view_.target.extent; }
    [[nodiscard]] TexelFormat format() const {
        return detail::to_texel_format(view_.texel, view_.encoding);
    }

    /// The CUDA texture object, as Sampler2D::handle() describes it.
    [[nodiscard]] cudaTextureObject_t handle() const { return view_.target.handles[0]; }

    /// Converts to one of the samplers of sampler.hpp. Throws Reason::wrong_target for another
    /// shape, Reason::texel_mismatch for another texel type, and Reason::integer_sampler if one of
    /// the two is an integer sampler and the other is not.
    template <class Sampler>
    [[nodiscard]] Sampler as(SourceLocation where = SourceLocation::current()) const {
        return detail::located(where, [&] { return detail::ViewCast<Sampler>::from(view_); });
    }

private:
    detail::UntypedSampler view_;
};

/// Gives the rest of the library an AnySurface's handles.
struct detail::AnySurfaceAccess {
    static const UntypedSurface& view(const AnySurface& surface) { return surface.view_; }
};

namespace detail {
inline const UntypedSurface& untyped(const AnySurface& surface) {
    return AnySurfaceAccess::view(surface);
}
}  // namespace detail

}  // namespace glcu
