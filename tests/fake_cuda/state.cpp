// The lock, errors, injected failures, and the functions of fake_cuda.hpp.

#include "fake_cuda/state.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "fake_cuda/calls.hpp"
#include "support/uncounted.hpp"

namespace fake_cuda {
namespace {

struct Failure {
    cudaError_t status;
};

cudaError_t dispatch(Body body, Effect effect, const char* name) {
    const std::scoped_lock lock{state().mutex};
    const glcu::test::Uncounted uncounted;
    state().call = name;
    Injection& injection = state().injection;
    const bool injected = injection.calls_before == 0;
    if (injection.calls_before >= 0) --injection.calls_before;
    if (injected) injection.hit = name;
    try {
        if (!injected || effect == Effect::releases) body();
    } catch (const Failure& failure) {
        return failure.status;
    }
    return injected ? injection.status : cudaSuccess;
}

template <class Table, class Predicate>
std::size_t count(const Table& table, Predicate predicate) {
    return static_cast<std::size_t>(
        std::ranges::count_if(table, [&](const auto& entry) { return predicate(entry.second); }));
}

}  // namespace

State& state() {
    static auto* const instance = new State;  // Never destroyed: statics call CUDA at exit.
    return *instance;
}

ThreadState& this_thread() {
    thread_local ThreadState instance;
    return instance;
}

cudaError_t call(Body body, Effect effect, const char* name) {
    const cudaError_t status = dispatch(body, effect, name);
    if (status != cudaSuccess && status != cudaErrorNotReady) this_thread().last_error = status;
    return status;
}

CUresult driver_call(Body body, Effect effect, const char* name) {
    // Every error that the fake returns has the same number in the runtime API and the driver API.
    return static_cast<CUresult>(dispatch(body, effect, name));
}

void require(bool condition, cudaError_t status) {
    if (!condition) throw Failure{status};  // NOLINT(bugprone-std-exception-baseclass)
}

bool expect(bool condition, const char* violation) {
    if (!condition) state().violations.push_back(std::string{state().call} + ": " + violation);
    return condition;
}

void configure(const Settings& settings) {
    const std::scoped_lock lock{state().mutex};
    state().settings = settings;
}

Live live() {
    const State& all = state();
    const std::scoped_lock lock{state().mutex};
    const auto blocks = [&](Block::Kind kind) {
        return count(all.blocks, [kind](const Block& block) { return block.kind == kind; });
    };
    Live result{
        .registered = all.resources.size(),
        .mapped = count(all.resources, [](const Resource& resource) { return resource.mapped; }),
        .allocations = blocks(Block::Kind::device),
        .page_locked = blocks(Block::Kind::page_locked),
        .arrays = count(all.arrays, [](const Array& array) { return array.resource == 0; }) +
                  count(all.mipmapped_arrays,
                        [](const MipmappedArray& levels) { return levels.resource == 0; }),
        .objects = all.objects.size(),
        .events = all.events.size(),
        .streams = count(all.streams,
                         [](const auto& stream) {
                             return !stream->legacy && stream->thread == std::thread::id{};
                         }),
        .graphs = all.graphs.size()};
    for (const auto& [device, context] : all.primaries) result.retains += context.retains;
    return result;
}

std::string describe(const Live& live) {
    std::ostringstream text;
    text << live.registered << " registered, " << live.mapped << " mapped, " << live.allocations
         << " allocations, " << live.page_locked << " page-locked, " << live.arrays << " arrays, "
         << live.objects << " objects, " << live.events << " events, " << live.streams
         << " streams, " << live.graphs << " graphs, " << live.retains << " retains";
    return text.str();
}

Activity take_activity() {
    const std::scoped_lock lock{state().mutex};
    return std::exchange(state().activity, {});
}

std::vector<std::string> take_violations() {
    const std::scoped_lock lock{state().mutex};
    return std::exchange(state().violations, {});
}

void inject_failure(int calls_before, cudaError_t status) {
    const std::scoped_lock lock{state().mutex};
    state().injection = {.calls_before = calls_before, .status = status};
}

std::string end_injection() {
    const std::scoped_lock lock{state().mutex};
    return std::exchange(state().injection, {}).hit;
}

void fault_kernel(cudaError_t status) {
    const std::scoped_lock lock{state().mutex};
    Context& context = current_context();
    context.fault = status;
    for (const auto& [serial, stream] : state().streams) {
        if (stream->context == &context) stream->queue.clear();
    }
}

}  // namespace fake_cuda
