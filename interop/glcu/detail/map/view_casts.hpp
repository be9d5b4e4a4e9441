#pragma once

// Converts between typed and untyped views.

#include "glcu/detail/map/image_views.hpp"
#include "glcu/mip_sampler.hpp"
#include "glcu/sampler.hpp"
#include "glcu/surface.hpp"

namespace glcu::detail {

struct AnySurfaceAccess;

template <class T, Shape S>
UntypedSurface untyped(const Surface<T, S>& surface) {
    return {detail::reshaped<Shape::layered>(SurfaceAccess::target(surface)), S,
            TexelLayout::of<T>(), is_writable<T>};
}

inline void require_writable(const UntypedSurface& surface) {
    if (surface.writable) return;
    fail(Reason::invalid_argument,
         "this surface is read-only, because its owner has a const type or Access::read_only");
}

/// from() makes a View out of its untyped form, and throws unless the two match.
template <class View>
struct ViewCast {
    static_assert(sizeof(View) == 0,
                  "glcu: this takes the type of a view, such as glcu::Surface2D<float>");
};

template <class T, Shape S>
struct ViewCast<Surface<T, S>> {
    static Surface<T, S> from(const UntypedSurface& view) {
        require_view_type("Surface", view.shape, view.texel, S, TexelLayout::of<T>());
        if (is_writable<T>) require_writable(view);
        return Surface<T, S>{detail::reshaped<S>(view.target)};
    }
};

template <class T, Shape S, Sampled Result>
struct ViewCast<Sampler<T, S, Result>> {
    static Sampler<T, S, Result> from(const UntypedSampler& view) {
        require_view_type("Sampler", view.shape, view.texel, S, TexelLayout::of<T>());
        if (view.result != Result) {
            fail(Reason::integer_sampler,
                 "sampler() gives a Sampler, and integer_sampler() an IntegerSampler; they do not "
                 "convert");
        }
        return Sampler<T, S, Result>{detail::reshaped<S>(view.target)};
    }
};

/// A mip sampler has no untyped form, so this only names its parts.
template <class T, Shape S>
struct ViewCast<MipSampler<T, S>> {
    static constexpr Shape shape = S;
    static constexpr TexelLayout texel = TexelLayout::of<T>();
};

}  // namespace glcu::detail
