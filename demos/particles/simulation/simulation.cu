#include "particles/simulation/simulation.hpp"

#include "common/cuda.hpp"
#include "common/errors.hpp"
#include "particles/simulation/graph.hpp"
#include "particles/simulation/step.cuh"

#include <algorithm>
#include <string>

namespace demo::particles {
namespace {

constexpr int threads = 256;
constexpr int claim_threads = 512;

// With one thread each, few particles cannot fill a GPU, and a step takes as long as one thread's
// chain of dependent loads. Three threads per particle shorten that chain.
using SmallLayout = Layout<256, 3, 4, 16>;
using LargeLayout = Layout<256, 1, 3, 24>;
constexpr unsigned small_capacity = 65536;

__device__ unsigned thread_index() { return blockIdx.x * threads + threadIdx.x; }

__global__ void store_parameters(Store store, Parameters parameters) {
    store.state->parameters = parameters;
}

__global__ void admit(Store store, const Particle* particles, unsigned count) {
    const unsigned i = thread_index();
    const unsigned slot = store.state->count + i;
    if (i >= count || slot >= store.capacity) return;
    store.put(slot, physics::admitted(store.state->parameters, particles[i]));
}

__global__ void count_admitted(Store store, unsigned count) {
    store.state->count = min(store.state->count + count, store.capacity);
}

__global__ void write_vertices(Store store, float4* positions, uchar4* colours, unsigned room) {
    const unsigned i = thread_index();
    if (i >= min(room, store.state->count)) return;
    const auto [position, lifetime, velocity, colour] = store.current.load(i);
    positions[i] = {position.x, position.y, position.z, lifetime};
    colours[i] = colour;
}

/// Returns at least 1, since a launch with no blocks is an error.
unsigned blocks_for(std::size_t items, std::size_t per_block) {
    return static_cast<unsigned>(std::max<std::size_t>((items + per_block - 1) / per_block, 1));
}

struct Launch {
    cudaStream_t stream;
    unsigned blocks = 1;
    unsigned block_size = threads;
    bool early = false;  ///< May overlap the previous kernel: see overlap_launches().

    template <class... Arguments>
    void operator()(void (*kernel)(Arguments...),
                    std::type_identity_t<Arguments>... arguments) const {
        cudaLaunchAttribute attribute{};
        attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
        attribute.val.programmaticStreamSerializationAllowed = 1;
        const cudaLaunchConfig_t config{blocks, block_size, 0, stream, &attribute, early ? 1U : 0U};
        const cudaError_t status = cudaLaunchKernelEx(&config, kernel, arguments...);
        if (status != cudaSuccess) check(status, "launch a particle kernel");
    }
};

/// Querying a kernel also loads it. Otherwise lazy loading could make its first launch wait for the
/// whole device.
template <class Kernel>
cudaFuncAttributes attributes_of(Kernel* kernel) {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel), "load the particle kernels");
    return attributes;
}

template <class L>
Graph capture_step(const Store& store, std::span<const Stream> streams) {
    const auto batches = static_cast<unsigned>(streams.size());
    const bool early = attributes_of(advance<L>).ptxVersion >= 90 && batches == 1;
    const auto stage = [&](void (*kernel)(Store, Batch), unsigned block_size, unsigned per_block) {
        const unsigned blocks = blocks_for(store.capacity, per_block * batches);
        return [=](cudaStream_t stream, unsigned index) {
            Launch{stream, blocks, block_size, early}(kernel, store, Batch{index, batches});
        };
    };
    const auto claim = [&](cudaStream_t stream) {
        const unsigned tiles =
            blocks_for(store.grid.cells(), tile_cells<claim_threads>(store.grid));
        Launch{stream, tiles, claim_threads}(claim_slots<claim_threads>, store);
    };
    const Graph::Stage stages[]{stage(scatter<threads>, threads, threads),
                                stage(advance<L>, L::threads, L::per_block)};
    return {streams, claim, stages};
}

/// Lays the arrays out in one allocation.
class Arena {
public:
    /// If `memory` is null, the arena only measures the size needed.
    explicit Arena(std::byte* memory = nullptr) : memory_{memory} {}

    Store lay_out(std::size_t capacity, float radius) {
        const Grid grid{capacity, radius};
        const std::size_t padded = capacity + Store::padding;
        return {grid,
                static_cast<unsigned>(capacity),
                take<State>(1),
                {take<float4>(capacity), take<float4>(capacity)},
                {take<float4>(padded), take<float4>(padded)},
                take<unsigned>(grid.cells()),
                take<unsigned>(grid.cells())};
    }

    [[nodiscard]] std::size_t used() const { return used_; }

private:
    template <class T>
    T* take(std::size_t count) {
        constexpr std::size_t alignment = 256;
        T* const array = memory_ == nullptr ? nullptr : reinterpret_cast<T*>(memory_ + used_);
        used_ += (count * sizeof(T) + alignment - 1) / alignment * alignment;
        return array;
    }

    std::byte* memory_;
    std::size_t used_ = 0;
};

