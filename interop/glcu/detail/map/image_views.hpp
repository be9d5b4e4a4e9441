#pragma once

// Surfaces and samplers without their texel types. The typed views and AnySurface and AnySampler
// are thin layers over these.

#include "glcu/detail/cuda/array_objects.hpp"
#include "glcu/detail/gl/object.hpp"

namespace glcu::detail {

struct UntypedSurface {
    SurfaceTarget<Shape::layered> target;  ///< This shape has room for the handles of any other.
    Shape shape = Shape::flat;
    TexelLayout texel;
    bool writable = false;
};

struct UntypedSampler {
    SamplerTarget<Shape::cube> target;  ///< This shape has room for the handles of any other.
    Shape shape = Shape::flat;
    TexelLayout texel;
    Encoding encoding{};
    Sampled result = Sampled::floats;
};

template <Shape To, Shape From>
SurfaceTarget<To> reshaped(const SurfaceTarget<From>& from) {
    SurfaceTarget<To> to;
    for (int part = 0; part < to.most_parts && part < from.most_parts; ++part) {
        to.handles[part] = from.handles[part];
        to.arrays[part] = from.arrays[part];
    }
    to.extent = from.extent;
    to.layer = from.layer;
    to.by_face = from.by_face;
    to.encoding = from.encoding;
    return to;
}

template <Shape To>
SamplerTarget<To> reshaped(const SamplerTarget<Shape::cube>& from) {
    SamplerTarget<To> to;
    for (int part = 0; part < to.parts; ++part) to.handles[part] = from.handles[part];
    to.extent = from.extent;
    to.rescale = from.rescale;
    return to;
}

inline const char* shape_suffix(Shape shape) {
    switch (shape) {
        case Shape::flat: return "2D";
        case Shape::volume: return "3D";
        case Shape::layered: return "Layered";
        default: return "Cube";
    }
}

/// Throws unless a view of the first shape and texel can be used as one of the second. `family` is
/// the start of the view's type name, such as "Surface".
inline void require_view_type(const char* family, Shape shape, TexelLayout texel,
                              Shape wanted_shape, TexelLayout wanted_texel) {
    if (shape == wanted_shape && texel == wanted_texel) return;
    if (texel.channels == 0)
        fail(Reason::texel_mismatch, {"this Any", family, " is not a view of any image"});
    fail(shape == wanted_shape ? Reason::texel_mismatch : Reason::wrong_target,
         {"this view is a ", family, shape_suffix(shape), "<", texel.name(), ">, not a ", family,
          shape_suffix(wanted_shape), "<", wanted_texel.name(),
          ">; check format() and the kind of texture first"});
}

/// Checks a sampler's options against an image, and returns the view without its handles.
/// `settings` receives what its texture objects need.
template <class Describe>
UntypedSampler plan_sampler(Shape shape, const Format& format, SamplerOptions options,
                            Sampled result, SamplerSettings& settings, const Describe& image) {
    if (result == Sampled::floats && format.encoding == Encoding::integer) {
        fail(Reason::integer_sampler,
             {image(), " is ", format.name,
              ", an integer format, which cannot be sampled as floats; use "
              "integer_sampler(), or read it through surface()"});
    }
    if (result == Sampled::integers && format.encoding == Encoding::floating) {
        fail(Reason::integer_sampler,
             {image(), " is ", format.name, ", which has no integers; use sampler()"});
    }
    UntypedSampler view{{}, shape, format.texel, format.encoding, result};
    settings = {
        options.filter,      options.wrap,
        options.coordinates, result == Sampled::integers ? Encoding::integer : format.encoding,
        options.level,       options.level};
    if (options.coordinates == Coordinates::normalised) return view;
    if (shape == Shape::cube) {
        fail(Reason::invalid_argument,
             {image(),
              " is a cube map, which is sampled by direction; leave out Coordinates::texels"});
    }
    // CUDA would silently clamp instead.
    if (options.wrap == Wrap::repeat || options.wrap == Wrap::mirror) {
        fail(Reason::invalid_argument, {"cannot sample ", image(),
                                        ": Coordinates::texels needs Wrap::clamp or Wrap::border"});
    }
    if (shape == Shape::layered) {
        settings.coordinates = Coordinates::normalised;
        view.target.rescale = options.filter == Filter::linear ? Rescale::linear : Rescale::nearest;
    }
    return view;
}

inline SamplerOptions unfiltered(IntegerSamplerOptions options) {
    return {Filter::nearest, options.wrap, options.level, options.coordinates};
}

}  // namespace glcu::detail
