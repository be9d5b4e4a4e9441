#pragma once

// Converts between an image and its shareable copy with GL's pixel transfers. Drivers do some of
// those on the CPU, so this is only for when no shader can do the work: see
// ShaderScope::obstacle(), and the formats into which GL cannot draw.

#include <cstring>

#include "glcu/detail/gl/convert/source_image.hpp"
#include "glcu/detail/gl/pixel_transfer.hpp"

namespace glcu::detail {

/// Converts one level, in one direction.
class PixelConversion : NonMovable {
public:
    PixelConversion(ShareGroup& group, const ShaderGl& functions, const SourceImage& image,
                    ImageName copy, const Storage& storage, int level)
        : group_{group},
          functions_{functions},
          image_{image},
          format_{*storage.format},
          copy_{copy.name,
                copy.target,
                level,
                storage.level_extent(level),
                format_.pixel_layout(),
                format_.pixel_type(),
                format_.texel.bytes()},
          bytes_{storage.level_bytes(level)},
          // A texel with a stencil takes two more words. Those pairs fill the second half.
          buffer_bytes_{image.stencil ? 4 * bytes_ : bytes_},
          buffer_{group, buffer_bytes_, gl::map_read_bit | gl::map_write_bit} {}

    void fill_copy() const {
        transfer(Into::buffer, in_image());
        if (holds_integers_as_floats()) {
            edit([](float& value, size_t) {
                value = static_cast<float>(same_bytes<unsigned>(value));
            });
        } else if (is_snorm()) {
            image_.red_bits == 8 ? widen<signed char>() : widen<short>();
        } else if (image_.srgb && image_.compressed) {
            edit([](float& value, size_t index) {
                if (index % 4 != 3) value = srgb_to_linear(value);
            });
        }
        transfer(Into::texture, copy_);
    }

    void write_back() const {
        transfer(Into::buffer, copy_);
        if (image_.stencil) {
            write_depth_beside_stencil();
            return;
        }
        if (holds_integers_as_floats()) {
            edit([](float& value, size_t index) {
                const double kept = clamped(value, 0, index % 4 == 3 ? 3.0F : 1023.0F);
                value = same_bytes<float>(static_cast<unsigned>(2 * kept + 1) / 2);
            });
        } else if (is_snorm()) {
            image_.red_bits == 8 ? narrow<signed char>() : narrow<short>();
        } else if (format_.encoding == Encoding::floating &&
                   (image_.depth || image_.numbers != Numbers::floats)) {
            edit([](float& value, size_t) { value = clamped(value, 0, 1); });
        }
        upload_to_image(in_image(), 0);
    }

private:
    using Into = PixelTransfer::Into;

    /// NaN becomes 0, as in the shaders.
    static float clamped(float value, float lowest, float highest) {
        if (value >= lowest) return value < highest ? value : highest;
        return value < lowest ? lowest : 0;
    }

    /// This avoids std::pow, because <cmath> would add a tenth to the compile time of glcu.hpp.
    static float srgb_to_linear(float encoded) {
        if (encoded <= 0.04045F) return encoded / 12.92F;
        const double base = (encoded + 0.055) / 1.055;
        const double square = base * base;
        double root = 1;  // Newton's method takes it to the fifth root of the square.
        for (int step = 0; step < 10; ++step)
            root = (4 * root + square / (root * root * root * root)) / 5;
        return static_cast<float>(square * root);
    }

    [[nodiscard]] bool holds_integers_as_floats() const {
        return are_integers(image_.numbers) && format_.encoding == Encoding::floating;
    }

    /// NVIDIA's pixel transfers convert SNORM by the rule from before OpenGL 4.2, under which it
    /// has no zero. So those channels travel as they are stored.
    [[nodiscard]] bool is_snorm() const {
        return image_.numbers == Numbers::snorm && !image_.compressed;
    }

    template <class Stored>
    static constexpr float snorm_one = (1 << (8 * sizeof(Stored) - 1)) - 1;

