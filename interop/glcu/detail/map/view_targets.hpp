#pragma once

// Gathers the handles of a mapped image into what its surfaces and samplers hold.

#include "glcu/detail/map/resource_state.hpp"
#include "glcu/sampler.hpp"
#include "glcu/surface.hpp"

namespace glcu::detail {

constexpr Shape surface_shape_of(Kind kind) {
    return kind == Kind::texture_cube ? Shape::layered : shape_of(kind);
}

template <Shape S>
SurfaceTarget<S> whole_level(ResourceState& link, int level) {
    SurfaceTarget<S> target;
    target.by_face = link.storage().faces() > 1;
    for (int face = 0; face < (target.by_face ? target.most_parts : 1); ++face) {
        PartViews& views = link.views({level, face});
        target.handles[face] = views.surface(link.contexts().cuda());
        target.arrays[face] = views.array();
    }
    target.extent = link.storage().level_extent(level);
    return target;
}

inline SurfaceTarget<Shape::flat> one_layer(ResourceState& link, int index, int level) {
    const Storage& storage = link.storage();
    if (index < 0 || index >= storage.extent.z) {
        fail(Reason::out_of_range, {link.request().label(), " has no layer ", index,
                                    "; its layers are 0 to ", storage.extent.z - 1});
    }
    const bool face = storage.faces() > 1;
    PartViews& views = link.views({level, face ? index : 0});
    const int3 extent = storage.level_extent(level);
    return {{views.surface(link.contexts().cuda())},
            {views.array()},
            {extent.x, extent.y, 1},
            face ? -1 : index};
}

template <Shape S>
SamplerTarget<S> sampled_level(ResourceState& link, SamplerOptions options) {
    const Format& format = *link.storage().format;
    if (format.encoding == Encoding::integer) {
        fail(Reason::integer_sampler,
             {link.request().label(), " is ", format.name,
              ", an integer format, which cannot be sampled as floats; read it through surface()"});
    }
    SamplerTarget<S> target;
    for (int face = 0; face < target.parts; ++face) {
        target.handles[face] =
            link.views({options.level, face})
                .sampler(link.contexts().cuda(), options, format.encoding, link.backend());
    }
    target.extent = link.storage().level_extent(options.level);
    return target;
}

}  // namespace glcu::detail
