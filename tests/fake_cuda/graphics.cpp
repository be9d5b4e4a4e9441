// Registering and mapping. A map reads the GL object and an unmap writes it back. As with NVIDIA's
// driver, a registration stays tied to the storage that the object had at the time. After a resize
// or a delete, or under an unrelated GL context, a map succeeds but its writes are lost. So are
// those to a texture view that starts at a later level or layer, and from the second map on, CUDA
// does not see the contents of a buffer that can be mapped persistently.

#include <glad/gl.h>

#include <cuda_gl_interop.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "fake_cuda/calls.hpp"
#include "fake_cuda/nvidia_gl.hpp"
#include "support/gl_formats.hpp"

namespace fake_cuda {
namespace {

namespace gl = glcu::test;

bool has_gl_context() { return glGetString != nullptr && glGetString(GL_VERSION) != nullptr; }
bool is_buffer(const Resource& resource) { return resource.target == GL_ARRAY_BUFFER; }
bool is_layered(GLenum target) {
    return target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_CUBE_MAP;
}

/// The texture's target, or 0 if CUDA refuses that target. Mesa has GL_TEXTURE_TARGET only in the
/// core profile, so this finds the target by binding the texture to a unit that no test uses.
GLenum texture_target(GLuint name) {
    constexpr GLuint spare_unit = 31;
    constexpr std::array<std::pair<GLenum, GLenum>, 5> targets{
        {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
         {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
         {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
         {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
         {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP}}};
    if (glIsTexture(name) == 0) return 0;
    const auto bound_to = [](GLenum binding) {
        GLint bound = 0;
        glGetIntegeri_v(binding, spare_unit, &bound);
        return static_cast<GLuint>(bound);
    };
    std::vector<GLuint> before;  // ModernGL uses this unit too.
    for (const auto& [target, binding] : targets) {
        if (bound_to(binding) != 0) before.push_back(bound_to(binding));
    }
    GLenum found = 0;
    glBindTextureUnit(spare_unit, name);
    for (const auto& [target, binding] : targets) {
        if (bound_to(binding) == name) found = target;
    }
    glBindTextureUnit(spare_unit, 0);
    for (const GLuint texture : before) glBindTextureUnit(spare_unit, texture);
    return found;
}

/// The format as CUDA sees it, or null if it is refused. Some RGB formats pass as four channels.
const gl::GlFormat* seen_format(GLenum format) {
    if (format == GL_RGB8 || format == GL_SRGB8) return gl::find_format(GL_RGBA8);
    return gl::find_format(format == GL_RGB32F ? GL_RGBA32F : format);
}

cudaChannelFormatDesc channel_format(const gl::GlFormat& format) {
    cudaChannelFormatKind kind = cudaChannelFormatKindUnsigned;
    if (format.type == GL_FLOAT || format.type == GL_HALF_FLOAT) kind = cudaChannelFormatKindFloat;
    if (format.type == GL_BYTE || format.type == GL_SHORT || format.type == GL_INT) {
        kind = cudaChannelFormatKindSigned;
    }
    const auto bits = [&](int channel) {
        return channel < format.channels ? 8 * format.channel_bytes : 0;
    };
    return {bits(0), bits(1), bits(2), bits(3), kind};
}

/// Whether the current GL context shares objects with the one that registered `resource`. A later
/// context may put a fence at the address of a destroyed one, so the label must match too.
bool in_share_group(const Resource& resource) {
    if (glIsSync(resource.share_group) == 0) return false;
    std::array<char, 32> label{};
    glGetObjectPtrLabel(resource.share_group, label.size(), nullptr, label.data());
    return resource.share_group_label == label.data();
}

/// Whether the current GL context still has the storage that `level` was registered with.
bool reaches_gl(const Resource& resource, int level) {
    if (!in_share_group(resource) || resource.is_offset_view) return false;
    const Level& seen = resource.levels.at(static_cast<std::size_t>(level));
    if (is_buffer(resource)) {
        return glIsBuffer(resource.name) != 0 &&
               gl::buffer_size(resource.name) == seen.storage->size();
    }
    const bool exists = resource.target == GL_RENDERBUFFER
                            ? glIsRenderbuffer(resource.name) != 0
                            : texture_target(resource.name) == resource.target;
    if (!exists || gl::find_format(resource.format) == nullptr) return false;
    const gl::GlImage image{resource.name, resource.target, level};
    const int3 extent = gl::image_extent(image);
    return gl::image_format(image) == resource.format && extent.x == seen.extent.x &&
           extent.y == seen.extent.y && extent.z == seen.extent.z;
}

void drop_arrays(Serial handle) {
    const auto owned = [handle](const auto& entry) { return entry.second.resource == handle; };
    std::erase_if(state().arrays, owned);
    std::erase_if(state().mipmapped_arrays, owned);
}

void make_arrays(Serial handle, Resource& resource) {
    drop_arrays(handle);
    const bool writable = (resource.flags & cudaGraphicsRegisterFlagsSurfaceLoadStore) != 0;
    Array flat{.context = resource.context,
               .format = channel_format(*seen_format(resource.format)),
               .flags = writable ? unsigned{cudaArraySurfaceLoadStore} : 0U,
               .resource = handle};
    MipmappedArray mipmapped{.context = resource.context, .resource = handle};
    const GLenum target = resource.claimed_target;
    for (Level& level : resource.levels) {
        const auto depth = static_cast<std::size_t>(level.extent.z);
        flat.extent = {static_cast<std::size_t>(level.extent.x),
                       static_cast<std::size_t>(level.extent.y), 0};
        flat.storage = level.storage;
        Array whole = flat;
        if (target == GL_TEXTURE_3D || is_layered(target)) whole.extent.depth = depth;
        if (target == GL_TEXTURE_2D_ARRAY) whole.flags |= cudaArrayLayered;
        if (target == GL_TEXTURE_CUBE_MAP) whole.flags |= cudaArrayCubemap;
        level.whole = add(state().arrays, whole);
        mipmapped.levels.push_back(level.whole);
        level.layers.assign(is_layered(target) ? depth : 1, level.whole);
        for (std::size_t index = 0; is_layered(target) && index < depth; ++index) {
            Array layer = flat;
            layer.offset = index * (level.storage->size() / depth);
            level.layers[index] = add(state().arrays, layer);
        }
    }
    resource.mipmapped = add(state().mipmapped_arrays, mipmapped);
}

void map(Serial handle, const Mark& mark) {
    Resource& resource = state().resources.at(handle);
    resource.mapped = true;
    if (is_buffer(resource)) {
        auto& storage = resource.levels[0].storage;
        if (state().settings.move_pointers) storage = poisoned(storage->size());
        state().blocks[storage->data()] = {resource.context, Block::Kind::mapped, storage->size(),
                                           storage};
    } else {
        if (resource.mipmapped == 0 || state().settings.move_arrays) make_arrays(handle, resource);
        *state().arrays.at(resource.levels[0].whole).last_map = mark;
    }
    if ((resource.flags & cudaGraphicsRegisterFlagsWriteDiscard) != 0) return;
    if (std::exchange(resource.was_mapped, true) && resource.is_persistent) return;
    for (int index = 0; const Level& level : resource.levels) {
        if (reaches_gl(resource, index)) {
            const Bytes bytes = is_buffer(resource)
                                    ? gl::read_buffer(resource.name)
                                    : gl::read_image({resource.name, resource.target, index});
            std::ranges::copy(bytes, level.storage->begin());
        }
        ++index;
    }
}

void unmap(Resource& resource) {
    const bool writes = (resource.flags & cudaGraphicsRegisterFlagsReadOnly) == 0;
    for (int index = 0; const Level& level : resource.levels) {
        if (writes && reaches_gl(resource, index)) {
            if (is_buffer(resource)) {
                deliver_buffer(resource.name, *level.storage);
            } else {
                deliver_image({resource.name, resource.target, index}, *level.storage);
            }
        }
        std::ranges::fill(*level.storage, poison);
        state().blocks.erase(level.storage->data());
        ++index;
    }
    resource.mapped = false;
}

/// Checks a whole batch before any of it changes, and runs the stream's earlier work.
Mark begin_batch(std::span<const cudaGraphicsResource_t> batch, cudaStream_t handle, bool mapped) {
    const Context* context = &current_context();
    const auto stream = find_stream(handle);
    require(!batch.empty());
    refuse_if_captured(*stream);
    require(has_gl_context(), cudaErrorInvalidGraphicsContext);
    require(stream->context == context, cudaErrorInvalidResourceHandle);
    std::set<cudaGraphicsResource_t> seen;
    for (cudaGraphicsResource_t entry : batch) {
        const Resource& resource = find(state().resources, entry);
        require(resource.context == context, cudaErrorInvalidResourceHandle);
        require(resource.mapped == mapped && seen.insert(entry).second,
                mapped ? cudaErrorNotMapped : cudaErrorAlreadyMapped);
    }
    run(*stream);
    return {stream, next_serial()};
}

Resource begin_registration(GLuint name, unsigned flags) {
    Resource resource{.context = &current_context(), .name = name, .flags = flags};
    refuse_during_capture();
    require(has_gl_context());
    constexpr unsigned exclusive =
        cudaGraphicsRegisterFlagsReadOnly | cudaGraphicsRegisterFlagsWriteDiscard;
    require((flags & exclusive) != exclusive);
    require_success(state().settings.register_status);
    if (name == state().settings.refused_name) require_success(state().settings.refusal);
    return resource;
}

cudaGraphicsResource_t end_registration(Resource resource) {
    resource.share_group = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    resource.share_group_label = std::to_string(next_serial());
    glObjectPtrLabel(resource.share_group, -1, resource.share_group_label.c_str());
    ++state().activity.registrations;
    return to_handle<cudaGraphicsResource_t>(add(state().resources, std::move(resource)));
}

bool is_offset_view(GLuint texture) {
    GLint level = 0;
    GLint layer = 0;
    glGetTextureParameteriv(texture, GL_TEXTURE_VIEW_MIN_LEVEL, &level);
    glGetTextureParameteriv(texture, GL_TEXTURE_VIEW_MIN_LAYER, &layer);
    return level != 0 || layer != 0;
}

void find_levels(Resource& resource) {
    const gl::GlFormat* format = seen_format(resource.format);
    require(format != nullptr);
    const bool single =
        resource.target == GL_RENDERBUFFER || resource.target == GL_TEXTURE_RECTANGLE;
    constexpr int most_levels = 12;  // GL can be queried for this many on every target.
    for (int level = 0; level < (single ? 1 : most_levels); ++level) {
        const int3 extent = gl::image_extent({resource.name, resource.target, level});
        if (extent.x == 0) break;
        resource.levels.push_back(
            {extent, poisoned(gl::texel_count(extent) * format->texel_bytes())});
    }
    require(!resource.levels.empty());
}

const Resource& mapped_resource(cudaGraphicsResource_t handle, bool as_buffer) {
    current_context();
    const Resource& resource = find(state().resources, handle);
    require(resource.mapped, cudaErrorNotMapped);
    require(is_buffer(resource) == as_buffer,
            as_buffer ? cudaErrorNotMappedAsPointer : cudaErrorNotMappedAsArray);
    return resource;
}

}  // namespace

CUresult gl_get_devices(unsigned* count, CUdevice* devices, unsigned capacity, int /*list*/) {
    return driver_call([&] {
        require(has_gl_context(), cudaErrorInvalidGraphicsContext);
        require_success(state().settings.gl_devices_status);
        *count = 1;
        if (capacity > 0) *devices = state().settings.gl_device;
    });
}

}  // namespace fake_cuda

namespace fake = fake_cuda;

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t* handle, GLuint name,
                                         unsigned flags) {
    return fake::call([&] {
        fake::Resource resource = fake::begin_registration(name, flags);
        fake::require(glIsBuffer(name) != 0, cudaErrorInvalidResourceHandle);
        const std::size_t size = glcu::test::buffer_size(name);
        fake::require(size > 0, cudaErrorMemoryAllocation);
        GLint storage_flags = 0;
        glGetNamedBufferParameteriv(name, GL_BUFFER_STORAGE_FLAGS, &storage_flags);
        GLint usage = 0;
        glGetNamedBufferParameteriv(name, GL_BUFFER_USAGE, &usage);
        const bool in_host_memory = (storage_flags & GL_CLIENT_STORAGE_BIT) != 0 ||
                                    usage == GL_STREAM_READ || usage == GL_DYNAMIC_READ;
        fake::require(fake::expect(!in_host_memory, "a buffer in host memory"),
                      cudaErrorMemoryAllocation);
        resource.is_persistent = (storage_flags & GL_MAP_PERSISTENT_BIT) != 0;
        resource.levels.push_back({.storage = fake::poisoned(size)});
        *handle = fake::end_registration(std::move(resource));
    });
}

cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t* handle, GLuint name, GLenum target,
                                        unsigned flags) {
    return fake::call([&] {
        fake::Resource resource = fake::begin_registration(name, flags);
        fake::require(fake::is_layered(target) || target == GL_TEXTURE_2D ||
                      target == GL_TEXTURE_3D || target == GL_TEXTURE_RECTANGLE ||
                      target == GL_RENDERBUFFER);
        const bool renderbuffer = target == GL_RENDERBUFFER;
        fake::require((renderbuffer ? glIsRenderbuffer(name) : glIsTexture(name)) != 0,
                      cudaErrorInvalidResourceHandle);
        resource.claimed_target = target;
        resource.target = renderbuffer ? target : fake::texture_target(name);
        resource.format = glcu::test::image_format({name, resource.target});
        fake::find_levels(resource);
        resource.is_offset_view = !renderbuffer && fake::is_offset_view(name);
        *handle = fake::end_registration(std::move(resource));
    });
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t handle) {
    return fake::call(
        [&] {
            fake::current_context();
            fake::Resource& resource = fake::find(fake::state().resources, handle);
            // NVIDIA's driver then fails but frees the handle, so the registration leaks for good.
            fake::require(fake::expect(fake::has_gl_context(), "no GL context is current"),
                          cudaErrorInvalidGraphicsContext);
            if (!fake::expect(!resource.mapped, "the resource is mapped")) fake::unmap(resource);
            if (fake::in_share_group(resource)) glDeleteSync(resource.share_group);
            fake::drop_arrays(fake::to_serial(handle));
            fake::take(fake::state().resources, handle);
        },
        fake::Effect::releases);
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t* handles,
                                     cudaStream_t stream) {
    return fake::call([&] {
        const std::span batch{handles, static_cast<std::size_t>(count)};
        const fake::Mark mark = fake::begin_batch(batch, stream, false);
        ++fake::state().activity.map_calls;
        for (cudaGraphicsResource_t handle : batch) fake::map(fake::to_serial(handle), mark);
    });
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t* handles,
                                       cudaStream_t stream) {
    return fake::call([&] {
        const std::span batch{handles, static_cast<std::size_t>(count)};
        fake::begin_batch(batch, stream, true);
        ++fake::state().activity.unmap_calls;
        for (cudaGraphicsResource_t handle : batch) {
            fake::unmap(fake::find(fake::state().resources, handle));
        }
    });
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void** pointer, std::size_t* size,
                                                 cudaGraphicsResource_t handle) {
    return fake::call([&] {
        fake::Bytes& storage = *fake::mapped_resource(handle, true).levels[0].storage;
        *pointer = storage.data();
        if (size != nullptr) *size = storage.size();
    });
}

cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t* array, cudaGraphicsResource_t handle,
                                                  unsigned index, unsigned level) {
    return fake::call([&] {
        const auto& levels = fake::mapped_resource(handle, false).levels;
        fake::require(level < levels.size() && index < levels[level].layers.size());
        *array = fake::to_handle<cudaArray_t>(levels[level].layers[index]);
    });
}

cudaError_t cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t* array,
                                                        cudaGraphicsResource_t handle) {
    return fake::call([&] {
        *array =
            fake::to_handle<cudaMipmappedArray_t>(fake::mapped_resource(handle, false).mipmapped);
    });
}
