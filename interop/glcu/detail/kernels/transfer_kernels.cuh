#pragma once

// The kernels of glcu::transfer, and the choice between them. They are all templates, so a program
// compiles only those that the types of its calls can lead to.

#include "glcu/detail/cuda/check.hpp"
#include "glcu/detail/kernels/transfer_video.hpp"

namespace glcu::detail {

/// What the type of an argument of transfer() says about it.
template <class Argument>
struct TransferArgument {
    static constexpr bool is_source =
        std::is_convertible_v<Argument, AnyPixels> || std::is_same_v<Argument, VideoFrame>;
    static constexpr bool is_destination = std::is_convertible_v<Argument, AnyPixels>;
    static constexpr bool is_surface = false;
};

template <>
struct TransferArgument<AnySurface> {
    static constexpr bool is_source = true;
    static constexpr bool is_destination = true;
    static constexpr bool is_surface = true;

    template <class Texel>
    static constexpr bool may_hold = true;
};

template <class T, Shape S>
struct TransferArgument<Surface<T, S>> {
    static constexpr bool is_source = true;
    static constexpr bool is_destination = true;
    static constexpr bool is_surface = true;

    template <class Texel>
    static constexpr bool may_hold =
        Texel::channels == TexelTraits<Mutable<T>>::channels && Texel::bytes == sizeof(T);
};

template <class From, class To>
constexpr bool can_transfer =
    TransferArgument<From>::is_source && TransferArgument<To>::is_destination;

template <class Argument>
constexpr bool is_surface = TransferArgument<Argument>::is_surface;

template <class Argument>
constexpr bool has_const_elements = false;
template <class T>
constexpr bool has_const_elements<Pixels<const T>> = true;
template <class T, Shape S>
constexpr bool has_const_elements<Surface<const T, S>> = true;

/// CUDA's surface calls. They are declared for the host too, because their callers are.
struct DeviceSurfaces {
    template <class T>
    GLCU_HOST_DEVICE static T read([[maybe_unused]] const TransferSide& side,
                                   [[maybe_unused]] int3 at) {
        T word{};
#if defined(__CUDA_ARCH__)
        if (side.place == Place::flat) {
            surf2Dread(&word, side.handles[0], at.x, at.y, cudaBoundaryModeZero);
        } else if (side.place == Place::volume) {
            surf3Dread(&word, side.handles[0], at.x, at.y, at.z, cudaBoundaryModeZero);
        } else if (side.place == Place::layers) {
            surf2DLayeredread(&word, side.handles[0], at.x, at.y, at.z, cudaBoundaryModeZero);
        } else {
            surf2Dread(&word, side.handles[at.z], at.x, at.y, cudaBoundaryModeZero);
        }
#endif
        return word;
    }

    template <class T>
    GLCU_HOST_DEVICE static void write([[maybe_unused]] const TransferSide& side,
                                       [[maybe_unused]] int3 at, [[maybe_unused]] T word) {
#if defined(__CUDA_ARCH__)
        if (side.place == Place::flat) {
            surf2Dwrite(word, side.handles[0], at.x, at.y, cudaBoundaryModeZero);
        } else if (side.place == Place::volume) {
            surf3Dwrite(word, side.handles[0], at.x, at.y, at.z, cudaBoundaryModeZero);
        } else if (side.place == Place::layers) {
            surf2DLayeredwrite(word, side.handles[0], at.x, at.y, at.z, cudaBoundaryModeZero);
        } else {
            surf2Dwrite(word, side.handles[at.z], at.x, at.y, cudaBoundaryModeZero);
        }
#endif
    }
};

template <class Surfaces>
__global__ void __launch_bounds__(tile_threads) general_transfer_kernel(const TransferJob job) {
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    if (x >= static_cast<unsigned>(job.extent.x)) return;
    // Pixels in memory can have more rows and slices than a grid can.
    for (unsigned z = blockIdx.z; z < static_cast<unsigned>(job.extent.z); z += gridDim.z) {
        for (unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
             y < static_cast<unsigned>(job.extent.y); y += gridDim.y * blockDim.y) {
            detail::transfer_texel<Surfaces>(
                job, {static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)});
        }
    }
}

// Six blocks on each multiprocessor are fastest, so the compiler must leave registers for six.
// Turing has threads for only four. On some cards, shared memory holds fewer of the largest tiles.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 750
constexpr int resident_tiles = 4;
#else
constexpr int resident_tiles = 6;
#endif

