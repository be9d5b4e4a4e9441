// Allocations, arrays, and surface and texture objects.

#include <algorithm>
#include <iterator>

#include "fake_cuda/calls.hpp"

namespace fake_cuda {
namespace {

/// The context for a call that allocates or frees.
Context& allocating_context() {
    refuse_during_capture();
    return current_context();
}

void* allocate(std::size_t size, Block::Kind kind) {
    Context& context = allocating_context();
    if (size == 0) return nullptr;
    const auto storage = poisoned(size);
    state().blocks[storage->data()] = {&context, kind, size, storage};
    return storage->data();
}

void lock_pages(void* pointer, std::size_t size) {
    require(pointer != nullptr && size > 0);
    const Block block{&allocating_context(), Block::Kind::page_locked, size};
    require(state().blocks.emplace(static_cast<const std::byte*>(pointer), block).second,
            cudaErrorHostMemoryAlreadyRegistered);
}

void release(void* pointer, Block::Kind kind) {
    allocating_context();
    if (pointer == nullptr) return;
    const auto found = state().blocks.find(static_cast<const std::byte*>(pointer));
    require(expect(found != state().blocks.end() && found->second.kind == kind,
                   "a stale or unknown pointer"));
    wait_for(*found->second.context);
    state().blocks.erase(found);
}

Serial allocate_array(const cudaChannelFormatDesc& format, cudaExtent extent, unsigned flags) {
    Context& context = allocating_context();
    const bool layered = (flags & cudaArrayLayered) != 0;
    require(extent.width > 0 && (!layered || extent.depth > 0));
    if ((flags & cudaArrayCubemap) != 0) {
        require(extent.width == extent.height &&
                (layered ? extent.depth % 6 == 0 : extent.depth == 6));
    }
    require(format.x > 0 && (format.z == 0) == (format.w == 0), cudaErrorInvalidChannelDescriptor);
    const std::size_t size = texel_bytes(format) * extent.width *
                             std::max<std::size_t>(extent.height, 1) *
                             std::max<std::size_t>(extent.depth, 1);
    return add(state().arrays, {&context, format, extent, flags, poisoned(size)});
}

Array& array_of(const cudaResourceDesc& resource) {
    if (resource.resType == cudaResourceTypeMipmappedArray) {
        const Serial base = find(state().mipmapped_arrays, resource.res.mipmap.mipmap).levels.at(0);
        return usable_array(to_handle<cudaArray_t>(base));
    }
    require(resource.resType == cudaResourceTypeArray, cudaErrorNotSupported);
    return usable_array(resource.res.array.array);
}

Serial add_object(const Array& array) {
    require(&allocating_context() == array.context, cudaErrorInvalidResourceHandle);
    ++state().activity.objects_created;
    return add(state().objects, {array.context, array.last_map, array});
}

void destroy_object(Serial handle) {
    const Context& context = allocating_context();
    // Real handles are small numbers that mean something else in each context.
    require(expect(find(state().objects, handle).context == &context, "another context's object"));
    expect(awaited(*take(state().objects, handle).last_map), "a kernel may still use the object");
}

}  // namespace

std::shared_ptr<Bytes> poisoned(std::size_t size) { return std::make_shared<Bytes>(size, poison); }

std::size_t texel_bytes(const cudaChannelFormatDesc& format) {
    return static_cast<std::size_t>(format.x + format.y + format.z + format.w) / 8;
}

Array& usable_array(cudaArray_const_t handle) {
    Array& array = find(state().arrays, handle);
    require(expect(array.resource == 0 || state().resources.at(array.resource).mapped,
                   "the array of a resource that is not mapped"));
    return array;
}

CUresult mem_host_register(void* pointer, std::size_t size, unsigned /*flags*/) {
    return driver_call([&] {
        require_success(state().settings.host_register_status);
        lock_pages(pointer, size);
    });
}

CUresult mem_host_unregister(void* pointer) {
    return driver_call([&] { release(pointer, Block::Kind::page_locked); }, Effect::releases);
}

}  // namespace fake_cuda

namespace fake = fake_cuda;

cudaError_t cudaMalloc(void** pointer, std::size_t size) {
    return fake::call([&] { *pointer = fake::allocate(size, fake::Block::Kind::device); });
}

cudaError_t cudaFree(void* pointer) {
    return fake::call([&] { fake::release(pointer, fake::Block::Kind::device); },
                      fake::Effect::releases);
}

cudaError_t cudaMallocAsync(void** pointer, std::size_t size, cudaStream_t /*stream*/) {
    return fake::call([&] {
        const auto storage = fake::poisoned(size);
        fake::state().blocks[storage->data()] = {&fake::current_context(),
                                                 fake::Block::Kind::device, size, storage};
        *pointer = storage->data();
    });
}

