#pragma once

#include "glcu/detail/map/image_views.hpp"

namespace glcu::detail {

/// The state behind an ArrayViews.
class ForeignArray : NonMovable {
public:
    ForeignArray(cudaStream_t stream, cudaArray_t array, ArrayOptions options)
        : context_{CudaContext::current()}, stream_{stream}, options_{options}, objects_{array} {
        if (array == nullptr)
            fail(Reason::invalid_argument, "the array given to ArrayViews is null");
        context_.require_stream(stream, "make views of an array");
        cudaChannelFormatDesc channels{};
        cudaExtent extent{};
        detail::check(cudaArrayGetInfo(&channels, &extent, &flags_, array), "cudaArrayGetInfo");
        if (extent.height == 0 || (flags_ & cudaArrayCubemap) != 0) {
            fail(Reason::unsupported_target,
                 "ArrayViews takes a 2D, 3D or layered 2D array, not a 1D or cube map array");
        }
        if (extent.depth != 0)
            shape_ = (flags_ & cudaArrayLayered) != 0 ? Shape::layered : Shape::volume;
        extent_ = {static_cast<int>(extent.width), static_cast<int>(extent.height),
                   extent.depth == 0 ? 1 : static_cast<int>(extent.depth)};
        format_ = match_format(channels, options);
        witness_ = texture_object({Filter::nearest});
    }

    /// Kernels may still be using the surface and texture objects.
    ~ForeignArray() {
        if (const ContextScope scope{context_}) {
            const RelaxedCaptureScope relaxed;
            detail::check_release(cudaStreamSynchronize(stream_),
                                  "waiting for the stream of an ArrayViews");
        }
    }

    [[nodiscard]] cudaArray_t array() const { return was_freed() ? nullptr : objects_.array(); }

    UntypedSurface surface() {
        require_array();
        if ((flags_ & cudaArraySurfaceLoadStore) == 0) {
            fail(Reason::invalid_argument,
                 "the array was made without cudaArraySurfaceLoadStore, so it has no surface; read "
                 "it through sampler()");
        }
        UntypedSurface view{{}, shape_, format_->texel, true};
        view.target.handles[0] = objects_.surface(context_);
        view.target.arrays[0] = objects_.array();
        view.target.extent = extent_;
        view.target.encoding = format_->encoding;
        return view;
    }

    UntypedSampler sampler(SamplerOptions options, Sampled result) {
        require_array();
        if (shape_ == Shape::layered && !options_.single_level) {
            fail(Reason::unsupported_target,
                 "CUDA samples the wrong layers of an array that is one of several mip levels, and "
                 "cannot tell whether this array is; if it is not, set ArrayOptions::single_level, "
                 "and otherwise read it through surface()");
        }
        if (options.level != 0)
            fail(Reason::out_of_range,
                 {"an array has no level ", options.level, "; its only level is 0"});
        SamplerSettings settings;
        UntypedSampler view = plan_sampler(shape_, *format_, options, result, settings,
                                           [] { return Text{"the array"}; });
        view.target.handles[0] = texture_object(settings);
        view.target.extent = extent_;
        return view;
    }

private:
    cudaTextureObject_t texture_object(const SamplerSettings& settings) {
        return objects_.sampler(context_, settings, [] { return cudaMipmappedArray_t{}; });
    }

    /// The handle proves nothing, because CUDA gives it to later arrays too. But the driver can no
    /// longer describe a texture object once its array has been freed.
    [[nodiscard]] bool was_freed() const {
        const ContextScope scope{context_};
        if (!scope) return true;
        const RelaxedCaptureScope relaxed;
        cudaResourceDesc resource{};
        const cudaError_t status =
            detail::cleared(cudaGetTextureObjectResourceDesc(&resource, witness_));
        return status == cudaErrorInvalidResourceHandle;
    }

    void require_array() const {
        if (!was_freed()) return;
        fail(Reason::object_deleted,
             "the array of this ArrayViews has been freed; make a new ArrayViews for the new "
             "array, even if it has the same handle");
    }

    /// The GL format that has the same texels.
    static const Format* match_format(cudaChannelFormatDesc channels, ArrayOptions options) {
        TexelLayout texel{0, channels.x, ChannelKind::floating};
        for (const int bits : {channels.x, channels.y, channels.z, channels.w})
            texel.channels += bits > 0 ? 1 : 0;
        Encoding encoding = Encoding::floating;
        if (channels.f == cudaChannelFormatKindSigned) {
            texel.kind = ChannelKind::signed_integer;
            encoding = Encoding::integer;
        } else if (channels.f == cudaChannelFormatKindUnsigned) {
            texel.kind = ChannelKind::unsigned_integer;
            encoding =
                options.integers || texel.bits == 32 ? Encoding::integer : Encoding::normalised;
        } else if (channels.f != cudaChannelFormatKindFloat) {
            fail(Reason::unsupported_format,
                 {"the array has the cudaChannelFormatKind ", static_cast<int>(channels.f),
                  "; ArrayViews takes plain signed, unsigned and float channels"});
        }
        if (options.srgb) encoding = Encoding::srgb;
        for (const Format& format : formats()) {
            if (format.texel == texel && format.encoding == encoding) return &format;
        }
        fail(Reason::unsupported_format,
             {"the array has texels of ", texel.name(), ", which cannot be sRGB; only uchar4 can"});
    }

    CudaContext context_;
    cudaStream_t stream_;
    ArrayOptions options_;
    ArrayObjects objects_;
    cudaTextureObject_t witness_ = 0;  ///< One of `objects_`, for was_freed().
    unsigned flags_ = 0;
    Shape shape_ = Shape::flat;
    int3 extent_{};
    const Format* format_ = nullptr;
};

}  // namespace glcu::detail
