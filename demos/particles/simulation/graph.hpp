#pragma once

#include "common/cuda.hpp"

#include <functional>
#include <memory>
#include <span>

namespace demo::particles {

/// A CUDA graph that is captured once and launched many times.
class Graph {
public:
    /// Queues one batch of a stage. The arguments are the batch's stream and index.
    using Stage = std::function<void(cudaStream_t, unsigned)>;

    /// Captures `prologue` on the first stream, then each stage on all the streams. A stage starts
    /// after every batch of the previous stage has finished.
    Graph(std::span<const Stream> streams, const std::function<void(cudaStream_t)>& prologue,
          std::span<const Stage> stages);

    void launch(cudaStream_t stream) const;

private:
    struct Destroy {
        void operator()(cudaGraphExec_t graph) const noexcept { cudaGraphExecDestroy(graph); }
    };
    std::unique_ptr<CUgraphExec_st, Destroy> graph_;
};

}  // namespace demo::particles
