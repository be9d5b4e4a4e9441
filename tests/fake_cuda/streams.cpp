// Streams, events, capture and graphs.

#include <algorithm>
#include <utility>

#include "fake_cuda/calls.hpp"

namespace fake_cuda {
namespace {

Serial add_stream(Stream stream) {
    stream.context = &current_context();
    stream.id = next_serial();
    return add(state().streams, std::make_shared<Stream>(std::move(stream)));
}

/// The legacy stream and the blocking streams of a context wait for each other.
bool joined(const Stream& a, const Stream& b) {
    return &a != &b && a.context == b.context && a.blocking && b.blocking && (a.legacy || b.legacy);
}

void run_own(Stream& stream, Serial moment) {
    while (!stream.queue.empty() && stream.queue.front().first <= moment) {
        stream.queue.front().second();
        stream.queue.pop_front();
    }
}

/// Runs the stream up to `mark`, and records that the host has waited for it.
void reach(const Mark& mark) {
    if (!mark.stream) return;
    require_success(mark.stream->context->fault);
    run(*mark.stream, mark.moment);
    mark.stream->awaited = std::max(mark.stream->awaited, mark.moment);
}

/// Work runs as late as possible, so the first query finds it unfinished. That query then runs it,
/// so that a loop which polls comes to an end.
void query(const Mark& mark) {
    if (!mark.stream) return;
    const auto& queue = mark.stream->queue;
    if (queue.empty() || queue.front().first > mark.moment) {
        reach(mark);
        return;
    }
    if (state().settings.queries_run_work) run(*mark.stream, mark.moment);
    require_success(cudaErrorNotReady);
}

Mark end_of(cudaStream_t handle) {
    const auto stream = find_stream(handle);
    refuse_if_captured(*stream);
    return {stream, next_serial()};
}

}  // namespace

std::shared_ptr<Stream> find_stream(cudaStream_t handle) {
    if (handle != nullptr && handle != cudaStreamLegacy && handle != cudaStreamPerThread) {
        return find(state().streams, handle);
    }
    const Context* context = &current_context();
    const bool legacy = handle != cudaStreamPerThread;
    const std::thread::id thread = legacy ? std::thread::id{} : std::this_thread::get_id();
    for (const auto& [serial, stream] : state().streams) {
        if (stream->legacy == legacy && stream->thread == thread && stream->context == context)
            return stream;
    }
    return state().streams.at(add_stream({.legacy = legacy, .thread = thread}));
}

void enqueue(Stream& stream, Work work) {
    if (stream.capture) {
        require(!stream.capture->ruined, cudaErrorStreamCaptureInvalidated);
        stream.capture->work.push_back(std::move(work));
        return;
    }
    run(stream, 0);
    stream.queue.emplace_back(next_serial(), std::move(work));
}

void run(Stream& stream, Serial moment) {
    for (const auto& [serial, other] : state().streams) {
        if (joined(stream, *other)) run_own(*other, next_serial());
    }
    run_own(stream, moment);
}

void wait_for(Context& context) {
    ++state().activity.waits;
    for (const auto& [serial, stream] : state().streams) {
        if (stream->context == &context) run(*stream);
    }
    context.awaited = next_serial();
}

bool awaited(const Mark& mark) {
    return !mark.stream ||
           std::max(mark.stream->awaited, mark.stream->context->awaited) >= mark.moment;
}

void refuse_if_captured(Stream& stream) {
    if (stream.capture) stream.capture->ruined = true;
    require(!stream.capture, cudaErrorStreamCaptureUnsupported);
}

void refuse_during_capture() {
    const cudaStreamCaptureMode mode = this_thread().capture_mode;
    if (mode == cudaStreamCaptureModeRelaxed) return;
    for (const auto& [serial, stream] : state().streams) {
        const std::optional<Capture>& capture = stream->capture;
        if (!capture || capture->mode == cudaStreamCaptureModeRelaxed) continue;
        const bool global = mode == cudaStreamCaptureModeGlobal && capture->mode == mode;
        if (global || capture->thread == std::this_thread::get_id()) refuse_if_captured(*stream);
    }
}

}  // namespace fake_cuda

