#include "contract/convert/fixtures.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace glcu::test {
namespace {

/// Calls `work` with a value of the channel's C++ type, and the number that stands for 1.
template <class Work>
void with_channel(ChannelType type, const Work& work) {
    switch (type) {
        case ChannelType::unorm8: return work(std::uint8_t{}, 255.0);
        case ChannelType::unorm16: return work(std::uint16_t{}, 65535.0);
        case ChannelType::uint8: return work(std::uint8_t{}, 1.0);
        case ChannelType::uint16: return work(std::uint16_t{}, 1.0);
        case ChannelType::uint32: return work(std::uint32_t{}, 1.0);
        case ChannelType::int8: return work(std::int8_t{}, 1.0);
        case ChannelType::int16: return work(std::int16_t{}, 1.0);
        case ChannelType::int32: return work(std::int32_t{}, 1.0);
        case ChannelType::float16: return work(__half{}, 1.0);
        case ChannelType::float32: return work(float{}, 1.0);
    }
}

Bytes encoded(const Values& values, TexelFormat format) {
    Bytes bytes;
    with_channel(format.type, [&]<class T>(T, double one) {
        std::vector<T> channels;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (static_cast<int>(i % 4) >= format.channels) continue;
            if constexpr (std::is_integral_v<T>) {
                channels.push_back(static_cast<T>(std::llround(values[i] * one)));
            } else {
                channels.push_back(static_cast<T>(static_cast<float>(values[i])));
            }
        }
        bytes = to_bytes(channels);
    });
    return bytes;
}

/// The texels in which the tests exchange a format's values with GL.
/// SNORM goes as it is stored, because NVIDIA's pixel transfers convert it by an obsolete rule.
TexelFormat client_format(const OddFormat& format) {
    if (format.is_snorm()) return {4, format.step > 1e-3 ? ChannelType::int8 : ChannelType::int16};
    if (format.layout != GL_RGBA_INTEGER) return {format.is_depth() ? 1 : 4, ChannelType::float32};
    return {4, format.lowest < 0 ? ChannelType::int32 : ChannelType::uint32};
}

GLenum client_type(const OddFormat& format) {
    if (format.is_snorm()) return format.step > 1e-3 ? GL_BYTE : GL_SHORT;
    if (format.layout != GL_RGBA_INTEGER) return GL_FLOAT;
    return format.lowest < 0 ? GL_INT : GL_UNSIGNED_INT;
}

GlTexture texture_like(const GlTexture& renderbuffer) {
    return GlTexture{{.format = renderbuffer.spec().format, .extent = renderbuffer.spec().extent}};
}

