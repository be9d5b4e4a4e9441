#pragma once

#include <vector>

#include "glcu/detail/gl/object.hpp"
#include "glcu/detail/route/backend.hpp"
#include "glcu/detail/route/context_pair.hpp"

namespace glcu::detail {

/// The array of one part of an image, and the surface and texture objects made of it so far.
class PartViews {
public:
    PartViews(Part part, cudaArray_t array) : part_{part}, array_{array} {}

    [[nodiscard]] Part part() const { return part_; }
    [[nodiscard]] cudaArray_t array() const { return array_; }

    cudaSurfaceObject_t surface(const CudaContext& context) {
        if (!surface_) {
            const ContextScope scope{context, "make a surface"};
            const RelaxedCaptureScope relaxed;
            const cudaResourceDesc resource = describe();
            cudaSurfaceObject_t handle = 0;
            detail::check(cudaCreateSurfaceObject(&handle, &resource), "cudaCreateSurfaceObject");
            surface_ = {context, handle, cudaDestroySurfaceObject};
        }
        return surface_.get();
    }

    cudaTextureObject_t sampler(const CudaContext& context, SamplerOptions options,
                                Encoding encoding, Backend& backend) {
        for (const Sampling& known : samplers_) {
            if (known.filter == options.filter && known.wrap == options.wrap)
                return known.object.get();
        }
        const ContextScope scope{context, "make a sampler"};
        const RelaxedCaptureScope relaxed;
        cudaResourceDesc resource = describe();
        cudaTextureDesc sampling{};
        if (cudaMipmappedArray_t levels = backend.sampled_levels()) {
            resource.resType = cudaResourceTypeMipmappedArray;
            resource.res.mipmap.mipmap = levels;
            sampling.minMipmapLevelClamp = sampling.maxMipmapLevelClamp =
                static_cast<float>(part_.level);
        }
        for (cudaTextureAddressMode& mode : sampling.addressMode) mode = address_mode(options.wrap);
        sampling.filterMode =
            options.filter == Filter::linear ? cudaFilterModeLinear : cudaFilterModePoint;
        sampling.readMode =
            encoding == Encoding::floating ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
        sampling.sRGB = encoding == Encoding::srgb ? 1 : 0;
        sampling.normalizedCoords = 1;
        cudaTextureObject_t handle = 0;
        detail::check(cudaCreateTextureObject(&handle, &resource, &sampling, nullptr),
                      "cudaCreateTextureObject");
        samplers_.push_back(
            {options.filter, options.wrap, {context, handle, cudaDestroyTextureObject}});
        return handle;
    }

private:
    struct Sampling {
        Filter filter;
        Wrap wrap;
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

    [[nodiscard]] cudaResourceDesc describe() const {
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeArray;
        resource.res.array.array = array_;
        return resource;
    }

    Part part_;
    cudaArray_t array_;
    CudaOwned<cudaSurfaceObject_t> surface_;
    std::vector<Sampling> samplers_;
};

/// Keeps an image's views from map to map, and destroys none before its kernels have finished.
class ViewCache : NonMovable {
public:
    explicit ViewCache(ContextPair& contexts) : contexts_{contexts} {}
    ~ViewCache() { clear(); }

    [[nodiscard]] bool empty() const { return parts_.empty(); }

    [[nodiscard]] PartViews* find(Part part) {
        for (PartViews& views : parts_) {
            if (views.part() == part) return &views;
        }
        return nullptr;
    }

    PartViews& add(Part part, cudaArray_t array) { return parts_.emplace_back(part, array); }

    /// The driver may hand back other arrays at each map. Returns whether it did.
    bool follow(Backend& backend) {
        bool moved = false;
        for (PartViews& views : parts_) {
            cudaArray_t array = backend.array(views.part());
            if (array == views.array()) continue;
            contexts_.wait_for_marked_streams();
            views = {views.part(), array};
            moved = true;
        }
        return moved;
    }

    void clear() noexcept {
        if (!empty()) contexts_.wait_for_marked_streams();
        parts_.clear();
    }

private:
    ContextPair& contexts_;
    std::vector<PartViews> parts_;
};

}  // namespace glcu::detail
