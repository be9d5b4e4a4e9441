#pragma once

// Makes the views of a resource that is mapped.

#include <cstdint>

#include "glcu/detail/map/image_views.hpp"
#include "glcu/detail/map/resource_state.hpp"

namespace glcu::detail {

/// The address of `count` elements that start `offset` bytes into a buffer.
inline void* buffer_part(const ResourceState& state, size_t offset, size_t count,
                         size_t element_bytes, size_t alignment) {
    const size_t size = state.storage().bytes;
    if (offset > size || count > (size - offset) / element_bytes) {
        fail(Reason::out_of_range,
             {count, " elements of ", element_bytes, " bytes at byte ", offset,
              " do not fit in the ", size, " bytes of ", state.request().label()});
    }
    void* start = static_cast<std::byte*>(state.pointer()) + offset;
    if (offset % alignment != 0 || reinterpret_cast<std::uintptr_t>(start) % alignment != 0) {
        fail(Reason::misaligned,
             {"byte ", offset, " of ", state.request().label(), " is not aligned to the ",
              alignment, " bytes that this type needs; pad the data before it"});
    }
    return start;
}

/// A surface of `faces` arrays from `first` on. The caller sets its shape.
inline UntypedSurface surface_of(ResourceState& state, Subimage first, int faces) {
    const Storage& storage = state.storage();
    UntypedSurface view{{}, Shape::flat, storage.format->texel, !state.request().read_only};
    for (int face = 0; face < faces; ++face) {
        ArrayObjects& objects = state.objects({first.level, first.face + face});
        view.target.handles[face] = objects.surface(state.contexts().cuda());
        view.target.arrays[face] = storage.empty() ? nullptr : objects.array();
    }
    view.target.extent = storage.level_extent(first.level);
    view.target.by_face = faces > 1;
    // GL_RGB10_A2UI is converted to float4, but its values are still integers.
    view.target.encoding =
        storage.declared_format == gl::rgb10_a2ui ? Encoding::integer : storage.format->encoding;
    return view;
}

inline UntypedSurface level_surface(ResourceState& state, int level) {
    UntypedSurface view = surface_of(state, {level, 0}, state.storage().faces());
    view.shape = surface_shape(state.storage().shape());
    return view;
}

inline UntypedSurface layer_surface(ResourceState& state, int index, int level) {
    const Storage& storage = state.storage();
    if (!has_layers(storage.shape())) {
        fail(Reason::wrong_target,
             {state.request().label(), " is neither an array nor a cube map, so it has no layers"});
    }
    if (storage.empty() && index >= 0) return surface_of(state, {level, 0}, 1);
    if (index < 0 || index >= storage.extent.z) {
        fail(Reason::out_of_range, {state.request().label(), " has no layer ", index,
                                    "; its layers are 0 to ", storage.extent.z - 1});
    }
    const bool face = storage.faces() > 1;
    UntypedSurface view = surface_of(state, {level, face ? index : 0}, 1);
    view.target.extent.z = 1;
    view.target.layer = face ? -1 : index;
    return view;
}

inline cudaArray_t level_array(ResourceState& state, int level) {
    if (state.storage().faces() > 1) {
        fail(Reason::wrong_target, {state.request().label(),
                                    " is a cube map, which has an array for each face; say which"});
    }
    cudaArray_t array = state.objects({level, 0}).array();
    return state.storage().empty() ? nullptr : array;
}

inline cudaArray_t face_array(ResourceState& state, int face, int level) {
    if (state.storage().faces() == 1) {
        fail(Reason::wrong_target,
             {state.request().label(), " is not a cube map, so it has no faces"});
    }
    return layer_surface(state, face, level).target.arrays[0];
}

inline UntypedSampler level_sampler(ResourceState& state, SamplerOptions options, Sampled result) {
    const Storage& storage = state.storage();
    SamplerSettings settings;
    UntypedSampler view = plan_sampler(storage.shape(), *storage.format, options, result, settings,
                                       [&] { return state.request().label(); });
    // A texture object of one level of a layered array would find the layers at the wrong stride.
    const auto levels = [&] {
        return view.shape == Shape::layered ? state.backend().mipmapped_array() : nullptr;
    };
    for (int face = 0; face < storage.faces(); ++face) {
        view.target.handles[face] =
            state.objects({options.level, face}).sampler(state.contexts().cuda(), settings, levels);
    }
    view.target.extent = storage.level_extent(options.level);
    return view;
}

template <Shape S>
MipSamplerTarget<S> mip_sampler_target(ResourceState& state, TexelLayout texel,
                                       MipSamplerOptions options) {
    const Storage& storage = state.storage();
    require_view_type("MipSampler", storage.shape(), storage.format->texel, S, texel);
    MipSamplerTarget<S> target{
        {}, storage.extent, storage.levels, options.mip_filter == Filter::linear};
    if constexpr (S == Shape::cube) {
        if (target.levels > target.most_levels) target.levels = target.most_levels;
        for (int level = 0; level < target.levels; ++level) {
            const UntypedSampler faces =
                level_sampler(state, {options.filter, options.wrap, level}, Sampled::floats);
            for (int face = 0; face < cube_faces; ++face)
                target.handles[level * cube_faces + face] = faces.target.handles[face];
        }
    } else {
        SamplerSettings settings;
        plan_sampler(S, *storage.format, {options.filter, options.wrap}, Sampled::floats, settings,
                     [&] { return state.request().label(); });
        settings.last_level = storage.levels - 1;
        settings.mip_filter = options.mip_filter;
        state.objects({settings.last_level, 0});  // Throws if CUDA does not see the whole chain.
        target.handles[0] = state.objects({}).sampler(
            state.contexts().cuda(), settings, [&] { return state.backend().mipmapped_array(); });
    }
    return target;
}

}  // namespace glcu::detail
