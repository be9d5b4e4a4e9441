#pragma once

// The work behind glcu::pack.

#include <type_traits>
#include <utility>

#include "glcu/detail/gl/convert/attachment.hpp"
#include "glcu/detail/gl/convert/pack_shader.hpp"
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

/// The target and extent of a level of an existing texture of any kind. An empty texture has an
/// extent of zero at every level.
inline TextureLevel locate_level(const Gl& gl, const Request& texture, int level) {
    const gl::Enum target = target_of(gl, texture.name);
    if (target == gl::texture_buffer || target == 0) {  // NVIDIA's GL does not name this one.
        fail(Reason::unsupported_target,
             {"cannot pack ", texture.label(),
              ": it is a GL_TEXTURE_BUFFER; register the buffer behind it as glcu::Buffer"});
    }
    const TextureParameters parameters{gl, target, texture.name};
    const int3 base = query_extent(parameters, target, 0);
    if (detail::texel_count(base) == 0) {
        const auto format =
            static_cast<gl::Enum>(parameters.of_level(0, gl::texture_internal_format));
        if (is_default_format(format))
            fail(Reason::no_storage, {"cannot pack ", texture.label(), ": it has no storage"});
        if (level >= 0) return {texture.name, target, level};  // A negative one is refused below.
    }
    if (level == 0) return {texture.name, target, level, base};
    // Asking GL about a level beyond the longest possible chain would raise an error.
    const bool possible = level > 0 && level <= 30 && (base.x | base.y | base.z) >> level != 0 &&
                          target != gl::texture_rectangle && !is_multisample(target);
    const int3 extent = possible ? query_extent(parameters, target, level) : int3{};
    if (extent.x == 0) fail(Reason::out_of_range, {texture.label(), " has no level ", level});
    return {texture.name, target, level, extent};
}

/// Chooses the layout and type in which GL is to write the level as `element`s. Returns the
/// layout of one texel in the buffer.
inline TexelLayout choose_pixels(const Gl& gl, const Text& label, TexelLayout element,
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
             {"cannot pack ", label,
              ": it has neither a red channel nor depth; register a luminance, alpha or intensity "
              "texture with an owner such as glcu::Texture2D instead"});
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
    return element;
}

/// One call of pack(). Its constructor checks the buffer.
class Packing : NonMovable {
public:
    /// `source` names the image in messages. `offset` counts `element`s.
    Packing(Text source, ResourceState& buffer, TexelLayout element, size_t offset)
        : source_{std::move(source)},
          buffer_{buffer},
          element_{element},
          offset_{offset},
          group_{buffer.contexts().group()},
          gl_{group_.gl()} {
        if (!group_.is_current()) group_.fail_not_current(action());
        if (!ShaderCache::of(group_).features().has_texture_readback)
            refuse_context(gl_, action(), extension::get_texture_sub_image.name);
        if (buffer.is_mapped())
            fail(Reason::already_mapped,
                 {"cannot ", action(), " while that is mapped; pack before the map"});
        if (!buffer.request().keeps_contents()) {
            fail(Reason::invalid_argument,
                 {"cannot ", action(),
                  ": with Access::write_discard, CUDA would not see the texels"});
        }
        buffer.require_object();
    }

    [[nodiscard]] size_t from_texture(GlName name, int level) const {
        const Request texture{Kind::texture_2d, name};
        if (!exists(gl_, texture)) {
            fail(Reason::unknown_name, {"cannot pack ", texture.label(),
                                        ": it does not exist in the current OpenGL context"});
        }
        const TextureLevel whole = locate_level(gl_, texture, level);
        if (detail::texel_count(whole.extent) == 0) return 0;
        if (is_multisample(whole.target)) {
            fail(Reason::multisampled,
                 {"cannot ", action(),
                  ": it is multisampled; pack a glcu::Framebuffer that it is attached to, which "
                  "resolves it"});
        }
        return write(whole);
    }

