#pragma once

#include <memory>

#include "glcu/any_view.hpp"
#include "glcu/detail/map/foreign_array.hpp"
#include "glcu/message.hpp"
#include "glcu/options.hpp"

namespace glcu {

/// Gives surfaces and samplers of a cudaArray_t that somebody else owns, such as the one that a
/// host application hands to its plug-in. It needs no GL context.
///
///     glcu::ArrayViews views{stream, array_from_the_host};
///     glcu::fill(stream, views.surface().as<glcu::Surface2D<uchar4>>(), shade);
///
/// The views are valid until the next reset(), as long as both this object and the array exist. The
/// destructor waits for the stream, so keep the object and reset() it in each frame. It is
/// move-only, and serves one thread at a time.
class ArrayViews {
public:
    /// Takes a 2D, 3D or layered array of the current CUDA context. `stream` is the one on which
    /// kernels will use the views, and it must outlive this object. Throws Error for any other kind
    /// of array.
    ArrayViews(cudaStream_t stream, cudaArray_t array, ArrayOptions options = {},
               SourceLocation where = SourceLocation::current())
        : array_{detail::located(where, [&] {
              return std::make_unique<detail::ForeignArray>(stream, array, options);
          })} {}

    /// Switches to the array that the host hands over now, without waiting. Kernels that are
    /// already queued may go on using the earlier views. Call it even if the handle has not
    /// changed, because a new array may get the handle of a freed one. It throws during a capture
    /// of the stream.
    void reset(cudaArray_t array, SourceLocation where = SourceLocation::current()) {
        detail::located(where, [&] { held().reset(array); });
    }

    [[nodiscard]] cudaArray_t array() const { return held().array(); }

    /// Throws Error if the array was made without cudaArraySurfaceLoadStore.
    [[nodiscard]] AnySurface surface(SourceLocation where = SourceLocation::current()) const& {
        return AnySurface{detail::located(where, [&] { return held().surface(); })};
    }

    /// These two take the options of ScopedMap's samplers, and throw as those do. The level must be
    /// 0, and a layered array needs ArrayOptions::single_level.
    [[nodiscard]] AnySampler sampler(SamplerOptions options = {},
                                     SourceLocation where = SourceLocation::current()) const& {
        return AnySampler{detail::located(
            where, [&] { return held().sampler(options, detail::Sampled::floats); })};
    }
    [[nodiscard]] AnySampler integer_sampler(
        IntegerSamplerOptions options = {},
        SourceLocation where = SourceLocation::current()) const& {
        return AnySampler{detail::located(where, [&] {
            return held().sampler(detail::unfiltered(options), detail::Sampled::integers);
        })};
    }

    // A temporary would destroy its views before they could be used. Give it a name.
    void surface(SourceLocation = {}) const&& = delete;
    void sampler(SamplerOptions = {}, SourceLocation = {}) const&& = delete;
    void integer_sampler(IntegerSamplerOptions = {}, SourceLocation = {}) const&& = delete;

private:
    [[nodiscard]] detail::ForeignArray& held() const {
        if (!array_)
            detail::fail(Reason::moved_from,
                         "the ArrayViews was moved from; use the one that it was moved to");
        return *array_;
    }

    std::unique_ptr<detail::ForeignArray> array_;
};

}  // namespace glcu