DeviceArray<std::byte> allocate(std::size_t capacity, float radius) {
    const std::size_t needed = Simulation::bytes_needed(capacity, radius);
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total), "query the GPU's memory");
    if (needed > available) {
        throw BadInput{std::to_string(capacity) + " particles need " +
                       std::to_string(needed >> 20) + " MiB, but the GPU has " +
                       std::to_string(available >> 20) + " MiB free"};
    }
    return DeviceArray<std::byte>{needed};
}

template <class T>
std::vector<T> fetch(cudaStream_t stream, const T* source, std::size_t count) {
    std::vector<T> host(count);
    check(cudaMemcpyAsync(host.data(), source, count * sizeof(T), cudaMemcpyDeviceToHost, stream),
          "read the particles");
    check(cudaStreamSynchronize(stream), "run the simulation");
    return host;
}

}  // namespace

struct Simulation::Parts {
    Parts(std::size_t capacity, const Parameters& initial, int batches)
        : parameters{initial},
          max_radius{initial.radius},
          memory{allocate(capacity, max_radius)},
          store{Arena{memory.data()}.lay_out(capacity, max_radius)},
          streams(batches),
          step{capacity <= small_capacity ? capture_step<SmallLayout>(store, streams)
                                          : capture_step<LargeLayout>(store, streams)} {}

    Parameters parameters;
    float max_radius;
    DeviceArray<std::byte> memory;
    Store store;
    std::vector<Stream> streams;
    Graph step;
};

std::size_t Simulation::bytes_needed(std::size_t capacity, float radius) {
    check_capacity(capacity);
    check_parameters({.radius = radius}, radius);
    Arena arena;
    arena.lay_out(capacity, radius);
    return arena.used();
}

Simulation::Simulation(std::size_t capacity, const Parameters& parameters, int batches) {
    check_capacity(capacity);
    check_parameters(parameters, parameters.radius);
    if (batches < 1 || batches > max_batches) {
        throw BadInput{"the number of batches must be from 1 to " + std::to_string(max_batches) +
                       ", not " + std::to_string(batches)};
    }
    parts_ = std::make_unique<Parts>(capacity, parameters, batches);
    attributes_of(admit);
    attributes_of(count_admitted);
    attributes_of(write_vertices);

    const Stream& stream = parts_->streams.front();
    check(cudaMemsetAsync(parts_->memory.data(), 0, parts_->memory.size(), stream.get()),
          "clear the particles");
    set_parameters(stream.get(), parameters);
    stream.synchronize();
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::set_parameters(cudaStream_t stream, const Parameters& parameters) {
    check_parameters(parameters, parts_->max_radius);
    Launch{stream, 1, 1}(store_parameters, parts_->store, parameters);
    parts_->parameters = parameters;
}

void Simulation::append(cudaStream_t stream, glcu::Span<const Particle> particles) {
    if (particles.empty()) return;
    const auto count = static_cast<unsigned>(std::min(particles.size(), capacity()));
    Launch{stream, blocks_for(count, threads)}(admit, parts_->store, particles.data(), count);
    Launch{stream, 1, 1}(count_admitted, parts_->store, count);
}

void Simulation::step(cudaStream_t stream) { parts_->step.launch(stream); }

void Simulation::reset(cudaStream_t stream) {
    const Store& store = parts_->store;
    check(cudaMemsetAsync(store.cell_counts, 0, store.grid.cells() * sizeof(unsigned), stream),
          "clear the grid");
    check(cudaMemsetAsync(&store.state->count, 0, sizeof(unsigned), stream), "clear the count");
}

void Simulation::write(cudaStream_t stream, glcu::Span<float4> positions,
                       glcu::Span<uchar4> colours) const {
    const auto room =
        static_cast<unsigned>(std::min({capacity(), positions.size(), colours.size()}));
    Launch{stream, blocks_for(room, threads)}(write_vertices, parts_->store, positions.data(),
                                              colours.data(), room);
}

std::size_t Simulation::count(cudaStream_t stream) const {
    // Synchronise first. A copy to pageable memory would wait inside the driver, where it can block
    // other threads' calls.
    check(cudaStreamSynchronize(stream), "run the simulation");
    return fetch(stream, device_count(), 1).front();
}

const unsigned* Simulation::device_count() const noexcept { return &parts_->store.state->count; }

std::vector<Particle> Simulation::download(cudaStream_t stream) const {
    std::vector<Particle> particles(count(stream));
    if (particles.empty()) return particles;
    const auto position_life = fetch(stream, parts_->store.current.position_life, particles.size());
    const auto velocity_colour =
        fetch(stream, parts_->store.current.velocity_colour, particles.size());
    std::ranges::transform(position_life, velocity_colour, particles.begin(), ParticleArrays::join);
    return particles;
}

std::size_t Simulation::capacity() const noexcept { return parts_->store.capacity; }
const Parameters& Simulation::parameters() const noexcept { return parts_->parameters; }

}  // namespace demo::particles
