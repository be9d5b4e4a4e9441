#pragma once

// The functions with which tests configure and inspect the fake CUDA runtime.
//
// Device memory is host memory. Work on a stream runs as late as CUDA allows, so a missing wait
// shows as wrong bytes. The fake accepts the same mistakes as NVIDIA's driver, and it runs no
// kernels. Every function may be called from any thread.

#include <cuda_runtime_api.h>

#include <cstddef>
#include <string>
#include <vector>

namespace fake_cuda {

/// The byte that fills new, discarded and unmapped memory.
inline constexpr std::byte poison{0xDD};

struct Settings {
    int device_count = 2;
    /// The newest CUDA version that the driver supports, such as 12040 for 12.4.
    int driver_version = CUDART_VERSION;
    /// The device that cuGLGetDevices lists.
    int gl_device = 0;
    /// What cuGLGetDevices returns. NVIDIA's driver fails it for another vendor's context.
    cudaError_t gl_devices_status = cudaSuccess;
    /// What registering a valid GL object returns.
    cudaError_t register_status = cudaSuccess;
    /// What registering the object with this name returns. NVIDIA's driver gives
    /// cudaErrorInvalidResourceHandle for a bindless texture, and cudaErrorIllegalState for sparse
    /// storage.
    unsigned refused_name = 0;
    cudaError_t refusal = cudaSuccess;
    /// Whether a GL buffer's mapping can be page-locked.
    cudaError_t host_register_status = cudaSuccess;
    /// Whether each map gives a buffer a new address, and a texture new arrays.
    bool move_pointers = true;
    bool move_arrays = false;
    /// Whether asking if work has finished runs it. If not, it stays queued until a wait.
    bool queries_run_work = true;
};

/// The CUDA objects that exist now, in all contexts.
struct Live {
    std::size_t registered = 0;
    std::size_t mapped = 0;
    std::size_t allocations = 0;
    std::size_t page_locked = 0;
    std::size_t arrays = 0;
    std::size_t objects = 0;  ///< Surface and texture objects.
    std::size_t events = 0;
    std::size_t streams = 0;
    std::size_t graphs = 0;
    std::size_t retains = 0;  ///< References to primary contexts.

    bool operator==(const Live&) const = default;
};

/// What has happened since the last take_activity().
struct Activity {
    std::size_t registrations = 0;
    std::size_t map_calls = 0;
    std::size_t unmap_calls = 0;
    std::size_t objects_created = 0;
    std::size_t waits = 0;  ///< Calls that block the host until the device has caught up.
    std::size_t bytes_to_device = 0;
    std::size_t bytes_to_host = 0;
};

void configure(const Settings& settings);

Live live();
std::string describe(const Live& live);
Activity take_activity();

/// Returns and clears the list of calls whose outcome on a real driver is undefined: a stale
/// handle, a copy outside its allocation, or a surface or texture object destroyed while a kernel
/// may be using it.
std::vector<std::string> take_violations();

/// Lets the next `calls_before` calls succeed, and makes the one after them fail with `status`.
/// Calls that only read the last error are not counted. A call that releases something, or waits
/// for an event, still does its work before it fails.
void inject_failure(int calls_before, cudaError_t status);

/// Cancels the injected failure. Returns the name of the call that failed, or "" if none did.
std::string end_injection();

/// As if a kernel had faulted: the current context returns `status` until its device is reset.
void fault_kernel(cudaError_t status = cudaErrorIllegalAddress);

}  // namespace fake_cuda
