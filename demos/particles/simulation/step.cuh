#pragma once

// A step has three kernels. `claim_slots` and `scatter` finish a counting sort by cell, using
// counts that were taken when the particles were last stored. `advance` then does the physics.

#include "particles/simulation/store.cuh"

#include <cub/block/block_scan.cuh>

namespace demo::particles {

/// Identifies one of the launches that share a stage. Their blocks are interleaved, so every launch
/// has work even when few particles are alive.
struct Batch {
    unsigned index = 0;
    unsigned count = 1;

    [[nodiscard]] __device__ unsigned block() const { return blockIdx.x * count + index; }
};

/// Programmatic dependent launch: lets the next kernel start early, and waits for the previous
/// kernel if this one started early.
__device__ inline void overlap_launches() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
    cudaGridDependencySynchronize();
#endif
}

/// The number of cells that one block of `claim_slots` handles. It covers whole rows, with four
/// cells per thread.
template <int Threads>
__host__ __device__ int tile_cells(const Grid& grid) {
    static_assert(4 * Threads >= Grid::max_side + 4);
    return 4 * Threads / grid.row() * grid.row();
}

/// Turns the cell counts into each cell's first slot, and clears the counts. Only the cells of one
/// row need to be adjacent in `sorted`, so a block claims its slots with one atomic and never waits
/// for another block.
template <int Threads>
__global__ __launch_bounds__(Threads) void claim_slots(Store store) {
    using Scan = cub::BlockScan<unsigned, Threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage scratch;
    __shared__ unsigned base;
    overlap_launches();

    const int tile = tile_cells<Threads>(store.grid);
    const int in_tile = 4 * static_cast<int>(threadIdx.x);
    const int cell = static_cast<int>(blockIdx.x) * tile + in_tile;
    const bool inside = in_tile < tile && cell < store.grid.cells();
    auto* const cell_counts = reinterpret_cast<uint4*>(store.cell_counts);
    const uint4 counts = inside ? cell_counts[cell / 4] : uint4{};
    const unsigned sum = counts.x + counts.y + counts.z + counts.w;
    if (sum != 0) cell_counts[cell / 4] = {};

    unsigned before = 0;
    unsigned total = 0;
    Scan{scratch}.ExclusiveSum(sum, before, total);
    if (threadIdx.x == 0) base = total == 0 ? 0 : atomicAdd(&store.state->claimed, total);
    __syncthreads();

    if (!inside) return;
    const unsigned first = base + before;
    reinterpret_cast<uint4*>(store.cursors)[cell / 4] = {
        first, first + counts.x, first + counts.x + counts.y, first + sum - counts.w};
}

/// Copies the living particles to their cells' slots.
template <int Threads>
__global__ __launch_bounds__(Threads) void scatter(Store store, Batch batch) {
    overlap_launches();
    const unsigned i = batch.block() * Threads + threadIdx.x;
    if (i == 0) store.state->sorted_count = store.state->claimed;
    if (i >= store.state->count) return;
    const float4 place = store.current.position_life[i];
    const float4 motion = store.current.velocity_colour[i];
    if (!physics::alive(place.w)) return;
    const unsigned slot =
        atomicAdd(&store.cursors[store.grid.cell_of(ParticleArrays::xyz(place))], 1U);
    store.sorted.position_life[slot] = place;
    store.sorted.velocity_colour[slot] = motion;
}

/// The tuning parameters of the `advance` kernel.
template <int Threads, int Lanes, int Chunk, int Pending>
struct Layout {
    static constexpr int threads = Threads;
    static constexpr int lanes = Lanes;      ///< The threads that share a particle's nine rows.
    static constexpr int chunk = Chunk;      ///< The candidates loaded at once.
    static constexpr int pending = Pending;  ///< The capacity of a thread's contact list.

    static constexpr int per_warp = 32 / Lanes;
    static constexpr int per_block = Threads / 32 * per_warp;

    static_assert(9 % Lanes == 0 && Chunk <= Store::padding && Chunk < Pending);
};

/// Sums the pushes on one particle. Few candidates touch it, but nearly always some thread of the
/// warp has a contact. To avoid divergence, contacts are collected in a list first and evaluated
/// together.
template <class L>
class Contacts {
public:
    /// `lists` is a shared array of `L::pending` by `L::threads`, with a column for each thread.
    __device__ Contacts(const Store& store, unsigned self, const Particle& particle,
                        unsigned* lists)
        : sorted_{store.sorted},
          parameters_{store.state->parameters},
          self_{self},
          particle_{particle},
          lists_{lists} {}