void copy_whole(const GlTexture& from, const GlTexture& to) {
    for (const GlTexture* side : {&from, &to}) {
        if (side->spec().target == GL_RENDERBUFFER) continue;
        glTextureParameteri(side->name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(side->name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glCopyImageSubData(from.name(), from.spec().target, 0, 0, 0, 0, to.name(), to.spec().target, 0,
                       0, 0, 0, from.spec().extent.x, from.spec().extent.y, 1);
}

int3 extent_at(int3 extent, GLenum target, int level) {
    const auto halve = [level](int size) { return std::max(size >> level, 1); };
    if (target == GL_TEXTURE_CUBE_MAP) extent.z = 6;
    return {halve(extent.x), halve(extent.y), target == GL_TEXTURE_3D ? halve(extent.z) : extent.z};
}

/// Calls `work(target, texels)` for each face of a cube map, which is bound meanwhile. NVIDIA's GL
/// gets the faces of a mutable one wrong when they are addressed by z.
template <class Work>
void for_each_cube_face(const GlTexture& cube, Bytes& texels, const Work& work) {
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube.name());
    for (GLenum face = 0; face < 6; ++face)
        work(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, &texels[texels.size() / 6 * face]);
    glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
}

void copy_arrays(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                 int level, Bytes& texels, detail::Into into) {
    const bool cube = owner.gl_target() == GL_TEXTURE_CUBE_MAP;
    int3 extent = extent_at(owner.extent(), owner.gl_target(), level);
    if (cube) extent.z = 1;
    const DeviceBytes device{stream, texels};
    const std::size_t face_bytes = texel_count(extent) * owner.format().bytes();
    for (int face = 0; face < (cube ? 6 : 1); ++face) {
        cudaArray_t array =
            cube ? mapped.array(owner, face, {level}) : mapped.array(owner, LevelOptions{level});
        std::byte* start =
            device.span<std::byte>().data() + static_cast<std::size_t>(face) * face_bytes;
        detail::copy_box(stream, into, array, {}, extent,
                         detail::tight_rows(start, extent, owner.format().bytes()));
    }
    texels = device.read();
}

}  // namespace

std::span<const OddFormat> odd_formats() {
    using enum ChannelType;
    constexpr GLenum integers = GL_RGBA_INTEGER;
    constexpr GLenum depth = GL_DEPTH_COMPONENT;
    // clang-format off
    static constexpr auto table = std::to_array<OddFormat>({
        {GL_RGB8, "RGB8", {4, unorm8}, 3, 0, 1, 1 / 255.0},
        {GL_SRGB8, "SRGB8", {4, unorm8, true}, 3, 0, 1, 1 / 255.0},
        {GL_RGB16, "RGB16", {4, unorm16}, 3, 0, 1, 1 / 65535.0},
        {GL_RGB16F, "RGB16F", {4, float16}, 3, -4, 4, 1 / 512.0},
        {GL_RGB32F, "RGB32F", {4, float32}, 3, -4, 4, 1e-6},
        {GL_RGB8UI, "RGB8UI", {4, uint8}, 3, 0, 255, 0, integers},
        {GL_RGB16UI, "RGB16UI", {4, uint16}, 3, 0, 65535, 0, integers},
        {GL_RGB32UI, "RGB32UI", {4, uint32}, 3, 0, 4294967295.0, 0, integers},
        {GL_RGB8I, "RGB8I", {4, int8}, 3, -128, 127, 0, integers},
        {GL_RGB16I, "RGB16I", {4, int16}, 3, -32768, 32767, 0, integers},
        {GL_RGB32I, "RGB32I", {4, int32}, 3, -2147483648.0, 2147483647, 0, integers},
        {GL_DEPTH_COMPONENT16, "DEPTH16", {1, float32}, 1, 0, 1, 1 / 65535.0, depth},
        {GL_DEPTH_COMPONENT24, "DEPTH24", {1, float32}, 1, 0, 1, 2e-7, depth},
        {GL_DEPTH_COMPONENT32, "DEPTH32", {1, float32}, 1, 0, 1, 2e-7, depth},
        {GL_DEPTH_COMPONENT32F, "DEPTH32F", {1, float32}, 1, 0, 1, 1e-7, depth},
        {GL_DEPTH24_STENCIL8, "DEPTH24_STENCIL8", {1, float32}, 1, 0, 1, 2e-7, depth},
        {GL_DEPTH32F_STENCIL8, "DEPTH32F_STENCIL8", {1, float32}, 1, 0, 1, 1e-7, depth},
        {GL_RGB10_A2, "RGB10_A2", {4, float32}, 4, 0, 1, 1 / 1023.0},
        {GL_RGB10_A2UI, "RGB10_A2UI", {4, float32}, 4, 0, 1023, 0, integers},
        {GL_R11F_G11F_B10F, "R11F_G11F_B10F", {4, float32}, 3, 0, 2, 1 / 32.0},
        {GL_RGB9_E5, "RGB9_E5", {4, float32}, 3, 0, 2, 1 / 128.0},
        {GL_RGB565, "RGB565", {4, float32}, 3, 0, 1, 1 / 31.0},
        {GL_RGB5_A1, "RGB5_A1", {4, float32}, 4, 0, 1, 1 / 31.0},
        {GL_RGBA4, "RGBA4", {4, float32}, 4, 0, 1, 1 / 15.0},
        {GL_R3_G3_B2, "R3_G3_B2", {4, float32}, 3, 0, 1, 1 / 3.0},
        {GL_RGB10, "RGB10", {4, float32}, 3, 0, 1, 1 / 255.0},
        {GL_R8_SNORM, "R8_SNORM", {1, float32}, 1, -1, 1, 1 / 127.0},
        {GL_RG8_SNORM, "RG8_SNORM", {2, float32}, 2, -1, 1, 1 / 127.0},
        {GL_RGB8_SNORM, "RGB8_SNORM", {4, float32}, 3, -1, 1, 1 / 127.0},
        {GL_RGBA8_SNORM, "RGBA8_SNORM", {4, float32}, 4, -1, 1, 1 / 127.0},
        {GL_R16_SNORM, "R16_SNORM", {1, float32}, 1, -1, 1, 1 / 32767.0},
        {GL_RG16_SNORM, "RG16_SNORM", {2, float32}, 2, -1, 1, 1 / 32767.0},
        {GL_RGB16_SNORM, "RGB16_SNORM", {4, float32}, 3, -1, 1, 1 / 32767.0},
        {GL_RGBA16_SNORM, "RGBA16_SNORM", {4, float32}, 4, -1, 1, 1 / 32767.0}});
    // clang-format on
    return table;
}

const OddFormat& odd_format(GLenum internal) {
    for (const OddFormat& format : odd_formats()) {
        if (format.internal == internal) return format;
    }
    throw std::invalid_argument{"the format is not one of odd_formats()"};
}

Values varied_values(const OddFormat& format, std::size_t texels, unsigned seed) {
    Values values(4 * texels);
    std::uint32_t state = seed * 0x9E3779B9U;
    for (std::size_t i = 0; i < values.size(); ++i) {
        state = (state * 1664525U) + 1013904223U;
        const int channel = static_cast<int>(i % 4);
        double share = (state >> 8U) / 16777215.0;
        if (i < 8) share = i < 4 ? 0 : 1;
        values[i] = format.lowest + (share * (format.highest - format.lowest));
        if (format.layout == GL_RGBA_INTEGER) values[i] = std::round(values[i]);
        // Some formats keep only one or two bits of alpha.
        if (channel == 3 && format.lowest == 0) values[i] = std::round(share);
        if (channel >= format.channels) values[i] = channel == 3 ? 1 : 0;
    }
    return values;
}

Values decoded(std::span<const std::byte> texels, TexelFormat format) {
    Values values;
    with_channel(format.type, [&]<class T>(T, double one) {
        for (int channel = 0; const T value : from_bytes<T>(texels)) {
            if constexpr (std::is_integral_v<T>) {
                values.push_back(static_cast<double>(value) / one);
            } else {
                values.push_back(static_cast<float>(value));
            }
            if (++channel % format.channels != 0) continue;
            while (values.size() % 4 != 0) values.push_back(values.size() % 4 == 3 ? 1 : 0);
        }
    });
    return values;
}

void upload_values(const GlTexture& object, const OddFormat& format, const Values& values,
                   int level) {
    const GLenum target = object.spec().target;
    if (target == GL_RENDERBUFFER) {
        const GlTexture texture = texture_like(object);
        upload_values(texture, format, values);
        copy_whole(texture, object);
        return;
    }
    Values stored = values;
    if (format.is_snorm()) {
        for (double& value : stored) value /= format.step;
    }
    Bytes texels = encoded(stored, client_format(format));
    const int3 size = extent_at(object.spec().extent, target, level);
    const GLenum type = client_type(format);
    if (target == GL_TEXTURE_CUBE_MAP) {
        for_each_cube_face(object, texels, [&](GLenum face, const void* start) {
            glTexSubImage2D(face, level, 0, 0, size.x, size.y, format.layout, type, start);
        });
    } else if (target == GL_TEXTURE_1D) {
        glTextureSubImage1D(object.name(), level, 0, size.x, format.layout, type, texels.data());
    } else if (target == GL_TEXTURE_2D || target == GL_TEXTURE_RECTANGLE) {
        glTextureSubImage2D(object.name(), level, 0, 0, size.x, size.y, format.layout, type,
                            texels.data());
    } else {
        glTextureSubImage3D(object.name(), level, 0, 0, 0, size.x, size.y, size.z, format.layout,
                            type, texels.data());
    }
}

Values gl_values(const GlTexture& object, const OddFormat& format, int level) {
    const GLenum target = object.spec().target;
    if (target == GL_RENDERBUFFER) {
        const GlTexture texture = texture_like(object);
        copy_whole(object, texture);
        return gl_values(texture, format);
    }
    const TexelFormat client = client_format(format);
    Bytes texels(texel_count(extent_at(object.spec().extent, target, level)) * client.bytes());
    if (target == GL_TEXTURE_CUBE_MAP) {
        for_each_cube_face(object, texels, [&](GLenum face, void* start) {
            glGetTexImage(face, level, format.layout, client_type(format), start);
        });
    } else {
        glGetTextureImage(object.name(), level, format.layout, client_type(format),
                          static_cast<GLsizei>(texels.size()), texels.data());
    }
    Values values = decoded(texels, client);
    if (format.is_snorm()) {
        for (double& value : values) value = std::max(value / std::round(1 / format.step), -1.0);
    }
    return values;
}

Values cuda_values(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                   int level) {
    Bytes texels(texel_count(extent_at(owner.extent(), owner.gl_target(), level)) *
                 owner.format().bytes());
    copy_arrays(stream, mapped, owner, level, texels, detail::Into::memory);
    return decoded(texels, owner.format());
}

void set_cuda_values(cudaStream_t stream, const ScopedMap& mapped, const ImageResource& owner,
                     const Values& values, int level) {
    Bytes texels = encoded(values, owner.format());
    copy_arrays(stream, mapped, owner, level, texels, detail::Into::array);
}

testing::AssertionResult all_near(const Values& actual, const Values& expected, double tolerance) {
    if (actual.size() != expected.size() || actual.empty())
        return testing::AssertionFailure() << actual.size() << " values, not " << expected.size();
    for (std::size_t i = 0; i < actual.size(); ++i) {
        if (actual[i] == expected[i] || std::abs(actual[i] - expected[i]) <= tolerance ||
            (std::isnan(actual[i]) && std::isnan(expected[i]))) {
            continue;
        }
        return testing::AssertionFailure() << "channel " << i % 4 << " of texel " << i / 4 << " is "
                                           << actual[i] << ", not " << expected[i];
    }
    return testing::AssertionSuccess();
}

std::unique_ptr<ImageResource> ConversionTest::own(const GlTexture& object, Access access) {
    if (object.spec().target == GL_RENDERBUFFER)
        return std::make_unique<AnyRenderbuffer>(object.name(), converting(access));
    return std::make_unique<AnyTexture>(object.name(), converting(access));
}

void ConversionTest::expect_both_directions(const GlTexture& object, const OddFormat& format) {
    const ImageSpec& spec = object.spec();
    SCOPED_TRACE(testing::Message{} << format.name << ", target " << spec.target);
    const auto values = [&](int level, int seed) {
        return varied_values(format, texel_count(extent_at(spec.extent, spec.target, level)),
                             static_cast<unsigned>(seed + level));
    };
    std::vector<Values> stored;
    for (int level = 0; level < spec.levels; ++level) {
        upload_values(object, format, values(level, 1), level);
        stored.push_back(gl_values(object, format, level));
    }
    const auto owner = own(object);
    EXPECT_EQ(owner->route(), GetParam());
    EXPECT_EQ(owner->format(), format.seen);
    EXPECT_EQ(owner->gl_target(), spec.target);
    ASSERT_EQ(owner->levels(), spec.levels);
    ScopedMap mapped{stream(), *owner};
    for (int level = 0; const Values& expected : stored) {
        // Drivers widen a channel of a few bits differently for shaders and for read-backs.
        EXPECT_TRUE(all_near(cuda_values(stream(), mapped, *owner, level), expected,
                             std::max(format.step / 8, 2e-7)));
        set_cuda_values(stream(), mapped, *owner, values(level, 100), level);
        ++level;
    }
    mapped.unmap();
    for (int level = 0; level < spec.levels; ++level)
        EXPECT_TRUE(all_near(gl_values(object, format, level), values(level, 100), format.step));
}

}  // namespace glcu::test
