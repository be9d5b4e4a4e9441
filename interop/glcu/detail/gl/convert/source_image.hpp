#pragma once

// What the conversions need to know about a texture, and the scratch texture that stands in for a
// renderbuffer, which neither shaders nor pixel transfers can read.

#include "glcu/detail/gl/convert/shader_functions.hpp"
#include "glcu/detail/gl/owned.hpp"
#include "glcu/detail/gl/pixel_state.hpp"

namespace glcu::detail {

/// The values that a format's channels hold.
enum class Numbers { unorm, snorm, floats, signed_integers, unsigned_integers };

constexpr bool are_integers(Numbers numbers) { return numbers >= Numbers::signed_integers; }

constexpr bool is_srgb(gl::Enum format) {
    // The six uncompressed formats, then the generic, S3TC, BPTC, ETC2 and ASTC ones.
    return format == 0x8FBD || format == 0x8FBE || (format >= 0x8C40 && format <= 0x8C4F) ||
           format == 0x8E8D || format == 0x9275 || format == 0x9277 || format == 0x9279 ||
           (format >= 0x93D0 && format <= 0x93DD);
}

struct SourceImage {
    GlName texture = 0;
    gl::Enum target = 0;
    Numbers numbers = Numbers::unorm;
    int samples = 0;
    bool depth = false;
    bool stencil = false;
    bool srgb = false;
    bool compressed = false;
    int red_bits = 0;

    /// Asks GL about a level that has storage.
    static SourceImage describe(const Gl& gl, GlName texture, gl::Enum target, int level) {
        const TextureParameters parameters{gl, target, texture};
        const auto property = [&](gl::Enum name) {
            return static_cast<gl::Enum>(parameters.of_level(level, name));
        };
        SourceImage image{texture, target};
        if (is_multisample(target)) image.samples = parameters.of_level(0, gl::texture_samples);
        image.depth = property(gl::texture_depth_size) != 0;
        image.stencil = image.depth && property(gl::texture_stencil_size) != 0;
        image.srgb = is_srgb(property(gl::texture_internal_format));
        image.compressed = property(gl::texture_compressed) != 0;
        image.red_bits = parameters.of_level(level, gl::texture_red_size);
        switch (property(image.depth ? gl::texture_depth_type : gl::texture_red_type)) {
            case gl::signed_normalized: image.numbers = Numbers::snorm; break;
            case gl::type_float: image.numbers = Numbers::floats; break;
            case gl::type_int: image.numbers = Numbers::signed_integers; break;
            case gl::type_unsigned_int: image.numbers = Numbers::unsigned_integers; break;
            default: break;
        }
        return image;
    }
};

/// The storage of a renderbuffer, or of one of the window's buffers.
struct FlatStorage {
    gl::Enum format = 0;
    int2 size{};
    int samples = 0;

    bool operator==(const FlatStorage& other) const {
        return format == other.format && size.x == other.size.x && size.y == other.size.y &&
               samples == other.samples;
    }
};

/// A 2D texture that gets the declared format, sized or not, because glCopyImageSubData wants the
/// same on both sides.
class ScratchTexture : NonMovable {
public:
    ScratchTexture(ShareGroup& group, const ShaderGl& shader_gl, const FlatStorage& storage)
        : gl_{group.gl()}, storage_{storage}, texture_{group} {
        const gl::Enum target = storage.samples > 0 ? gl::texture_2d_multisample : gl::texture_2d;
        const TextureBinding bound{gl_, target, texture_.name()};
        const auto [width, height] = storage.size;
        if (storage.samples > 0) {
            shader_gl.TexImage2DMultisample(target, storage.samples, storage.format, width, height,
                                            1);
        } else {
            const TightPixels no_buffer{gl_, pixel_unpack, 0};
            const gl::Enum layout = layout_for(storage.format);
            gl_.TexImage2D(
                target, 0, static_cast<int>(storage.format), width, height, 0, layout,
                layout == gl::depth_stencil ? gl::type_unsigned_int_24_8 : gl::type_unsigned_byte,
                nullptr);
            gl_.TexParameteri(target, gl::texture_min_filter, gl::nearest);
            gl_.TexParameteri(target, gl::texture_mag_filter, gl::nearest);
        }
        if (TextureParameters{gl_, target, texture_.name()}.of_level(0, gl::texture_width) !=
            width) {
            fail(Reason::out_of_memory, {"OpenGL could not allocate a scratch texture of ",
                                         int3{width, height, 1}, " texels"});
        }
        image_ = SourceImage::describe(gl_, texture_.name(), target, 0);
    }

    [[nodiscard]] const FlatStorage& storage() const { return storage_; }
    [[nodiscard]] const SourceImage& image() const { return image_; }

    void copy_from(GlName renderbuffer) const {
        copy({renderbuffer, gl::renderbuffer}, {image_.texture, image_.target});
    }
    void copy_to(GlName renderbuffer) const {
        copy({image_.texture, image_.target}, {renderbuffer, gl::renderbuffer});
    }

private:
    /// glTexImage2D wants a layout that suits the format, even when it is given no pixels.
    static gl::Enum layout_for(gl::Enum format) {
        if (format == gl::depth_stencil || format == gl::depth24_stencil8 || format == 0x8CAD)
            return gl::depth_stencil;
        if (format == gl::depth_component || format == gl::depth_component32f ||
            (format >= gl::depth_component16 && format <= 0x81A7)) {
            return gl::depth_component;
        }
        // The integer formats of one or two channels, the others, and GL_RGB10_A2UI.
        const bool integers = (format >= 0x8231 && format <= 0x823C) ||
                              (format >= 0x8D70 && format <= 0x8D93) || format == 0x906F;
        return integers ? gl::rgba_integer : gl::rgba;
    }

    void copy(ImageName from, ImageName to) const {
        constexpr size_t most_sample_bytes = 16;
        const size_t samples = storage_.samples > 0 ? static_cast<size_t>(storage_.samples) : 1;
        detail::for_each_slab({storage_.size.x, storage_.size.y, 1}, most_sample_bytes * samples,
                              [&](int3 at, int3 size) {
                                  gl_.CopyImageSubData(from.name, from.target, 0, 0, at.y, 0,
                                                       to.name, to.target, 0, 0, at.y, 0, size.x,
                                                       size.y, 1);
                              });
    }

    const Gl& gl_;
    FlatStorage storage_;
    GlTexture texture_;
    SourceImage image_;
};

}  // namespace glcu::detail