    /// `attachment` is GL_DEPTH_ATTACHMENT or a GL_COLOR_ATTACHMENTi.
    [[nodiscard]] size_t from_framebuffer(GlName name, gl::Enum attachment) const {
        const ShaderCache& cache = ShaderCache::of(group_);
        const bool depth = attachment == gl::depth_attachment;
        const int colours = name == 0 ? 1 : gl_.integer(gl::max_color_attachments);
        if (!depth && attachment - gl::color_attachment0 >= static_cast<gl::Enum>(colours)) {
            fail(Reason::out_of_range,
                 {"cannot ", action(), ": the last colour attachment is color", colours - 1});
        }
        if (name == 0) {
            const auto scratch = PackScratchCache::of_current_context(group_);
            const GlName copy = WindowReader{cache}.copy(depth, *scratch, source_).texture;
            return write(locate_level(gl_, {Kind::texture_2d, copy}, 0));
        }
        if (cache.functions().IsFramebuffer(name) == 0) {
            fail(Reason::unknown_name,
                 {"cannot ", action(),
                  ": the framebuffer does not exist in the current OpenGL context, and contexts do "
                  "not share framebuffers"});
        }
        const AttachmentPoint point{cache.functions(), name, attachment};
        const auto type = static_cast<gl::Enum>(point.get(gl::attachment_object_type));
        if (type == 0)
            fail(Reason::no_storage, {"cannot ", action(), ": nothing is attached there"});
        const Request object{type == gl::texture ? Kind::texture_2d : Kind::renderbuffer,
                             static_cast<GlName>(point.get(gl::attachment_object_name))};
        if (!exists(gl_, object)) {
            fail(Reason::object_deleted,
                 {"cannot ", action(), ": the attached ", object.noun(), " has been deleted"});
        }
        if (type == gl::texture) {
            TextureLevel level = locate_level(gl_, object, point.get(gl::attachment_texture_level));
            if (detail::texel_count(level.extent) == 0) return 0;
            if (point.hides_layer(gl_, level.target)) {
                fail(Reason::unsupported_target,
                     {"cannot ", action(), ": Mesa does not report which layer of ", object.label(),
                      " is attached; attach all its layers, or a glTextureView of one"});
            }
            const int3 whole = level.extent;
            point.select_layer(level);
            if (level.origin.y >= whole.y || level.origin.z >= whole.z) {
                fail(Reason::out_of_range,
                     {"cannot ", action(), ": ", object.label(), " lacks the attached layer"});
            }
            return write(level);
        }
        const FlatStorage storage = renderbuffer_storage(gl_, object.name);
        if (storage.size.x == 0 || storage.size.y == 0) {
            if (!is_default_format(storage.format)) return 0;
            fail(Reason::no_storage,
                 {"cannot pack ", source_, ": its renderbuffer has no storage"});
        }
        const auto scratch = PackScratchCache::of_current_context(group_);
        const GlName copy =
            copy_renderbuffer(cache, *scratch, object.name, storage, source_).texture;
        return write(locate_level(gl_, {Kind::texture_2d, copy}, 0));
    }

private:
    [[nodiscard]] Text action() const {
        return {"pack ", source_, " into ", buffer_.request().label()};
    }

    void require_faces(const TextureLevel& level) const {
        const TextureParameters cube{gl_, level.target, level.texture};
        Storage faces;
        faces.target = level.target;
        faces.declared_format =
            static_cast<gl::Enum>(cube.of_level(0, gl::texture_internal_format));
        faces.extent = query_extent(cube, level.target, 0);
        faces.levels = level.level + 1;
        require_all_faces(gl_, {Kind::texture_2d, level.texture}, faces);
    }

    /// Returns the number of elements. A pixel transfer does the work if no shader can.
    [[nodiscard]] size_t write(TextureLevel level) const {
        if (level.target == gl::texture_cube_map) require_faces(level);
        const TexelLayout texel = choose_pixels(gl_, source_, element_, level);
        const size_t count = detail::texel_count(level.extent) * texel.bytes() / element_.bytes();
        const size_t capacity = inspect(gl_, buffer_.request()).bytes / element_.bytes();
        if (offset_ > capacity || count > capacity - offset_) {
            fail(Reason::out_of_capacity,
                 {"cannot ", action(), ": its ", count, " elements at offset ", offset_,
                  " do not fit in the buffer's ", capacity});
        }
        const BufferOffset place{buffer_.request().name, offset_ * element_.bytes()};
        ShaderCache& cache = ShaderCache::of(group_);
        const char* missing = cache.features().missing;
        const char* obstacle = missing;
        if (missing == nullptr) {
            const QuietErrors quiet{gl_};
            const auto image = SourceImage::describe(gl_, level.texture, level.target, level.level);
            obstacle = pack_by_shader(cache, image, level, texel, place);
            require_no_gl_error(gl_, "pack into", "buffer", place.buffer);
        }
        if (obstacle == nullptr) return count;
        if (is_multisample(level.target)) {
            if (missing != nullptr) refuse_context(gl_, action(), missing);
            fail(Reason::multisampled, {"cannot resolve the samples of ", source_, ": ", obstacle});
        }
        gl_.memory_barrier(gl::texture_update_barrier_bit | gl::pixel_buffer_barrier_bit);
        PixelTransfer{group_, PixelTransfer::Into::buffer, place.buffer}.transfer(level,
                                                                                  place.offset);
        return count;
    }

    Text source_;
    ResourceState& buffer_;
    TexelLayout element_;
    size_t offset_;
    ShareGroup& group_;
    const Gl& gl_;
};

inline size_t pack_level(GlName name, int level, ResourceState& buffer, TexelLayout element,
                         size_t offset) {
    return Packing{{"texture ", name}, buffer, element, offset}.from_texture(name, level);
}

/// `attachment` is GL_DEPTH_ATTACHMENT or a GL_COLOR_ATTACHMENTi.
inline size_t pack_attachment(GlName framebuffer, gl::Enum attachment, ResourceState& buffer,
                              TexelLayout element, size_t offset) {
    const Text point = attachment == gl::depth_attachment
                           ? Text{"depth"}
                           : Text{"color", attachment - gl::color_attachment0};
    return Packing{
        {"the ", point, " attachment of framebuffer ", framebuffer}, buffer, element, offset}
        .from_framebuffer(framebuffer, attachment);
}

}  // namespace glcu::detail
