#pragma once

// The work behind glcu::pack.

#include <type_traits>

#include "glcu/detail/gl/pixel_transfer.hpp"
#include "glcu/detail/map/resource_state.hpp"

namespace glcu::detail {

/// GL can write elements of three channels, although CUDA has no such texels.
template <class T, class = void>
constexpr bool has_three_channels = false;

template <class T>
constexpr bool has_three_channels<
    T, std::void_t<decltype(ChannelTraits<decltype(T::x)>::kind), decltype(T::z)>> =
    sizeof(T) == 3 * sizeof(T::x);

template <class T>
constexpr TexelLayout element_layout() {
    if constexpr (is_texel<T>) {
        return TexelLayout::of<T>();
    } else {
        const TexelLayout channel = TexelLayout::of<decltype(T::x)>();
        return {3, channel.bits, channel.kind};
    }
}

/// The target and extent of a texture of any kind that has texels to read.
inline TextureLevel locate_level(const Gl& gl, const Request& texture, int level) {
    if (!exists(gl, texture)) {
        fail(Reason::unknown_name, {"cannot pack ", texture.label(),
                                    ": it does not exist in the current OpenGL context"});
    }
    const gl::Enum target = target_of(gl, texture.name);
    if (target == gl::texture_2d_multisample || target == gl::texture_2d_multisample_array)
        refuse_multisampled(texture);
    if (target == gl::texture_buffer || target == 0) {  // NVIDIA's GL does not name this one.
        fail(Reason::unsupported_target,
             {"cannot pack ", texture.label(),
              ": it is a GL_TEXTURE_BUFFER; register the buffer behind it as glcu::Buffer"});
    }
    const auto size = [&](int of_level, gl::Enum axis) {
        return TextureParameters{gl, target, texture.name}.of_level(of_level, axis);
    };
    // Asking GL about a level beyond the longest possible chain would raise an error.
    const int sides =
        size(0, gl::texture_width) | size(0, gl::texture_height) | size(0, gl::texture_depth);
    if (size(0, gl::texture_width) == 0)
        fail(Reason::no_storage, {"cannot pack ", texture.label(), ": it has no storage"});
    if (level < 0 || level > 30 || sides >> level == 0 ||
        (level > 0 && target == gl::texture_rectangle) || size(level, gl::texture_width) == 0) {
        fail(Reason::out_of_range, {texture.label(), " has no level ", level});
    }
    return {texture.name,
            target,
            level,
            {size(level, gl::texture_width), size(level, gl::texture_height),
             target == gl::texture_cube_map ? 6 : size(level, gl::texture_depth)}};
}

/// Chooses the layout and type in which GL is to write the level as `element`s.
inline void choose_pixels(const Gl& gl, const Text& label, TexelLayout element,
                          TextureLevel& transfer) {
    const auto property = [&](gl::Enum name) {
        return static_cast<gl::Enum>(
            TextureParameters{gl, transfer.target, transfer.texture}.of_level(transfer.level,
                                                                              name));
    };
    const bool depth = property(gl::texture_depth_size) > 0;
    int channels = depth ? 1 : 0;
    for (const gl::Enum size : {gl::texture_red_size, gl::texture_green_size, gl::texture_blue_size,
                                gl::texture_alpha_size}) {
        channels += property(size) > 0 ? 1 : 0;
    }
    if (!depth && property(gl::texture_red_size) == 0) {
        fail(Reason::unsupported_format,
             {"cannot pack ", label, ": it has neither a red channel nor depth"});
    }
    const gl::Enum stored = property(gl::texture_red_type);
    const bool integer = stored == gl::type_int || stored == gl::type_unsigned_int;
    const Text refusal{"cannot pack ", label, " as ", element.name(), ": "};
    if (integer && element.kind == ChannelKind::floating) {
        fail(Reason::texel_mismatch,
             {refusal, "its texels are integers; use a buffer of integers"});
    }
    if (element.channels > 1 && (depth || element.channels < channels)) {
        fail(Reason::texel_mismatch, {refusal, "it has ", channels,
                                      " channels; use a scalar, or a vector that holds them"});
    }
    if (element.channels == 1) element.channels = channels;
    const Format pixels{0, "", element, integer ? Encoding::integer : Encoding::floating};
    transfer.layout = depth ? gl::depth_component : pixels.pixel_layout();
    transfer.type = pixels.pixel_type();
    transfer.texel_bytes = element.bytes();
}

inline size_t pack_level(GlName name, int level, ResourceState& buffer, TexelLayout element,
                         size_t offset) {
    const Gl& gl = buffer.contexts().gl();
    const Request texture{Kind::texture_2d, name};
    const Text action{"pack ", texture.label(), " into ", buffer.request().label()};
    ShareGroup& group = buffer.contexts().group();
    if (!group.is_current()) group.fail_not_current(action);
    require_extension(gl, extension::get_texture_sub_image, action);
    if (buffer.is_mapped())
        fail(Reason::already_mapped,
             {"cannot ", action, " while that is mapped; pack before the map"});
    if (!buffer.request().keeps_contents()) {
        fail(Reason::invalid_argument,
             {"cannot ", action, ": with Access::write_discard, CUDA would not see the texels"});
    }
    buffer.require_object();

    TextureLevel transfer = locate_level(gl, texture, level);
    if (transfer.target == gl::texture_cube_map) {
        const TextureParameters cube{gl, transfer.target, name};
        Storage faces;
        faces.target = transfer.target;
        faces.declared_format =
            static_cast<gl::Enum>(cube.of_level(0, gl::texture_internal_format));
        faces.extent = query_extent(cube, transfer.target, 0);
        faces.levels = level + 1;
        require_all_faces(gl, texture, faces);
    }
    choose_pixels(gl, texture.label(), element, transfer);
    const size_t count =
        detail::texel_count(transfer.extent) * transfer.texel_bytes / element.bytes();
    const size_t capacity = inspect(gl, buffer.request()).bytes / element.bytes();
    if (offset > capacity || count > capacity - offset) {
        fail(Reason::out_of_capacity, {"cannot ", action, ": its ", count, " elements at offset ",
                                       offset, " pass the buffer's ", capacity});
    }
    gl.memory_barrier(gl::texture_update_barrier_bit | gl::pixel_buffer_barrier_bit);
    PixelTransfer{group, PixelTransfer::Into::buffer, buffer.request().name}.transfer(
        transfer, offset * element.bytes());
    return count;
}

}  // namespace glcu::detail
