// The package's kernels, as work on a stream of the stand-in. Each runs the real kernel's code for
// one element or texel in a loop.

#include "core/kernels.hpp"

#include <algorithm>

#include <glcu/detail/kernels/transfer_video.hpp>

#include "fake_cuda/calls.hpp"

namespace glcu::python {
namespace {

/// The stand-in's arrays are tightly packed rows in host memory.
struct StandInSurfaces {
    template <class T>
    static T read(const detail::TransferSide& side, int3 at) {
        return load_element<T>(address(side, at));
    }

    template <class T>
    static void write(const detail::TransferSide& side, int3 at, T word) {
        std::memcpy(address(side, at), &word, sizeof word);
    }

private:
    static std::byte* address(const detail::TransferSide& side, int3 at) {
        const bool by_face = side.place == detail::Place::faces;
        const fake_cuda::Array& array =
            fake_cuda::state().objects.at(side.handles[by_face ? at.z : 0]).array;
        const size_t row_bytes = array.extent.width * fake_cuda::texel_bytes(array.format);
        const size_t row = (by_face ? 0 : static_cast<size_t>(at.z) * array.extent.height) +
                           static_cast<size_t>(at.y);
        return &array.storage->at(array.offset + row * row_bytes + static_cast<size_t>(at.x));
    }
};

/// Records a violation if the memory has been freed by the time that a kernel runs.
bool is_allocated(const std::byte* address) {
    const bool found = std::ranges::any_of(fake_cuda::state().blocks, [&](const auto& block) {
        return fake_cuda::to_serial(address) - fake_cuda::to_serial(block.first) <
               block.second.size;
    });
    return fake_cuda::expect(found, "a kernel uses memory that is not allocated");
}

void launch(cudaStream_t stream, const fake_cuda::Work& kernel) {
    detail::check(fake_cuda::call([&] { enqueue(*fake_cuda::find_stream(stream), kernel); }),
                  "launching a kernel");
}

void launch_plan(cudaStream_t stream, const detail::TransferPlan& plan) {
    if (plan.from.empty()) return;
    detail::require_device_memory("source", plan.from);
    detail::require_device_memory("destination", plan.to);
    launch(stream, [job = plan.job] {
        if (!is_allocated(job.from.is_surface() ? job.to.data : job.from.data)) return;
        for (int z = 0; z < job.extent.z; ++z) {
            for (int y = 0; y < job.extent.y; ++y) {
                for (int x = 0; x < job.extent.x; ++x)
                    detail::transfer_texel<StandInSurfaces>(job, {x, y, z});
            }
        }
    });
}

}  // namespace

void launch_transfer(cudaStream_t stream, const AnyPixels& from, const AnySurface& to,
                     const TransferOptions& options) {
    launch_plan(stream, detail::plan_transfer(detail::operand(from), detail::operand(to), options));
}

void launch_transfer(cudaStream_t stream, const AnySurface& from, const AnyPixels& to,
                     const TransferOptions& options) {
    launch_plan(stream, detail::plan_transfer(detail::operand(from), detail::operand(to), options));
}

void launch_transfer(cudaStream_t stream, const AnyPixels& from, const AnyPixels& to,
                     const TransferOptions& options) {
    launch_plan(stream, detail::plan_transfer(detail::operand(from), detail::operand(to), options));
}

void launch_elements(cudaStream_t stream, const ElementJob& job) {
    launch(stream, [job] {
        if (!is_allocated(job.from.data) || !is_allocated(job.to.data)) return;
        const auto is_aligned = [](const ElementSide& side, int size) {
            return reinterpret_cast<std::intptr_t>(side.data) % size == 0;
        };
        fake_cuda::expect(is_aligned(job.from, job.size) &&
                              (job.to.dtype != job.from.dtype || is_aligned(job.to, job.size)),
                          "a kernel uses a misaligned address");
        for (std::int64_t index = 0; index < job.count; ++index) copy_element(job, index);
    });
}

void launch_merge(cudaStream_t stream, const MergeJob& job) {
    launch(stream, [job] {
        if (!is_allocated(job.ours) || !is_allocated(job.base) || !is_allocated(job.theirs)) return;
        for (std::int64_t index = 0; index < job.count; ++index) merge_element(job, index);
    });
}

}  // namespace glcu::python