/// `Work` is a TileToSurface or a TileFromSurface.
template <class Work>
__global__ void __launch_bounds__(tile_threads, resident_tiles)
    tiled_transfer_kernel(const TransferJob job, const TilePlan tiling) {
    extern __shared__ uint4 glcu_transfer_stage[];
    const Work work{job, tiling, blockIdx, reinterpret_cast<std::byte*>(glcu_transfer_stage)};
    if (!work.exists()) return;
    work.first(static_cast<int>(threadIdx.x));
    __syncthreads();
    work.second(static_cast<int>(threadIdx.x));
}

template <class Texel>
__global__ void __launch_bounds__(tile_threads)
    video_transfer_kernel(const TransferJob job, const VideoPlan plan) {
    detail::transfer_video<DeviceSurfaces, Texel>(job, plan, blockIdx, threadIdx);
}

template <class Kernel, class... Arguments>
void launch_transfer_kernel(cudaStream_t stream, Kernel kernel, dim3 grid, dim3 block,
                            int shared_bytes, Arguments... arguments) {
    // Unlike <<<...>>>, cudaLaunchKernel returns its own status and leaves an earlier error
    // pending.
    void* addresses[] = {&arguments...};
    detail::check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), grid, block, addresses,
                                   static_cast<size_t>(shared_bytes), stream),
                  "launching glcu::transfer");
}

/// Launches the tuned kernel for `Texel` and returns true, if there is one and it suits the job.
template <class From, class To, class Texel>
bool launch_tuned([[maybe_unused]] cudaStream_t stream, [[maybe_unused]] const TransferJob& job) {
    constexpr bool video = std::is_same_v<From, VideoFrame>;
    using SurfaceArgument = TransferArgument<std::conditional_t<is_surface<To>, To, From>>;
    if constexpr (!SurfaceArgument::template may_hold<Texel> || (video && Texel::channels != 4)) {
        return false;
    } else if constexpr (video) {
        if (!Texel::suits(job) || !suits_video_kernel(job)) return false;
        const VideoPlan plan = plan_video(job);
        detail::launch_transfer_kernel(stream, video_transfer_kernel<Texel>, plan.grid, plan.block,
                                       0, job, plan);
        return true;
    } else {
        const TilePlan plan = Texel::suits(job) ? plan_tiling(job) : TilePlan{};
        if (plan.planes == 0) return false;
        using Work = std::conditional_t<is_surface<To>, TileToSurface<DeviceSurfaces, Texel>,
                                        TileFromSurface<DeviceSurfaces, Texel>>;
        detail::launch_transfer_kernel(stream, tiled_transfer_kernel<Work>, plan.grid,
                                       dim3{tile_threads}, plan.stage_bytes(), job, plan);
        return true;
    }
}

template <class From, class To, class... Texels>
bool launch_any_tuned(cudaStream_t stream, const TransferJob& job,
                      TexelList<Texels...> /*texels*/) {
    return (detail::launch_tuned<From, To, Texels>(stream, job) || ...);
}

template <class Surfaces>
void launch_general(cudaStream_t stream, const TransferJob& job) {
    // A warp covers two rows, because a sector of a surface does.
    const dim3 block = job.extent.y == 1 ? dim3{tile_threads} : dim3{16, tile_threads / 16};
    const auto blocks = [](int count, unsigned each) {
        return parts_of(count, static_cast<int>(each));
    };
    const auto limited = [](unsigned count) { return count < 65535 ? count : 65535; };
    const dim3 grid{blocks(job.extent.x, block.x), limited(blocks(job.extent.y, block.y)),
                    limited(blocks(job.extent.z, 1))};
    detail::launch_transfer_kernel(stream, general_transfer_kernel<Surfaces>, grid, block, 0, job);
}

template <class From, class To>
void launch_transfer(cudaStream_t stream, const TransferPlan& plan) {
    static_assert(!has_const_elements<To>,
                  "glcu: cannot transfer to a surface or to pixels of a const type");
    if (plan.from.empty()) return;
    require_device_memory("source", plan.from);
    require_device_memory("destination", plan.to);
    if constexpr (is_surface<From> != is_surface<To>) {
        if (detail::launch_any_tuned<From, To>(stream, plan.job, TiledTexels{})) return;
    }
    detail::launch_general<DeviceSurfaces>(stream, plan.job);
}

}  // namespace glcu::detail
