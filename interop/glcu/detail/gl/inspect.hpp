#pragma once

// Asks GL about an object and refuses what CUDA would reject without a cause, or accept and
// corrupt. This runs at every map: it raises no GL error for a supported object and allocates only
// to throw.

#include "glcu/detail/gl/object.hpp"
#include "glcu/detail/gl/refused_formats.hpp"
#include "glcu/detail/gl/state_guards.hpp"
#include "glcu/detail/gl/texture_target.hpp"

namespace glcu::detail {

inline bool exists(const Gl& gl, const Request& request) {
    switch (request.kind) {
        case Kind::buffer: return gl.is_buffer(request.name) != 0;
        case Kind::renderbuffer: return gl.is_renderbuffer(request.name) != 0;
        default: return gl.is_texture(request.name) != 0;
    }
}

[[noreturn]] inline void refuse_multisampled(const Request& request) {
    fail(Reason::multisampled, {request.label(),
                                " is multisampled, which CUDA cannot share; resolve it into a "
                                "single-sample texture with glBlitFramebuffer"});
}

inline void require_target(const Request& request, gl::Enum target) {
    const auto belongs_to = [&](Kind kind, const char* name, const char* owner) {
        if (request.kind == kind) return;
        fail(Reason::wrong_target,
             {request.label(), " is a ", name, "; register it as glcu::", owner});
    };
    const auto unsupported = [&](const char* name, const char* instead) {
        fail(Reason::unsupported_target,
             {request.label(), " is a ", name, ", which CUDA cannot share; ", instead});
    };
    // clang-format off
    switch (target) {
        case gl::texture_2d: belongs_to(Kind::texture_2d, "GL_TEXTURE_2D", "Texture2D"); break;
        case gl::texture_rectangle: belongs_to(Kind::texture_2d, "GL_TEXTURE_RECTANGLE", "Texture2D"); break;
        case gl::texture_3d: belongs_to(Kind::texture_3d, "GL_TEXTURE_3D", "Texture3D"); break;
        case gl::texture_2d_array: belongs_to(Kind::texture_2d_array, "GL_TEXTURE_2D_ARRAY", "Texture2DArray"); break;
        case gl::texture_cube_map: belongs_to(Kind::texture_cube, "GL_TEXTURE_CUBE_MAP", "TextureCube"); break;
        case gl::texture_2d_multisample:
        case gl::texture_2d_multisample_array: refuse_multisampled(request);
        case gl::texture_1d: unsupported("GL_TEXTURE_1D", "use a GL_TEXTURE_2D of one row"); break;
        case gl::texture_1d_array: unsupported("GL_TEXTURE_1D_ARRAY", "use a GL_TEXTURE_2D"); break;
        case gl::texture_cube_map_array: unsupported("GL_TEXTURE_CUBE_MAP_ARRAY", "use a GL_TEXTURE_2D_ARRAY of six layers a cube"); break;
        default: unsupported("GL_TEXTURE_BUFFER", "register the buffer behind it as glcu::Buffer");
    }
    // clang-format on
}

/// The format in which GL stores an unsized one, given the bits that it chose for a channel.
inline const Format* sized_format(gl::Enum unsized, int bits) {
    constexpr gl::Enum srgb8_alpha8 = 0x8C43;
    if (unsized == gl::srgb_alpha) return find_format(srgb8_alpha8);
    if (bits != 8 && bits != 16) return nullptr;
    const int channels = unsized == gl::rg ? 2 : 4;
    return usual_format({unsized == gl::red ? 1 : channels, bits, ChannelKind::unsigned_integer});
}

[[noreturn]] inline void refuse_texel_type(const Request& request, const Storage& storage) {
    const Format& format = *storage.format;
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

inline const Format* stored_format(const Gl& gl, const Request& request, gl::Enum declared) {
    if (const Format* format = find_format(declared)) return format;
    const bool texture = request.kind != Kind::renderbuffer;
    if (declared == gl::red || declared == gl::rg || declared == gl::rgba ||
        declared == gl::srgb_alpha) {
        const int bits = texture ? gl.of_level(request.name, 0, gl::texture_red_size)
                                 : gl.of_renderbuffer(request.name, gl::renderbuffer_red_size);
        if (const Format* format = sized_format(declared, bits)) return format;
        fail(Reason::unsupported_format,
             {request.label(), " has an unsized format that GL stores in packed channels of ", bits,
              " bits; allocate it with a sized format, such as GL_RGBA8"});
    }
    refuse_format(request.label(), declared,
                  texture && gl.of_level(request.name, 0, gl::texture_compressed) != 0);
}

inline int3 query_extent(const Gl& gl, GlName texture, gl::Enum target, int level) {
    int3 extent{gl.of_level(texture, level, gl::texture_width), 0, 1};
    if (extent.x == 0) return {};
    extent.y = gl.of_level(texture, level, gl::texture_height);
    if (target == gl::texture_cube_map) extent.z = 6;
    if (target == gl::texture_3d || target == gl::texture_2d_array) {
        extent.z = gl.of_level(texture, level, gl::texture_depth);
    }
    return extent;
}

/// The levels from 0 on that have the size and format of a mip chain.
inline int count_levels(const Gl& gl, GlName texture, const Storage& storage) {
    if (storage.target == gl::texture_rectangle) return 1;
    // Immutable storage has this too. A view's GL_TEXTURE_IMMUTABLE_LEVELS would be its parent's.
    if (const int fixed = gl.of_texture(texture, gl::texture_view_num_levels)) return fixed;
    int levels = 1;
    for (;; ++levels) {
        const int3 expected = storage.level_extent(levels);
        if (detail::same_extent(expected, storage.level_extent(levels - 1)) ||
            !detail::same_extent(expected, query_extent(gl, texture, storage.target, levels)) ||
            gl.of_level(texture, levels, gl::texture_internal_format) !=
                static_cast<int>(storage.declared_format)) {
            return levels;
        }
    }
}

inline Storage inspect_buffer(const Gl& gl, const Request& request) {
    const auto mapping = gl.of_buffer(request.name, gl::buffer_access_flags);
    if (mapping != 0 && (mapping & gl::map_persistent_bit) == 0) {
        fail(Reason::mapped_by_gl,
             {request.label(), " is mapped by OpenGL; call glUnmapBuffer first"});
    }
    return {.bytes = static_cast<size_t>(gl.of_buffer(request.name, gl::buffer_size))};
}

inline Storage inspect_image(const Gl& gl, const Request& request) {
    const GlName name = request.name;
    const bool texture = request.kind != Kind::renderbuffer;
    Storage storage{.target = gl::renderbuffer};
    if (texture) {
        storage.target = target_of(gl, name);
        require_target(request, storage.target);
        storage.extent = query_extent(gl, name, storage.target, 0);
    } else {
        if (gl.of_renderbuffer(name, gl::renderbuffer_samples) > 0) refuse_multisampled(request);
        storage.extent = {gl.of_renderbuffer(name, gl::renderbuffer_width),
                          gl.of_renderbuffer(name, gl::renderbuffer_height), 1};
    }
    if (detail::texel_count(storage.extent) == 0) {
        fail(Reason::no_storage,
             {request.label(), " has no storage; allocate it with ",
              texture ? "glTexStorage or glTexImage" : "glRenderbufferStorage", " first"});
    }
    storage.declared_format =
        static_cast<gl::Enum>(texture ? gl.of_level(name, 0, gl::texture_internal_format)
                                      : gl.of_renderbuffer(name, gl::renderbuffer_internal_format));
    storage.format = stored_format(gl, request, storage.declared_format);
    if (storage.format->texel != request.texel) refuse_texel_type(request, storage);
    if (texture && gl.of_texture(name, gl::texture_base_level) != 0) {
        fail(Reason::base_level, {request.label(),
                                  " has a GL_TEXTURE_BASE_LEVEL above 0, with which CUDA's writes "
                                  "go astray; set it to 0 while CUDA uses the texture"});
    }
    storage.levels = texture ? count_levels(gl, name, storage) : 1;
    return storage;
}

/// The storage of an object that exists. Throws unless it suits the request.
inline Storage inspect(const Gl& gl, const Request& request) {
    return request.kind == Kind::buffer ? inspect_buffer(gl, request) : inspect_image(gl, request);
}

/// Queries by name see only a cube map's first face. The others take a binding, which a map on the
/// direct route does without: NVIDIA's GL lets no face change while it is registered.
inline void require_all_faces(const Gl& gl, const Request& request, const Storage& storage) {
    const TextureBinding bound{gl, gl::texture_cube_map, gl::texture_binding_cube_map,
                               request.name};
    for (int level = 0; level < storage.levels; ++level) {
        for (gl::Enum face = 0; face < 6; ++face) {
            int width = 0;
            int format = 0;
            const gl::Enum target = gl::texture_cube_map_positive_x + face;
            gl.get_bound_level(target, level, gl::texture_width, &width);
            gl.get_bound_level(target, level, gl::texture_internal_format, &format);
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
