#pragma once

#include "viewer/session/stage_thread.hpp"

#include <glcu/detail/cuda/context.hpp>

#include <sys/types.h>

namespace glcu::viewer {

/// The caller's side of a Viewer.
class Session {
public:
    Session(const std::string& title, const ViewerOptions& options);

    void show(cudaStream_t stream, const Source& unchecked, ShowOptions options);
    void remove(const std::string& name);

    /// Waits for the queued copies, has the stage take the newest frames, and runs `work` there.
    void with_newest_frames(const std::function<void(Stage&)>& work);

    [[nodiscard]] StageThread& thread() { return thread_; }

    /// Whether this is a child of fork(), which has no copy of the thread.
    [[nodiscard]] bool is_forked() const;

private:
    /// Checks that the current context and the stream can be used.
    [[nodiscard]] Processor& cuda_processor(cudaStream_t stream);

    pid_t process_;
    Clock::duration interval_;

    std::mutex show_mutex_;  ///< Lets one caller at a time post frames and change the names.
    std::unique_ptr<Processor> host_ = make_host_processor();
    std::optional<detail::CudaContext> context_;
    std::unique_ptr<Processor> cuda_;

    StageThread thread_;  ///< It comes last, because it uses the processors.
};

}  // namespace glcu::viewer