    template <class Stored>
    void widen() const {
        float* values = map();
        for (size_t i = bytes_ / sizeof(float); i-- > 0;) {
            Stored stored = 0;
            std::memcpy(&stored, reinterpret_cast<char*>(values) + i * sizeof(Stored),
                        sizeof(Stored));
            values[i] = clamped(static_cast<float>(stored) / snorm_one<Stored>, -1, 1);
        }
        functions_.UnmapNamedBuffer(buffer_.name());
    }

    template <class Stored>
    void narrow() const {
        float* values = map();
        for (size_t i = 0; i < bytes_ / sizeof(float); ++i) {
            const float scaled = clamped(values[i], -1, 1) * snorm_one<Stored>;
            const auto stored = static_cast<Stored>(scaled + (scaled < 0 ? -0.5F : 0.5F));
            std::memcpy(reinterpret_cast<char*>(values) + i * sizeof(Stored), &stored,
                        sizeof(Stored));
        }
        functions_.UnmapNamedBuffer(buffer_.name());
    }

    /// The image's level, as it is laid out in the buffer.
    [[nodiscard]] TextureLevel in_image() const {
        TextureLevel level = copy_;
        level.texture = image_.texture;
        level.target = image_.target;
        if (image_.depth) level.layout = gl::depth_component;
        if (holds_integers_as_floats()) {
            level.layout = gl::rgba_integer;
            level.type = gl::type_unsigned_int;
        }
        if (is_snorm()) {
            level.type = image_.red_bits == 8 ? gl::type_byte : gl::type_short;
            level.texel_bytes /= image_.red_bits == 8 ? 4 : 2;
        }
        return level;
    }

    /// An upload of depth alone leaves the stencil undefined, so the stencil is uploaded with it.
    void write_depth_beside_stencil() const {
        TextureLevel both = in_image();
        both.layout = gl::depth_stencil;
        both.type = gl::type_float_32_unsigned_int_24_8_rev;
        both.texel_bytes = 2 * sizeof(float);
        transfer(Into::buffer, both, 2 * bytes_);
        const size_t count = bytes_ / sizeof(float);
        float* depths = map();
        for (size_t i = 0; i < count; ++i) depths[2 * (count + i)] = clamped(depths[i], 0, 1);
        functions_.UnmapNamedBuffer(buffer_.name());
        upload_to_image(both, 2 * bytes_);
    }

    void upload_to_image(const TextureLevel& level, size_t offset) const {
        if (!may_be_view(group_.gl(), {level.texture, level.target})) {
            transfer(Into::texture, level, offset);
            return;
        }
        // An upload from host memory goes to the right place.
        PixelTransfer{group_, Into::texture, 0}.transfer(level,
                                                         reinterpret_cast<size_t>(map()) + offset);
        functions_.UnmapNamedBuffer(buffer_.name());
    }

    void transfer(Into into, const TextureLevel& level, size_t offset = 0) const {
        PixelTransfer{group_, into, buffer_.name()}.transfer(level, offset);
    }

    [[nodiscard]] float* map() const {
        void* mapping = group_.gl().MapNamedBufferRange(buffer_.name(), 0,
                                                        static_cast<Gl::Bytes>(buffer_bytes_),
                                                        gl::map_read_bit | gl::map_write_bit);
        if (mapping == nullptr)
            fail(Reason::out_of_memory, {"OpenGL could not map ", buffer_bytes_, " bytes"});
        return static_cast<float*>(mapping);
    }

    /// Calls `change(value, index)` on the host for each channel in the buffer.
    template <class Change>
    void edit(const Change& change) const {
        float* values = map();
        for (size_t i = 0; i < bytes_ / sizeof(float); ++i) change(values[i], i);
        functions_.UnmapNamedBuffer(buffer_.name());
    }

    ShareGroup& group_;
    const ShaderGl& functions_;
    const SourceImage& image_;
    const Format& format_;
    TextureLevel copy_;
    size_t bytes_;
    size_t buffer_bytes_;
    GlBuffer buffer_;
};

}  // namespace glcu::detail
