#pragma once

#include <vector>

#include "glcu/detail/cuda/array_copy.hpp"
#include "glcu/detail/cuda/owned.hpp"
#include "glcu/detail/gl/object.hpp"
#include "glcu/detail/route/backend.hpp"

namespace glcu::detail {

/// CUDA arrays with the shape, format and levels of a GL image.
class DeviceImage {
public:
    /// `owner` goes into the error if there is no memory.
    DeviceImage(const CudaContext& context, const Storage& storage, const Text& owner)
        : faces_{storage.faces()} {
        const cudaChannelFormatDesc channels = describe(storage.format->texel);
        const Shape shape = storage.shape();
        const unsigned flags =
            cudaArraySurfaceLoadStore | (shape == Shape::layered ? cudaArrayLayered : 0U);
        const auto extent = [&](int level) {
            auto size = detail::to_sizes<cudaExtent>(storage.array_extent(level));
            if (shape == Shape::flat || shape == Shape::cube) size.depth = 0;
            return size;
        };
        const auto require = [&](cudaError_t status, const char* call) {
            if (detail::cleared(status) == cudaSuccess) return;
            detail::fail_cuda(status, {call, " of ", storage.extent, " texels for ", owner});
        };

        if (storage.levels > 1 && faces_ == 1) {
            cudaMipmappedArray_t levels = nullptr;
            require(cudaMallocMipmappedArray(&levels, &channels, extent(0),
                                             static_cast<unsigned>(storage.levels), flags),
                    "cudaMallocMipmappedArray");
            mipmapped_ = {context, levels, cudaFreeMipmappedArray};
        }
        for (int index = 0; index < storage.levels * faces_; ++index) {
            cudaArray_t array = nullptr;
            if (mipmapped_) {
                require(cudaGetMipmappedArrayLevel(&array, mipmapped_.get(),
                                                   static_cast<unsigned>(index)),
                        "cudaGetMipmappedArrayLevel");
            } else {
                require(cudaMalloc3DArray(&array, &channels, extent(index / faces_), flags),
                        "cudaMalloc3DArray");
                owned_.emplace_back(context, array, cudaFreeArray);
            }
            arrays_.push_back(array);
        }
    }

    [[nodiscard]] cudaArray_t array(Subimage subimage) const {
        const int index = subimage.level * faces_ + subimage.face;
        return arrays_[static_cast<size_t>(index)];
    }

    [[nodiscard]] cudaMipmappedArray_t mipmapped_array() const { return mipmapped_.get(); }

private:
    static cudaChannelFormatDesc describe(TexelLayout texel) {
        const auto bits = [&](int channel) { return channel < texel.channels ? texel.bits : 0; };
        cudaChannelFormatDesc channels{bits(0), bits(1), bits(2), bits(3),
                                       cudaChannelFormatKindFloat};
        if (texel.kind == ChannelKind::signed_integer) channels.f = cudaChannelFormatKindSigned;
        if (texel.kind == ChannelKind::unsigned_integer) channels.f = cudaChannelFormatKindUnsigned;
        return channels;
    }

    int faces_;
    CudaOwned<cudaMipmappedArray_t> mipmapped_;
    std::vector<CudaOwned<cudaArray_t>> owned_;
    std::vector<cudaArray_t> arrays_;
};

/// Stands in for an image with no texels, on either route. Its views have an extent of zero, but
/// their handles refer to one texel of zeros, so that a kernel can still sample them.
class EmptyImage final : public Backend {
public:
    EmptyImage(const CudaContext& context, const Request& request, const Storage& storage)
        : image_{context, one_texel(storage), request.label()} {
        const CudaOwned<cudaStream_t> stream = make_stream(context);
        uint4 zeros{};
        for (int face = 0; face < storage.faces(); ++face) {
            detail::copy_box(stream.get(), Into::array, image_.array({0, face}), {}, {1, 1, 1},
                             detail::tight_rows(&zeros, {1, 1, 1}, sizeof(zeros)));
        }
    }

    cudaArray_t array(Subimage subimage) override { return image_.array(subimage); }

private:
    static Storage one_texel(Storage storage) {
        storage.extent = {1, 1, storage.faces()};
        return storage;
    }

    DeviceImage image_;
};

}  // namespace glcu::detail
