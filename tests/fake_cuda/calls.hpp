#pragma once

// Helpers for the fake CUDA functions. All but call() and driver_call() expect the lock to be held.

#include <cuda.h>

#include <type_traits>

#include "fake_cuda/state.hpp"

namespace fake_cuda {

// Calls

/// A reference to the body of a fake function. A std::function could allocate, which the tests
/// would count against the caller.
class Body {
public:
    template <class F>
    Body(const F& body)
        : body_{&body}, run_{[](const void* erased) { (*static_cast<const F*>(erased))(); }} {}

    void operator()() const { run_(body_); }

private:
    const void* body_;
    void (*run_)(const void*);
};

/// Whether a call does its work in spite of an injected failure.
enum class Effect { ordinary, releases };

/// Runs the body of a runtime call under the lock, and keeps a failure as the last error.
cudaError_t call(Body body, Effect effect = Effect::ordinary,
                 const char* name = __builtin_FUNCTION());

/// The same for a driver call, which leaves the runtime's last error alone.
CUresult driver_call(Body body, Effect effect = Effect::ordinary,
                     const char* name = __builtin_FUNCTION());

/// Makes the current CUDA call return `status` at once, unless `condition` holds.
void require(bool condition, cudaError_t status = cudaErrorInvalidValue);
inline void require_success(cudaError_t status) { require(status == cudaSuccess, status); }

/// Records a violation unless `condition` holds, and returns `condition`.
bool expect(bool condition, const char* violation);

// Handles

template <class Handle>
Handle to_handle(Serial serial) {
    if constexpr (std::is_pointer_v<Handle>) {
        return reinterpret_cast<Handle>(serial);
    } else {
        return serial;
    }
}

template <class Handle>
Serial to_serial(Handle handle) {
    if constexpr (std::is_pointer_v<Handle>) {
        return reinterpret_cast<Serial>(handle);
    } else {
        return handle;
    }
}

template <class T>
Serial add(std::map<Serial, T>& table, T value) {
    return table.emplace(next_serial(), std::move(value)).first->first;
}

template <class T, class Handle>
T& find(std::map<Serial, T>& table, Handle handle) {
    const auto found = table.find(to_serial(handle));
    require(expect(found != table.end(), "a stale or unknown handle"),
            cudaErrorInvalidResourceHandle);
    return found->second;
}

template <class T, class Handle>
T take(std::map<Serial, T>& table, Handle handle) {
    T value = std::move(find(table, handle));
    table.erase(to_serial(handle));
    return value;
}

// Contexts

cudaDeviceProp properties_of(int device);
Context& primary_context(int device);
Context& activate(Context& context);
/// The context that a runtime call works in. Fails the call if a kernel has faulted in it.
Context& current_context();
/// Frees everything that the context owns.
void deactivate(Context& context);

// Streams

std::shared_ptr<Stream> find_stream(cudaStream_t handle);
void enqueue(Stream& stream, Work work);
/// Runs the stream's queued work up to `moment`. This does not count as a wait by the host.
void run(Stream& stream, Serial moment = ~Serial{0});
void wait_for(Context& context);
bool awaited(const Mark& mark);
/// Fails the call, and invalidates the capture, if `stream` is being captured.
void refuse_if_captured(Stream& stream);
/// The same for a call that CUDA forbids during any capture, unless the thread's mode is relaxed.
void refuse_during_capture();

// Memory

/// The memory size that each device reports.
inline constexpr std::size_t device_bytes = std::size_t{1} << 30U;

std::shared_ptr<Bytes> poisoned(std::size_t size);
std::size_t texel_bytes(const cudaChannelFormatDesc& format);
/// Fails the call if the array belongs to a resource that is not mapped.
Array& usable_array(cudaArray_const_t handle);

// The driver API, which programs reach through cudaGetDriverEntryPointByVersion

CUresult gl_get_devices(unsigned* count, CUdevice* devices, unsigned capacity, int list);
CUresult mem_host_register(void* pointer, std::size_t size, unsigned flags);
CUresult mem_host_unregister(void* pointer);

}  // namespace fake_cuda
