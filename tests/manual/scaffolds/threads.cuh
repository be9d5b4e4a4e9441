#include "given.hpp"

namespace threads {

struct Simulation {
    size_t step(cudaStream_t stream);
    void write(cudaStream_t stream, glcu::Span<float4> places, glcu::Span<uchar4> colours);
};

cudaGraphExec_t capture_step(cudaStream_t stream, float4* points);
void draw(GLuint places, GLuint colours, size_t count);
__global__ void add_particles(glcu::Span<Particle> batch);

void shared_buffer(cudaStream_t stream, size_t count, GLuint vertex_array) {
#include "threads/sharedbuffer.1.cpp"
}

void pack(cudaStream_t stream, const std::vector<GLuint>& attachments, int width, int height) {
#include "threads/pack.1.cpp"
}

void worker(int device, Simulation& simulation) {
#include "threads/worker.1.cpp"
}

void swap_chain(int device, size_t capacity, Simulation& simulation) {
#include "threads/swapchain.1.cpp"
}

void uploader(cudaStream_t stream, const std::vector<Particle>& newborn, dim3 grid, dim3 block) {
#include "threads/uploader.1.cpp"
}

}  // namespace threads
