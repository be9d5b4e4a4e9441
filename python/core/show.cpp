#include "core/show.hpp"

#include <vector>

#include <glcu/detail/cuda/primary_context.hpp>

#include "core/device_array.hpp"
#include "core/pixels.hpp"

namespace glcu::python {
namespace {

/// Whether the viewer can read the array as it is. It takes the sign of the stride between rows to
/// say which row is the top, so that stride must be positive until the array is flipped.
bool is_viewable(const ShownArray& shown) {
    const ArrayView& array = shown.array;
    const size_t rows = shown.axes.find('h');
    return array.dtype == pixel_dtype(array.dtype) && array.is_aligned() &&
           (rows == std::string::npos || array.shape[rows] <= 1 || array.strides[rows] > 0);
}

/// The viewer would read such memory later, in a kernel.
bool is_page_locked(const ArrayView& array) {
    cudaPointerAttributes found{};
    return detail::cleared(cudaPointerGetAttributes(&found, array.data)) == cudaSuccess &&
           found.type != cudaMemoryTypeUnregistered;
}

void post(Viewer& viewer, cudaStream_t stream, const Shown& shown, const ShowOptions& options) {
    const AnyPixels first = pixels_of(shown.first.array, shown.first.axes);
    if (shown.kind == ShownAs::image) {
        viewer.show_image(stream, shown.flip ? first.flipped() : first, options);
    } else if (shown.kind == ShownAs::volume) {
        viewer.show_volume(stream, first, options);
    } else if (shown.colors) {
        viewer.show_points(stream, first, pixels_of(shown.colors->array, shown.colors->axes),
                           options);
    } else {
        viewer.show_points(stream, first, options);
    }
}

/// Returns a copy of `shown` in which `prepare` has replaced each array.
template <class Prepare>
Shown prepared(Shown shown, const Prepare& prepare) {
    shown.first.array = prepare(shown.first);
    if (shown.colors) shown.colors->array = prepare(*shown.colors);
    return shown;
}

ArrayView prepare_on_host(const ShownArray& shown) {
    require_usable(shown.array, 0, "the viewer");
    if (is_viewable(shown) && !is_page_locked(shown.array)) return shown.array;
    return gather_on_host(shown.array, pixel_dtype(shown.array.dtype));
}

ArrayView prepare_on_device(Context& context, const ShownArray& shown, cudaStream_t stream) {
    const ArrayView& array = shown.array;
    if (!array.on_host) context.order(array.stream.value_or(nullptr), stream);
    if (is_viewable(shown)) return on_device(context, array, stream);
    ArrayView copy = temporary_array(context, pixel_dtype(array.dtype), array.shape, stream);
    copy_array(context, array, copy, stream);
    return copy;
}

/// `leader` is the first array that is on a device. It chooses the device and the stream.
void show_on_device(Viewer& viewer, const Shown& shown, const ArrayView& leader,
                    const ShowOptions& options) {
    std::vector arrays{&shown.first.array};
    if (shown.colors) arrays.push_back(&shown.colors->array);
    cudaStream_t stream = leader.stream.value_or(nullptr);

    auto lock = lock_package();
    const int device = device_of(leader, detail::current_device());
    const detail::PushedContext pushed{primary_context(device)};
    const detail::RelaxedCaptureScope relaxed;
    for (const ArrayView* array : arrays) {
        const int found = array->on_host ? device : device_of(*array, device);
        if (found != device) {
            fail(Reason::wrong_cuda_context,
                 {"cannot show points on CUDA device ", device, " with colours on device ", found});
        }
        require_usable(*array, device, "the viewer");
        if (array->stream && detail::is_capturing(*array->stream)) {
            fail(Reason::stream_capturing,
                 "cannot show an array while a CUDA graph is being "
                 "captured; show it after replaying the graph");
        }
    }

    Context& context = Context::of(detail::CudaContext::current());
    const auto prepare = [&](const ShownArray& each) {
        return prepare_on_device(context, each, stream);
    };
    post(viewer, stream, prepared(shown, prepare), options);
    std::vector<Event> finished;
    finished.reserve(arrays.size());
    for (const ArrayView* array : arrays) finished.push_back(context.give_back(*array, stream));
    lock.unlock();
    for (const Event& event : finished) wait_for(event);
}

}  // namespace

void show(Viewer& viewer, const Shown& shown, const ShowOptions& options) {
    if (!shown.first.array.on_host) {
        show_on_device(viewer, shown, shown.first.array, options);
    } else if (shown.colors && !shown.colors->array.on_host) {
        show_on_device(viewer, shown, shown.colors->array, options);
    } else {
        post(viewer, nullptr, prepared(shown, prepare_on_host), options);
    }
}

}  // namespace glcu::python