namespace fake = fake_cuda;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return fake::call([&] {
        const bool blocking = (flags & cudaStreamNonBlocking) == 0;
        *stream = fake::to_handle<cudaStream_t>(fake::add_stream({.blocking = blocking}));
    });
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return fake::call([&] { fake::run(*fake::take(fake::state().streams, stream)); },
                      fake::Effect::releases);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return fake::call([&] {
        ++fake::state().activity.waits;
        fake::reach(fake::end_of(stream));
    });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return fake::call([&] { fake::query(fake::end_of(stream)); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
    return fake::call([&] { *id = fake::find_stream(stream)->id; });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
    return fake::call([&] {
        fake::find_stream(stream);
        const fake::Mark& mark = fake::find(fake::state().events, event).mark;
        if (mark.stream) fake::run(*mark.stream, mark.moment);
    });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned /*flags*/) {
    return fake::call([&] {
        *event = fake::to_handle<cudaEvent_t>(
            fake::add(fake::state().events, {.context = &fake::current_context()}));
    });
}

cudaError_t cudaEventRecord(cudaEvent_t handle, cudaStream_t stream) {
    return fake::call([&] {
        fake::Event& event = fake::find(fake::state().events, handle);
        const fake::Mark mark{fake::find_stream(stream), fake::next_serial()};
        fake::require_success(event.context->fault);
        fake::require(mark.stream->context == event.context, cudaErrorInvalidResourceHandle);
        event.mark = mark;
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return fake::call(
        [&] {
            fake::refuse_during_capture();
            ++fake::state().activity.waits;
            fake::reach(fake::find(fake::state().events, event).mark);
        },
        fake::Effect::releases);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return fake::call([&] { fake::query(fake::find(fake::state().events, event).mark); });
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return fake::call([&] { fake::take(fake::state().events, event); }, fake::Effect::releases);
}

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
    return fake::call([&] {
        const auto stream = fake::find_stream(handle);
        fake::require(!stream->legacy, cudaErrorStreamCaptureUnsupported);
        fake::require(!stream->capture, cudaErrorIllegalState);
        stream->capture = fake::Capture{.mode = mode, .thread = std::this_thread::get_id()};
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, cudaStreamCaptureStatus* status) {
    return fake::call([&] {
        const auto stream = fake::find_stream(handle);
        fake::require_success(stream->context->fault);
        for (const auto& [serial, other] : fake::state().streams) {
            fake::require(!other->capture || !fake::joined(*stream, *other),
                          cudaErrorStreamCaptureImplicit);
        }
        *status = cudaStreamCaptureStatusNone;
        if (!stream->capture) return;
        *status = stream->capture->ruined ? cudaStreamCaptureStatusInvalidated
                                          : cudaStreamCaptureStatusActive;
    });
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* graph) {
    return fake::call([&] {
        const auto stream = fake::find_stream(handle);
        auto capture = std::exchange(stream->capture, std::nullopt);
        *graph = nullptr;
        fake::require(capture.has_value(), cudaErrorIllegalState);
        fake::require(!capture->ruined, cudaErrorStreamCaptureInvalidated);
        *graph = fake::to_handle<cudaGraph_t>(
            fake::add(fake::state().graphs, {stream->context, std::move(capture->work)}));
    });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
    return fake::call([&] { std::swap(*mode, fake::this_thread().capture_mode); },
                      fake::Effect::releases);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
    return fake::call([&] {
        auto& graphs = fake::state().graphs;
        *executable =
            fake::to_handle<cudaGraphExec_t>(fake::add(graphs, fake::find(graphs, graph)));
    });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    return fake::call([&] {
        for (const fake::Work& work : fake::find(fake::state().graphs, executable).work) {
            fake::enqueue(*fake::find_stream(stream), work);
        }
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return fake::call([&] { fake::take(fake::state().graphs, graph); }, fake::Effect::releases);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    return fake::call([&] { fake::take(fake::state().graphs, executable); },
                      fake::Effect::releases);
}