    __device__ void search(unsigned begin, unsigned end) {
        using physics::operator-;
#pragma unroll 1
        for (unsigned first = begin; first < end; first += L::chunk) {
            if (top_ >= (L::pending - L::chunk) * stride) flush();
            const float4* const candidates = sorted_.position_life + first;
            float4 position_life[L::chunk];
#pragma unroll
            for (int k = 0; k < L::chunk; ++k) position_life[k] = candidates[k];
#pragma unroll
            for (int k = 0; k < L::chunk; ++k) {
                const float3 offset = ParticleArrays::xyz(position_life[k]) - particle_.position;
                const bool touching = physics::touches(offset, reach());
                // An unconditional store lets the compiler issue all the loads before the first
                // test.
                entry(top_) = first + k;
                if (touching && first + k < end) top_ += stride;
            }
        }
    }

    __device__ float3 sum() {
        flush();
        return sum_;
    }

private:
    // Entries are addressed by byte offset, which removes the address arithmetic from the innermost
    // loop.
    static constexpr unsigned stride = L::threads * sizeof(unsigned);

    __device__ static unsigned bottom() { return threadIdx.x * sizeof(unsigned); }

    [[nodiscard]] __device__ unsigned& entry(unsigned offset) const {
        return *reinterpret_cast<unsigned*>(reinterpret_cast<char*>(lists_) + offset);
    }

    [[nodiscard]] __device__ float reach() const { return 2 * parameters_.radius; }

    [[nodiscard]] __device__ float3 push_from(unsigned other) const {
        using physics::operator-;
        const Particle neighbour = sorted_.load(other);
        return physics::push(parameters_, neighbour.position - particle_.position,
                             neighbour.velocity - particle_.velocity, reach());
    }

    /// Evaluates the listed contacts two at a time, and empties the list. An odd last contact is
    /// paired with the particle itself, which adds zero.
    __device__ void flush() {
        using physics::operator+;
        entry(top_) = self_;
#pragma unroll 1
        for (unsigned at = bottom(); at < top_; at += 2 * stride) {
            sum_ = sum_ + push_from(entry(at)) + push_from(entry(at + stride));
        }
        top_ = bottom();
    }

    ParticleArrays sorted_;
    Parameters parameters_;
    unsigned self_;
    Particle particle_;
    unsigned* lists_;
    unsigned top_ = bottom();  ///< The offset of the list's next entry.
    float3 sum_{};
};

/// Collides, moves and ages the sorted particles, and stores them in that order.
template <class L>
__global__ __launch_bounds__(L::threads) void advance(Store store, Batch batch) {
    __shared__ unsigned lists[L::pending * L::threads];
    overlap_launches();

    const unsigned count = store.state->sorted_count;
    if (batch.block() == 0 && threadIdx.x == 0) {
        store.state->count = count;
        store.state->claimed = 0;
    }
    const unsigned lane = threadIdx.x % 32;
    const unsigned i =
        batch.block() * L::per_block + threadIdx.x / 32 * L::per_warp + lane / L::lanes;
    const bool active = i < count && lane < L::per_warp * L::lanes;
    const unsigned active_mask = __ballot_sync(~0U, active);
    if (!active) return;

    const Particle particle = store.sorted.load(i);
    const int own_cell = store.grid.cell_of(particle.position);
    const int share = static_cast<int>(lane % L::lanes);
    Contacts<L> contacts{store, i, particle, lists};

    // The three cells of a neighbouring row are one range of slots.
    constexpr int rows = L::lanes == 9 ? 1 : 3;
#pragma unroll 1
    for (int group = share; group < 9 / rows; group += L::lanes) {
        uint2 ranges[rows];
#pragma unroll
        for (int k = 0; k < rows; ++k) {
            const unsigned* const ends =
                store.cursors + store.grid.in_neighbour_row(own_cell, group * rows + k);
            ranges[k] = {ends[-2], ends[1]};
        }
#pragma unroll
        for (const uint2 range : ranges) contacts.search(range.x, range.y);
    }

    const float3 own = contacts.sum();
    float3 pushes = own;
#pragma unroll
    for (int k = 1; k < L::lanes; ++k) {
        pushes.x += __shfl_down_sync(active_mask, own.x, k);
        pushes.y += __shfl_down_sync(active_mask, own.y, k);
        pushes.z += __shfl_down_sync(active_mask, own.z, k);
    }
    if (share == 0) store.put(i, physics::advanced(store.state->parameters, particle, pushes));
}

}  // namespace demo::particles
