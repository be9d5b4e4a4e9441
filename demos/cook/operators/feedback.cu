// Shows an operator built as a shared library. Each instance keeps its own previous frame, so two
// instances in a chain do not interfere.

#include "attributes.h"

#include <new>
#include <string_view>
#include <utility>

namespace {

/// The previous result and the next one. They need separate buffers, because with drift each thread
/// reads a different texel from the one that it writes.
struct History {
    float4* memory = nullptr;
    float4* past = nullptr;
    float4* next = nullptr;
    int3 extent{};
};

__global__ void blend(Inputs inputs, Outputs outputs, History history) {
    const int3 p = glcu::op::thread_position();
    const auto& image = outputs.image;
    if (!image.contains(p.x, p.y)) return;

    const auto index = [&](int x, int y) { return static_cast<size_t>(y) * image.width + x; };
    const int2 from{p.x - inputs.drift.x, p.y - inputs.drift.y};
    const float4 past =
        image.contains(from.x, from.y) ? history.past[index(from.x, from.y)] : float4{};
    float share = inputs.persistence;
    if (!inputs.mask.empty()) {
        share *= inputs.mask.sample((p.x + 0.5F) / image.width, (p.y + 0.5F) / image.height).x;
    }
    const float4 now = inputs.image.read(p.x, p.y);
    const float4 result{now.x + (past.x - now.x) * share, now.y + (past.y - now.y) * share,
                        now.z + (past.z - now.z) * share, now.w};
    history.next[index(p.x, p.y)] = result;
    image.write(p.x, p.y, result);
}

/// Reallocates the history, and clears it to black, if the image's size has changed.
cudaError_t fit(History& history, int3 extent, cudaStream_t stream) {
    if (extent.x == history.extent.x && extent.y == history.extent.y) return cudaSuccess;
    cudaFree(std::exchange(history, {}).memory);
    const size_t texels = static_cast<size_t>(extent.x) * extent.y;
    float4* memory = nullptr;
    if (const cudaError_t status = cudaMalloc(&memory, 2 * texels * sizeof(float4))) return status;
    history = {memory, memory, memory + texels, extent};
    return cudaMemsetAsync(history.past, 0, texels * sizeof(float4), stream);
}

}  // namespace

unsigned glcu_operator_abi() { return GLCU_OPERATOR_ABI; }
unsigned long long glcu_operator_stamp() { return GLCU_OPERATOR_STAMP; }

const char* glcu_operator_attach(const GlcuCall* /*call*/, void** state) {
    *state = new (std::nothrow) History;
    return *state == nullptr ? "out of memory" : nullptr;
}

void glcu_operator_detach(void* state) {
    const auto* history = static_cast<History*>(state);
    cudaFree(history->memory);
    delete history;
}

int glcu_operator_wants(void* /*state*/, const GlcuCall* call, const char* input) {
    return std::string_view{input} != "mask" || static_cast<const Inputs*>(call->inputs)->masked;
}

const char* glcu_operator_execute(void* state, const GlcuCall* call) {
    auto& history = *static_cast<History*>(state);
    const auto& inputs = *static_cast<const Inputs*>(call->inputs);
    const auto& outputs = *static_cast<const Outputs*>(call->outputs);
    if (outputs.image.empty()) return nullptr;

    const int3 extent = outputs.image.extent();
    cudaError_t status = fit(history, extent, call->stream);
    if (status == cudaSuccess) {
        const dim3 block{32, 8};
        const dim3 grid{(extent.x + block.x - 1) / block.x, (extent.y + block.y - 1) / block.y};
        blend<<<grid, block, 0, call->stream>>>(inputs, outputs, history);
        std::swap(history.past, history.next);
        status = cudaGetLastError();
    }
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}
