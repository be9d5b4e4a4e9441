#pragma once

#include <vector>

#include "glcu/detail/base/view_handles.hpp"
#include "glcu/detail/cuda/owned.hpp"
#include "glcu/options.hpp"

namespace glcu::detail {

/// Everything that distinguishes one texture object of an array from another.
struct SamplerSettings {
    Filter filter = Filter::linear;
    Wrap wrap = Wrap::clamp;
    Coordinates coordinates = Coordinates::normalised;
    Encoding encoding = Encoding::integer;  ///< How to interpret the texels.
    // These apply only to a mipmapped array.
    int first_level = 0;
    int last_level = 0;
    Filter mip_filter = Filter::nearest;

    bool operator==(const SamplerSettings& other) const {
        return filter == other.filter && wrap == other.wrap && coordinates == other.coordinates &&
               encoding == other.encoding && first_level == other.first_level &&
               last_level == other.last_level && mip_filter == other.mip_filter;
    }
};

/// A CUDA array, and the surface and texture objects that have been made of it so far. Each is made
/// when it is first asked for. The array belongs to somebody else.
class ArrayObjects {
public:
    explicit ArrayObjects(cudaArray_t array) : array_{array} {}

    [[nodiscard]] cudaArray_t array() const { return array_; }

    cudaSurfaceObject_t surface(const CudaContext& context) {
        if (!surface_) {
            const ContextScope scope{context, "make a surface"};
            const RelaxedCaptureScope relaxed;
            const cudaResourceDesc resource = describe(nullptr);
            cudaSurfaceObject_t handle = 0;
            detail::check(cudaCreateSurfaceObject(&handle, &resource), "cudaCreateSurfaceObject");
            surface_ = {context, handle, cudaDestroySurfaceObject};
        }
        return surface_.get();
    }

    /// `find_levels()` returns the mipmapped array to sample in place of this one, or null.
    template <class FindLevels>
    cudaTextureObject_t sampler(const CudaContext& context, const SamplerSettings& settings,
                                const FindLevels& find_levels) {
        for (const Sampler& known : samplers_) {
            if (known.settings == settings) return known.object.get();
        }
        const ContextScope scope{context, "make a sampler"};
        const RelaxedCaptureScope relaxed;
        const cudaResourceDesc resource = describe(find_levels());
        cudaTextureDesc sampling = describe_sampling(settings);
        if (resource.resType == cudaResourceTypeMipmappedArray) {
            sampling.minMipmapLevelClamp = static_cast<float>(settings.first_level);
            sampling.maxMipmapLevelClamp = static_cast<float>(settings.last_level);
            sampling.mipmapFilterMode = filter_mode(settings.mip_filter);
        }
        cudaTextureObject_t handle = 0;
        detail::check(cudaCreateTextureObject(&handle, &resource, &sampling, nullptr),
                      "cudaCreateTextureObject");
        samplers_.push_back({settings, {context, handle, cudaDestroyTextureObject}});
        return handle;
    }

private:
    struct Sampler {
        SamplerSettings settings;
        CudaOwned<cudaTextureObject_t> object;
    };

    static cudaTextureAddressMode address_mode(Wrap wrap) {
        switch (wrap) {
            case Wrap::repeat: return cudaAddressModeWrap;
            case Wrap::mirror: return cudaAddressModeMirror;
            case Wrap::border: return cudaAddressModeBorder;
            default: return cudaAddressModeClamp;
        }
    }

    static cudaTextureFilterMode filter_mode(Filter filter) {
        return filter == Filter::linear ? cudaFilterModeLinear : cudaFilterModePoint;
    }

    static cudaTextureDesc describe_sampling(const SamplerSettings& settings) {
        const bool as_stored =
            settings.encoding == Encoding::floating || settings.encoding == Encoding::integer;
        cudaTextureDesc sampling{};
        for (cudaTextureAddressMode& mode : sampling.addressMode)
            mode = address_mode(settings.wrap);
        sampling.filterMode = filter_mode(settings.filter);
        sampling.readMode = as_stored ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
        sampling.sRGB = settings.encoding == Encoding::srgb ? 1 : 0;
        sampling.normalizedCoords = settings.coordinates == Coordinates::normalised ? 1 : 0;
        return sampling;
    }

    [[nodiscard]] cudaResourceDesc describe(cudaMipmappedArray_t levels) const {
        cudaResourceDesc resource{};
        if (levels != nullptr) {
            resource.resType = cudaResourceTypeMipmappedArray;
            resource.res.mipmap.mipmap = levels;
        } else {
            resource.resType = cudaResourceTypeArray;
            resource.res.array.array = array_;
        }
        return resource;
    }

    cudaArray_t array_;
    CudaOwned<cudaSurfaceObject_t> surface_;
    std::vector<Sampler> samplers_;
};

}  // namespace glcu::detail
