#pragma once

// Asks GL about an object, and refuses whatever CUDA would reject without saying why, or would
// accept and then corrupt. This runs at every map, so it leaves no GL error and allocates only to
// throw.

#include "glcu/detail/base/in_place.hpp"
#include "glcu/detail/gl/convert/converted_format.hpp"
#include "glcu/detail/gl/refused_formats.hpp"
#include "glcu/detail/gl/stored_format.hpp"
#include "glcu/detail/gl/texture_target.hpp"

namespace glcu::detail {

inline bool exists(const Gl& gl, const Request& request) {
    switch (request.kind) {
        case Kind::buffer: return gl.IsBuffer(request.name) != 0;
        case Kind::renderbuffer: return gl.IsRenderbuffer(request.name) != 0;
        default: return gl.IsTexture(request.name) != 0;
    }
}

[[noreturn]] inline void refuse_multisampled(const Request& request) {
    fail(Reason::multisampled, {request.label(),
                                " is multisampled, which CUDA cannot share; resolve it into a "
                                "single-sample texture with glBlitFramebuffer",
                                or_convert});
}

/// `what` is "multisampled" or "compressed". A conversion of those cannot be undone.
inline void require_read_only(const Request& request, Reason reason, const char* what) {
    if (request.read_only) return;
    fail(reason, {request.label(), " is ", what,
                  ", so glcu can convert it only for reading; give the owner a const type, or an "
                  "untyped owner Access::read_only"});
}

inline void require_resolvable(const Request& request) {
    if (!request.may_convert()) refuse_multisampled(request);
    require_read_only(request, Reason::multisampled, "multisampled");
}

inline void require_target(const Gl& gl, const Request& request, gl::Enum target) {
    const auto belongs_to = [&](Kind kind, const char* name, const char* owner) {
        if (request.kind == kind || request.kind == Kind::any_texture) return;
        fail(Reason::wrong_target,
             {request.label(), " is a ", name, "; register it as glcu::", owner});
    };
    const auto unsupported = [&](const char* name, const char* instead, const char* hint = "") {
        fail(Reason::unsupported_target,
             {request.label(), " is a ", name, ", which CUDA cannot share; ", instead, hint});
    };
    // clang-format off
    switch (target) {
        case gl::texture_2d: belongs_to(Kind::texture_2d, "GL_TEXTURE_2D", "Texture2D"); break;
        case gl::texture_rectangle: belongs_to(Kind::texture_2d, "GL_TEXTURE_RECTANGLE", "Texture2D"); break;
        case gl::texture_3d: belongs_to(Kind::texture_3d, "GL_TEXTURE_3D", "Texture3D"); break;
        case gl::texture_2d_array: belongs_to(Kind::texture_2d_array, "GL_TEXTURE_2D_ARRAY", "Texture2DArray"); break;
        case gl::texture_cube_map: belongs_to(Kind::texture_cube, "GL_TEXTURE_CUBE_MAP", "TextureCube"); break;
        case gl::texture_2d_multisample: require_resolvable(request); belongs_to(Kind::texture_2d, "GL_TEXTURE_2D_MULTISAMPLE", "Texture2D"); break;
        case gl::texture_2d_multisample_array: require_resolvable(request); belongs_to(Kind::texture_2d_array, "GL_TEXTURE_2D_MULTISAMPLE_ARRAY", "Texture2DArray"); break;
        case gl::texture_1d:
            if (!request.may_convert()) unsupported("GL_TEXTURE_1D", "use a GL_TEXTURE_2D of one row", or_convert);
            belongs_to(Kind::texture_2d, "GL_TEXTURE_1D", "Texture2D");
            break;
        case gl::texture_1d_array: unsupported("GL_TEXTURE_1D_ARRAY", "use a GL_TEXTURE_2D"); break;
        case gl::texture_cube_map_array: unsupported("GL_TEXTURE_CUBE_MAP_ARRAY", "use a GL_TEXTURE_2D_ARRAY of six layers a cube"); break;
        default:
            if (target == 0 && gl.features.is_es) unsupported("GL_TEXTURE_EXTERNAL_OES or the like", "draw it into a GL_TEXTURE_2D");
            unsupported("GL_TEXTURE_BUFFER", "register the buffer behind it as glcu::Buffer");
    }
    // clang-format on
}

[[noreturn]] inline void refuse_texel_type(const Request& request, const Storage& storage) {
    const Format& format = *storage.format;
    if (storage.converted) {
        fail(Reason::texel_mismatch,
             {request.label(), " is converted to ", format.name, ", whose texels are ",
              format.texel.name(), ", not ", request.texel.name(), "; use that type"});
    }
    // Some drivers report an unsized format as the sized one that they chose.
    const bool maybe_unsized =
        request.texel.kind == ChannelKind::floating && format.encoding == Encoding::normalised;
    fail(Reason::texel_mismatch,
         {request.label(), " is ", format.name, ", whose texels are ", format.texel.name(),
          ", not ", request.texel.name(), "; use that type, or allocate it as ",
          usual_format(request.texel)->name,
          maybe_unsized ? " (an unsized format such as GL_RGBA is stored in 8 bits, even when it "
                          "is uploaded from floats)"
                        : ""});
}

/// `bits` and `floats` describe the channels that the driver chose. An empty image has none.
inline const Format* require_sized(const Request& request, Storage& storage, gl::Enum base,
                                   int bits, bool floats) {
    if (const Format* format = sized_format(base, bits == 0 ? 8 : bits, floats)) return format;
    const bool convertible = base == gl::rgba;
    if (convertible && request.may_convert()) {
        storage.converted = true;
        return usual_format({4, 32, ChannelKind::floating});
    }
    fail(Reason::unsupported_format,
         {request.label(), " has an unsized format that GL stores in packed channels of ", bits,
          " bits; allocate it with a sized format, such as GL_RGBA8",
          convertible ? or_convert : ""});
}

/// The format of the copy of an image whose own format CUDA cannot share.
inline const Format* require_converted(const Request& request, Storage& storage, int red_bits,
                                       bool compressed) {
    const gl::Enum declared = storage.declared_format;
    const Format* format =
        request.may_convert() ? converted_format(declared, red_bits, compressed) : nullptr;
    if (format == nullptr) refuse_format(request.label(), declared, compressed);
    if (compressed) require_read_only(request, Reason::unsupported_format, "compressed");
    storage.converted = true;
    return format;
}

/// A shader reads luminance, alpha and intensity as colours, and not as the channels that CUDA
/// sees.
inline void require_core_format(const Request& request, const Storage& storage) {
    if (!storage.converted || storage.format->legacy_base == 0) return;
    fail(Reason::unsupported_format, {request.label(), " is ", storage.format->name,
                                      ", which glcu cannot convert; allocate it as ",
                                      usual_format(storage.format->texel)->name});
}

inline const Format* texture_format(const Gl& gl, const Request& request,
                                    const TextureParameters& texture, Storage& storage) {
    const gl::Enum declared = storage.declared_format;
    if (const Format* format = find_format(declared)) return format;
    const gl::Enum base = loose_base_format(declared);
    if (base == 0) {
        return require_converted(request, storage, texture.of_level(0, gl::texture_red_size),
                                 texture.of_level(0, gl::texture_compressed) != 0);
    }
    // OpenGL ES has no queries for luminance, although NVIDIA's driver answers them.
    InPlace<QuietErrors> quiet;
    if (gl.features.is_es && (base == gl::luminance || base == gl::luminance_alpha))
        quiet.emplace(gl);
    const ChannelQuery query = first_channel_query(base);
    int bits = texture.of_level(0, query.size);
    // If the two channels differ in size, alpha has 2 or 4 bits, and require_sized() refuses that.
    if (base == gl::luminance_alpha) bits = texture.of_level(0, gl::texture_alpha_size);
    // Only OpenGL ES gives an unsized format the type of the data that was uploaded.
    const bool floats =
        gl.features.is_es && texture.of_level(0, query.type) == static_cast<int>(gl::type_float);
    return require_sized(request, storage, base, bits, floats);
}

inline const Format* renderbuffer_format(const Request& request,
                                         const RenderbufferParameters& renderbuffer,
                                         Storage& storage) {
    const gl::Enum declared = storage.declared_format;
    if (const Format* format = find_format(declared)) return format;
    const gl::Enum base = loose_base_format(declared);
    if (base == 0)
        return require_converted(request, storage, renderbuffer.get(gl::renderbuffer_red_size),
                                 false);
    const gl::Enum size =
        base == gl::alpha ? gl::renderbuffer_alpha_size : gl::renderbuffer_red_size;
    return require_sized(request, storage, base, renderbuffer.get(size), false);
}

inline int3 query_extent(const TextureParameters& texture, gl::Enum target, int level) {
    int3 extent{texture.of_level(level, gl::texture_width), 0, 1};
    if (extent.x == 0) return {};
    extent.y = texture.of_level(level, gl::texture_height);
    if (target == gl::texture_cube_map) extent.z = cube_faces;
    if (target == gl::texture_3d || target == gl::texture_2d_array ||
        target == gl::texture_2d_multisample_array || target == gl::texture_cube_map_array) {
        extent.z = texture.of_level(level, gl::texture_depth);
    }
    return extent;
}

/// Counts the levels, from 0 on, that have the sizes and the format of a mip chain.
inline int count_levels(const Gl& gl, const TextureParameters& texture, const Storage& storage) {
    if (storage.target == gl::texture_rectangle || storage.samples > 0 || storage.empty()) return 1;
    // Any immutable texture has this. A view's GL_TEXTURE_IMMUTABLE_LEVELS would be its parent's.
    const int fixed = gl.features.has_texture_views ? texture.get(gl::texture_view_num_levels) : 0;
    if (fixed != 0) return fixed;
    for (int levels = 1;; ++levels) {
        const int3 expected = storage.level_extent(levels);
        if (detail::same_extent(expected, storage.level_extent(levels - 1)) ||
            !detail::same_extent(expected, query_extent(texture, storage.target, levels)) ||
            texture.of_level(levels, gl::texture_internal_format) !=
                static_cast<int>(storage.declared_format)) {
            return levels;
        }
    }
}

/// Whether GL may report this internal format for an image that was never given storage.
constexpr bool is_default_format(gl::Enum declared) {
    return declared <= 1 || declared == gl::rgba || declared == gl::rgba4;
}

/// An image with no texels is empty if it was given a size of zero, and an error if it was never
/// given storage. The internal format tells them apart unless it is still one of GL's defaults. In
/// that case an owner that has seen the image before keeps the format that it knew, which this
/// returns.
inline const Format* format_if_empty(const Request& request, Storage& storage,
                                     const Storage& before) {
    if (detail::texel_count(storage.extent) != 0) return nullptr;
    storage.extent = {};
    if (!is_default_format(storage.declared_format)) return nullptr;
    if (before.format != nullptr) return before.format;
    fail(Reason::no_storage, {request.label(), " has no storage; allocate it with ",
                              request.kind == Kind::renderbuffer ? "glRenderbufferStorage"
                                                                 : "glTexStorage or glTexImage",
                              " first"});
}

inline Storage inspect_buffer(const Gl& gl, const Request& request) {
    const BufferParameters buffer{gl, request.name};
    const auto mapping = buffer.get(gl::buffer_access_flags);
    if (mapping != 0 && (mapping & gl::map_persistent_bit) == 0) {
        fail(Reason::mapped_by_gl,
             {request.label(), " is mapped by OpenGL; call glUnmapBuffer first"});
    }
    const std::int64_t flags = buffer.storage_flags();
    return {buffer.size(), (flags & gl::map_persistent_bit) != 0,
            (flags & (gl::dynamic_storage_bit | gl::map_write_bit)) != 0,
            buffer.is_in_host_memory()};
}

inline Storage inspect_renderbuffer(const Gl& gl, const Request& request, const Storage& before) {
    const RenderbufferParameters renderbuffer{gl, request.name};
    Storage storage;
    storage.samples = renderbuffer.get(gl::renderbuffer_samples);
    storage.converted = storage.samples > 0;
    if (storage.converted) require_resolvable(request);
    storage.target = gl::renderbuffer;
    storage.extent = {renderbuffer.get(gl::renderbuffer_width),
                      renderbuffer.get(gl::renderbuffer_height), 1};
    storage.declared_format =
        static_cast<gl::Enum>(renderbuffer.get(gl::renderbuffer_internal_format));
    storage.format = format_if_empty(request, storage, before);
    if (storage.format == nullptr)
        storage.format = renderbuffer_format(request, renderbuffer, storage);
    storage.levels = 1;
    return storage;
}

inline Storage inspect_texture(const Gl& gl, const Request& request, const Storage& before) {
    Storage storage;
    storage.target =
        before.target != 0 ? before.target : target_of(gl, request.name);  // It never changes.
    require_target(gl, request, storage.target);
    const TextureParameters texture{gl, storage.target, request.name};
    if (is_multisample(storage.target)) storage.samples = texture.of_level(0, gl::texture_samples);
    storage.converted = is_multisample(storage.target) || storage.target == gl::texture_1d;
    storage.extent = query_extent(texture, storage.target, 0);
    storage.declared_format =
        static_cast<gl::Enum>(texture.of_level(0, gl::texture_internal_format));
    storage.format = format_if_empty(request, storage, before);
    if (storage.format == nullptr) storage.format = texture_format(gl, request, texture, storage);
    if (!storage.converted && texture.get(gl::texture_base_level) != 0) {
        fail(Reason::base_level, {request.label(),
                                  " has a GL_TEXTURE_BASE_LEVEL above 0, with which CUDA's writes "
                                  "go astray; set it to 0 while CUDA uses the texture"});
    }
    storage.levels = count_levels(gl, texture, storage);
    return storage;
}

/// Returns the storage of an object that exists, and throws unless it suits the request. `before`
/// is what the owner last saw, if anything.
inline Storage inspect(const Gl& gl, const Request& request, const Storage& before = {}) {
    if (request.kind == Kind::buffer) return inspect_buffer(gl, request);
    const Storage storage = request.kind == Kind::renderbuffer
                                ? inspect_renderbuffer(gl, request, before)
                                : inspect_texture(gl, request, before);
    require_core_format(request, storage);
    if (request.texel.channels != 0 && storage.format->texel != request.texel)
        refuse_texel_type(request, storage);
    return storage;
}

/// Queries by name see only the first face of a cube map, so this binds it to check the other five.
/// A map on the direct route skips the check, because NVIDIA's GL lets no registered face change.
inline void require_all_faces(const Gl& gl, const Request& request, const Storage& storage) {
    if (storage.target != gl::texture_cube_map || storage.empty()) return;
    const TextureBinding bound{gl, gl::texture_cube_map, request.name};
    for (int level = 0; level < storage.levels; ++level) {
        for (gl::Enum face = 0; face < 6; ++face) {
            int width = 0;
            int format = 0;
            const gl::Enum target = gl::texture_cube_map_positive_x + face;
            gl.GetTexLevelParameteriv(target, level, gl::texture_width, &width);
            gl.GetTexLevelParameteriv(target, level, gl::texture_internal_format, &format);
            if (width == storage.level_extent(level).x &&
                format == static_cast<int>(storage.declared_format)) {
                continue;
            }
            fail(Reason::no_storage,
                 {request.label(), " has no storage for face ", face, " of level ", level,
                  " that matches face 0; give all six faces one size and format"});
        }
    }
}

}  // namespace glcu::detail
