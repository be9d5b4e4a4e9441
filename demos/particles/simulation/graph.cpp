#include "particles/simulation/graph.hpp"

namespace demo::particles {
namespace {

/// Makes future work on `later` wait for the work already queued on `earlier`.
void chain_streams(cudaStream_t earlier, cudaStream_t later, cudaEvent_t event) {
    check(cudaEventRecord(event, earlier), "order the batches");
    check(cudaStreamWaitEvent(later, event), "order the batches");
}

}  // namespace

Graph::Graph(std::span<const Stream> streams, const std::function<void(cudaStream_t)>& prologue,
             std::span<const Stage> stages) {
    cudaStream_t main_stream = streams.front().get();
    const auto branches = streams.subspan(1);
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "create an event");
    const std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)> event_owner{event,
                                                                               cudaEventDestroy};

    cudaGraph_t graph = nullptr;
    check(cudaStreamBeginCapture(main_stream, cudaStreamCaptureModeThreadLocal), "capture a step");
    try {
        prologue(main_stream);
        for (const Stage& stage : stages) {
            for (const Stream& branch : branches) chain_streams(main_stream, branch.get(), event);
            for (unsigned i = 0; i < streams.size(); ++i) stage(streams[i].get(), i);
            for (const Stream& branch : branches) chain_streams(branch.get(), main_stream, event);
        }
    } catch (...) {
        if (cudaStreamEndCapture(main_stream, &graph) == cudaSuccess) cudaGraphDestroy(graph);
        throw;
    }
    check(cudaStreamEndCapture(main_stream, &graph), "capture a step");

    cudaGraphExec_t executable = nullptr;
    const cudaError_t status = cudaGraphInstantiate(&executable, graph);
    cudaGraphDestroy(graph);
    check(status, "instantiate a step's graph");
    graph_.reset(executable);
    check(cudaGraphUpload(executable, main_stream), "upload a step's graph");
    streams.front().synchronize();
}

void Graph::launch(cudaStream_t stream) const {
    // Call check() only on failure, since its string argument would allocate on every launch.
    const cudaError_t status = cudaGraphLaunch(graph_.get(), stream);
    if (status != cudaSuccess) check(status, "launch a step");
}

}  // namespace demo::particles