// The copies that are queued keep the storage alive.
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t /*stream*/) {
    return fake::call(
        [&] {
            fake::require(fake::state().blocks.erase(static_cast<const std::byte*>(pointer)) == 1);
        },
        fake::Effect::releases);
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* found, const void* pointer) {
    return fake::call([&] {
        *found = {};
        const auto after = fake::state().blocks.upper_bound(static_cast<const std::byte*>(pointer));
        if (after == fake::state().blocks.begin()) return;
        const auto& [start, block] = *std::prev(after);
        if (fake::to_serial(pointer) >= fake::to_serial(start) + block.size) return;
        found->type = block.kind == fake::Block::Kind::page_locked ? cudaMemoryTypeHost
                                                                   : cudaMemoryTypeDevice;
        found->device = block.context->device;
        found->devicePointer = const_cast<void*>(pointer);
    });
}

cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total) {
    return fake::call([&] {
        const int device = fake::current_context().device;
        *unused = *total = fake::device_bytes;
        for (const auto& [start, block] : fake::state().blocks) {
            if (block.context->device == device && block.kind == fake::Block::Kind::device)
                *unused -= block.size;
        }
        for (const auto& [handle, array] : fake::state().arrays) {
            if (array.context->device == device && array.resource == 0)
                *unused -= array.storage->size();
        }
    });
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t size, unsigned /*flags*/) {
    return fake::call([&] { *pointer = fake::allocate(size, fake::Block::Kind::page_locked); });
}

cudaError_t cudaMallocHost(void** pointer, std::size_t size) {
    return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaFreeHost(void* pointer) {
    return fake::call([&] { fake::release(pointer, fake::Block::Kind::page_locked); },
                      fake::Effect::releases);
}

cudaError_t cudaHostRegister(void* pointer, std::size_t size, unsigned /*flags*/) {
    return fake::call([&] { fake::lock_pages(pointer, size); });
}

cudaError_t cudaHostUnregister(void* pointer) { return cudaFreeHost(pointer); }

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned /*flags*/) {
    return fake::call([&] {
        fake::require(fake::state().blocks.contains(static_cast<const std::byte*>(on_host)));
        *on_device = on_host;
    });
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
    return fake::call([&] {
        *array = fake::to_handle<cudaArray_t>(fake::allocate_array(*format, extent, flags));
    });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return fake::call(
        [&] {
            fake::allocating_context();
            if (array != nullptr) fake::wait_for(*fake::take(fake::state().arrays, array).context);
        },
        fake::Effect::releases);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* array,
                                     const cudaChannelFormatDesc* format, cudaExtent extent,
                                     unsigned levels, unsigned flags) {
    return fake::call([&] {
        fake::MipmappedArray made{.context = &fake::allocating_context()};
        const auto halve = [](std::size_t size) { return size > 1 ? size / 2 : size; };
        for (unsigned level = 0; level < levels; ++level) {
            made.levels.push_back(fake::allocate_array(*format, extent, flags));
            extent = {halve(extent.width), halve(extent.height),
                      (flags & cudaArrayLayered) != 0 ? extent.depth : halve(extent.depth)};
        }
        *array =
            fake::to_handle<cudaMipmappedArray_t>(fake::add(fake::state().mipmapped_arrays, made));
    });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t array) {
    return fake::call(
        [&] {
            fake::allocating_context();
            const fake::MipmappedArray freed = fake::take(fake::state().mipmapped_arrays, array);
            fake::wait_for(*freed.context);
            for (const fake::Serial level : freed.levels) fake::take(fake::state().arrays, level);
        },
        fake::Effect::releases);
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t handle) {
    return fake::call([&] {
        const fake::Array& array = fake::usable_array(handle);
        if (format != nullptr) *format = array.format;
        if (extent != nullptr) *extent = array.extent;
        if (flags != nullptr) *flags = array.flags;
    });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmapped,
                                       unsigned level) {
    return fake::call([&] {
        const auto& levels = fake::find(fake::state().mipmapped_arrays, mipmapped).levels;
        fake::require(level < levels.size());
        *array = fake::to_handle<cudaArray_t>(levels[level]);
    });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* object, const cudaResourceDesc* resource) {
    return fake::call([&] {
        const fake::Array& array = fake::array_of(*resource);
        fake::require(resource->resType == cudaResourceTypeArray &&
                      (array.flags & cudaArraySurfaceLoadStore) != 0);
        *object = fake::add_object(array);
    });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* object, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* texture,
                                    const cudaResourceViewDesc* /*view*/) {
    return fake::call([&] {
        const fake::Array& array = fake::array_of(*resource);
        const bool floats = array.format.f == cudaChannelFormatKindFloat;
        const bool normalised = texture->readMode == cudaReadModeNormalizedFloat;
        fake::require(!normalised || (!floats && array.format.x <= 16),
                      cudaErrorInvalidNormSetting);
        fake::require(texture->filterMode == cudaFilterModePoint || floats || normalised,
                      cudaErrorInvalidFilterSetting);
        fake::require(resource->resType != cudaResourceTypeMipmappedArray ||
                      texture->normalizedCoords != 0);
        *object = fake::add_object(array);
    });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
    return fake::call([&] { fake::destroy_object(object); }, fake::Effect::releases);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
    return fake::call([&] { fake::destroy_object(object); }, fake::Effect::releases);
}
