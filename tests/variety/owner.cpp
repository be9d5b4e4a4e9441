#include "variety/owner.hpp"

#include <glcu/shared_buffer.hpp>

namespace glcu::test::variety {
namespace {

// There are 240 types of image owner, so these templates hold as little code as they can.

template <class Typed>
Resource* make_typed(unsigned name_or_size, Options options) {
    return new Typed{name_or_size, options};
}

template <class Typed>
Owner::Shape buffer_shape(const Resource& owner) {
    return {{static_cast<int>(static_cast<const Typed&>(owner).size()), 1, 1}};
}

template <class Typed>
const void* buffer_memory(const ScopedMap& mapped, const Resource& owner, int /*level*/,
                          int /*face*/) {
    return mapped.span(static_cast<const Typed&>(owner)).data();
}

template <class Typed>
Owner::Shape image_shape(const Resource& owner) {
    const auto& image = static_cast<const Typed&>(owner);
    return {image.extent(), image.levels()};
}

template <class Typed>
const void* level_array(const ScopedMap& mapped, const Resource& owner, int level, int /*face*/) {
    return mapped.array(static_cast<const Typed&>(owner), {.level = level});
}

template <class Typed>
const void* face_array(const ScopedMap& mapped, const Resource& owner, int level, int face) {
    return mapped.array(static_cast<const Typed&>(owner), face, {.level = level});
}

template <class Typed>
constexpr Owner::Type buffer_type{make_typed<Typed>, buffer_shape<Typed>, buffer_memory<Typed>};
template <class Typed>
constexpr Owner::Type image_type{make_typed<Typed>, image_shape<Typed>, level_array<Typed>};
template <class Typed>
constexpr Owner::Type cube_type{make_typed<Typed>, image_shape<Typed>, face_array<Typed>};

template <class T>
const Owner::Type& type_for_target(GLenum target) {
    switch (target) {
        case GL_TEXTURE_3D: return image_type<Texture3D<T>>;
        case GL_TEXTURE_2D_ARRAY: return image_type<Texture2DArray<T>>;
        case GL_TEXTURE_CUBE_MAP: return cube_type<TextureCube<T>>;
        case GL_RENDERBUFFER: return image_type<Renderbuffer<T>>;
        default: return image_type<Texture2D<T>>;
    }
}

template <class One, class Two, class Four>
const Owner::Type& type_for_channels(GLenum target, int channels, bool read_only) {
    if (channels == 1)
        return (read_only ? type_for_target<const One> : type_for_target<One>)(target);
    if (channels == 2)
        return (read_only ? type_for_target<const Two> : type_for_target<Two>)(target);
    return (read_only ? type_for_target<const Four> : type_for_target<Four>)(target);
}

auto* types_for(GLenum channel_type) {
    switch (channel_type) {
        case GL_UNSIGNED_BYTE: return type_for_channels<uchar1, uchar2, uchar4>;
        case GL_BYTE: return type_for_channels<char1, char2, char4>;
        case GL_UNSIGNED_SHORT: return type_for_channels<ushort1, ushort2, ushort4>;
        case GL_SHORT: return type_for_channels<short1, short2, short4>;
        case GL_UNSIGNED_INT: return type_for_channels<uint1, uint2, uint4>;
        case GL_INT: return type_for_channels<int1, int2, int4>;
        case GL_HALF_FLOAT: return type_for_channels<__half, __half2, Half4>;
        default: return type_for_channels<float1, float2, float4>;
    }
}

std::size_t as_size(int value) { return static_cast<std::size_t>(value); }

cudaError_t copy_array(cudaStream_t stream, cudaMemcpyKind kind, cudaArray_t array, const Box& box,
                       cudaPitchedPtr host) {
    const cudaPos at{as_size(box.offset.x), as_size(box.offset.y), as_size(box.offset.z)};
    const cudaExtent extent{as_size(box.extent.x), as_size(box.extent.y), as_size(box.extent.z)};
    cudaMemcpy3DParms copy{.extent = extent, .kind = kind};
    if (kind == cudaMemcpyDeviceToHost) {
        copy.srcArray = array;
        copy.srcPos = at;
        copy.dstPtr = host;
    } else {
        copy.srcPtr = host;
        copy.dstArray = array;
        copy.dstPos = at;
    }
    return cudaMemcpy3DAsync(&copy, stream);
}

}  // namespace

Owner Owner::of_buffer(const Case& drawn, GLuint name) {
    return {drawn.read_only ? buffer_type<Buffer<const std::byte>> : buffer_type<Buffer<std::byte>>,
            name, drawn.options, GL_BUFFER, 1};
}

Owner Owner::of_shared_buffer(const Case& drawn, std::size_t size) {
    return {buffer_type<SharedBuffer<std::byte>>, static_cast<unsigned>(size), drawn.options,
            GL_BUFFER, 1};
}

Owner Owner::of_image(const Case& drawn, GLuint name, GLenum target, const GlFormat& format) {
    return {types_for(format.type)(target, format.channels, drawn.read_only), name, drawn.options,
            target, format.texel_bytes()};
}

cudaError_t Owner::copy(const ScopedMap& mapped, cudaStream_t stream, cudaMemcpyKind kind,
                        int level, const Box& box, std::byte* host) const {
    const auto memory = [&](int face) {
        return const_cast<void*>(type_->memory(mapped, *resource_, level, face));
    };
    const std::size_t row_bytes = as_size(box.extent.x) * texel_bytes_;
    if (target_ == GL_BUFFER) {
        std::byte* device = static_cast<std::byte*>(memory(0)) + box.offset.x;
        return kind == cudaMemcpyDeviceToHost
                   ? cudaMemcpyAsync(host, device, row_bytes, kind, stream)
                   : cudaMemcpyAsync(device, host, row_bytes, kind, stream);
    }
    cudaPitchedPtr rows{host, row_bytes, row_bytes, as_size(box.extent.y)};
    if (target_ != GL_TEXTURE_CUBE_MAP) {
        return copy_array(stream, kind, static_cast<cudaArray_t>(memory(0)), box, rows);
    }
    const Box in_face{{box.offset.x, box.offset.y, 0}, {box.extent.x, box.extent.y, 1}};
    cudaError_t status = cudaSuccess;
    for (int i = 0; i < box.extent.z && status == cudaSuccess; ++i) {
        rows.ptr = host + (as_size(i) * row_bytes * rows.ysize);
        status = copy_array(stream, kind, static_cast<cudaArray_t>(memory(box.offset.z + i)),
                            in_face, rows);
    }
    return status;
}

}  // namespace glcu::test::variety
