#pragma once

#include <utility>
#include <vector>

#include "glcu/detail/map/image_views.hpp"

namespace glcu::detail {

/// The state behind an ArrayViews.
class ForeignArray : NonMovable {
public:
    ForeignArray(cudaStream_t stream, cudaArray_t array, ArrayOptions options)
        : context_{CudaContext::current()}, stream_{stream}, options_{options}, objects_{array} {
        context_.require_stream(stream, "make views of an array");
        describe(array);
    }

    /// Kernels may still be using the surface and texture objects.
    ~ForeignArray() {
        if (const ContextScope scope{context_}) {
            const RelaxedCaptureScope relaxed;
            detail::check_release(cudaStreamSynchronize(stream_),
                                  "waiting for the stream of an ArrayViews");
        }
    }

    [[nodiscard]] cudaArray_t array() const { return objects_.array(); }

    /// Starts afresh even if the handle is the same, because CUDA gives the handle of a freed array
    /// to later ones.
    void reset(cudaArray_t array) {
        const ContextScope scope{context_, "reset an ArrayViews"};
        const RelaxedCaptureScope relaxed;
        if (detail::is_capturing(stream_)) {
            fail(Reason::stream_capturing,
                 "cannot reset an ArrayViews while its stream is being captured");
        }
        CudaOwned<cudaEvent_t> last_use = make_event(context_);
        detail::check(cudaEventRecord(last_use.get(), stream_), "cudaEventRecord");
        retired_.reserve(retired_.size() + 1);
        describe(array);
        retired_.push_back({std::exchange(objects_, ArrayObjects{array}), std::move(last_use)});
        while (!retired_.empty() &&
               detail::cleared(cudaEventQuery(retired_.front().last_use.get())) == cudaSuccess) {
            retired_.erase(retired_.begin());
        }
    }

    UntypedSurface surface() {
        if ((flags_ & cudaArraySurfaceLoadStore) == 0) {
            fail(Reason::invalid_argument,
                 "the array was made without cudaArraySurfaceLoadStore, so it has no surface; read "
                 "it through sampler()");
        }
        UntypedSurface view{{}, shape_, format_->texel, true};
        view.target.handles[0] = objects_.surface(context_);
        view.target.arrays[0] = array();
        view.target.extent = extent_;
        view.target.encoding = format_->encoding;
        return view;
    }

    UntypedSampler sampler(SamplerOptions options, Sampled result) {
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
        view.target.handles[0] =
            objects_.sampler(context_, settings, [] { return cudaMipmappedArray_t{}; });
        view.target.extent = extent_;
        return view;
    }

private:
    /// The objects of an earlier array, which queued kernels may still use.
    struct Retired {
        ArrayObjects objects;
        CudaOwned<cudaEvent_t> last_use;
    };

    /// Records the array's flags, shape and format. If it throws, nothing has changed.
    void describe(cudaArray_t array) {
        if (array == nullptr)
            fail(Reason::invalid_argument, "the array given to ArrayViews is null");
        cudaChannelFormatDesc channels{};
        cudaExtent extent{};
        unsigned flags = 0;
        detail::check(cudaArrayGetInfo(&channels, &extent, &flags, array), "cudaArrayGetInfo");
        if (extent.height == 0 || (flags & cudaArrayCubemap) != 0) {
            fail(Reason::unsupported_target,
                 "ArrayViews takes a 2D, 3D or layered 2D array, not a 1D or cube map array");
        }
        format_ = match_format(channels, options_);
        flags_ = flags;
        shape_ = (flags & cudaArrayLayered) != 0 ? Shape::layered : Shape::volume;
        if (extent.depth == 0) shape_ = Shape::flat;
        extent_ = {static_cast<int>(extent.width), static_cast<int>(extent.height),
                   extent.depth == 0 ? 1 : static_cast<int>(extent.depth)};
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
    std::vector<Retired> retired_;
    unsigned flags_ = 0;
    Shape shape_ = Shape::flat;
    int3 extent_{};
    const Format* format_ = nullptr;
};

}  // namespace glcu::detail
