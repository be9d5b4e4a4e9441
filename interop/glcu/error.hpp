#pragma once

#include <stdexcept>
#include <string>

#include "glcu/detail/base/config.hpp"

namespace glcu {

/// The rule that a call broke, or the way in which it failed. New reasons are added at the end.
enum class Reason {
    // The GL context
    no_gl_context,      ///< No GL context is current on this thread.
    gl_too_old,         ///< The context lacks an extension, which the message names.
    wrong_share_group,  ///< The current GL context does not share the owner's objects.
    // The GL object
    unknown_name,        ///< The name is not that of a GL object of the owner's kind.
    object_deleted,      ///< The object was deleted after it was registered.
    wrong_target,        ///< The texture's target belongs to another owner.
    unsupported_target,  ///< A 1D, buffer or cube-array texture.
    multisampled,        ///< A multisample texture or renderbuffer.
    no_storage,          ///< The texture or renderbuffer has no storage.
    three_channels,      ///< An RGB format.
    unsupported_format,  ///< A depth, packed, SNORM or compressed format.
    texel_mismatch,      ///< The texel type does not suit the format.
    mapped_by_gl,        ///< The buffer is mapped with glMapBuffer.
    // The caller's arguments
    invalid_argument,  ///< Options that contradict each other, a null pointer, a bad count.
    moved_from,        ///< The owner was moved from.
    already_mapped,    ///< The resource is in another live guard.
    listed_twice,      ///< The resource is twice in one guard.
    not_in_map,        ///< The resource of the requested view is not in the guard.
    map_ended,         ///< The guard was unmapped or moved from.
    out_of_range,      ///< A level, layer, region or part lies outside the object.
    size_mismatch,     ///< The memory on the other side of a copy has the wrong size or pitch.
    integer_sampler,   ///< The sampler is of the wrong kind for an integer or float format.
    // CUDA
    no_cuda_device,        ///< There is no driver, one older than the runtime, or no device.
    wrong_cuda_context,    ///< The current CUDA context is not the owner's.
    wrong_stream,          ///< The stream belongs to another CUDA context or device.
    stream_capturing,      ///< The stream is being captured into a graph.
    direct_unavailable,    ///< Route::direct cannot work on this machine, or for this object.
    out_of_memory,         ///< CUDA or GL could not allocate.
    earlier_kernel_fault,  ///< A kernel launched earlier faulted, and the CUDA context is lost.
    cuda_failure,          ///< Any other failed CUDA call; see Error::cuda_status().
    // Limits
    base_level,       ///< The texture's GL_TEXTURE_BASE_LEVEL is not 0.
    out_of_capacity,  ///< More elements than the buffer, frame or batch holds.
    // Modules and kernels
    unreadable_file,     ///< A source or image file is missing or cannot be read.
    compile_failed,      ///< NVRTC refused the source or an option.
    invalid_image,       ///< Not PTX, cubin or fatbin, cut short, or refused by the driver's JIT.
    wrong_architecture,  ///< The code is for another GPU, or newer than the driver.
    unknown_symbol,      ///< The module has no kernel or global of that name.
    argument_mismatch,   ///< The arguments' count, sizes or offsets are not the kernel's.
    launch_limit,        ///< The grid, block or shared memory is more than the kernel can have.
    // Added in 1.1
    gl_context_lost,  ///< The GL context was reset, or has stopped executing commands.
    misaligned,       ///< A part of a buffer starts at an offset that its type does not allow.
    used_after_fork,  ///< CUDA was started before fork(), and this is the child process.
    kernel_timeout,   ///< The display watchdog ended a long kernel, and the CUDA context is lost.
    no_egl_device,    ///< EGL is missing, or lists no device for that CUDA device.
    host_pointer,     ///< A kernel would have to access memory that is not on the device.
    no_display,       ///< A window was required, and none can be opened.
    unwritable_file,  ///< A file cannot be written in full.
};

/// A place in the caller's source. As a default argument, current() gives the place of the call.
struct SourceLocation {
    const char* file = "";
    int line = 0;

    static constexpr SourceLocation current(const char* file = __builtin_FILE(),
                                            int line = __builtin_LINE()) noexcept {
        return {file, line};
    }
};

/// The one exception type that glcu throws. what() names the object, the cause and the fix. The
/// standard library's exceptions, such as std::bad_alloc, pass through unchanged.
///
///     try {
///         glcu::Texture2D<uchar4> frame{name};
///     } catch (const glcu::Error& error) {
///         if (error.reason() == glcu::Reason::three_channels) allocate_as_rgba(name);
///     }
class Error : public std::runtime_error {
public:
    Error(Reason reason, const std::string& message, cudaError_t status = cudaSuccess,
          SourceLocation where = {})
        : std::runtime_error{message}, reason_{reason}, status_{status}, where_{where} {}

    /// Test this to tell failures apart. The wording of what() may change between releases.
    [[nodiscard]] Reason reason() const noexcept { return reason_; }

    /// The driver's code, or cudaSuccess where glcu refused before CUDA did.
    [[nodiscard]] cudaError_t cuda_status() const noexcept { return status_; }

    /// The caller's line that made the owner, guard or view. Empty where it is not known.
    [[nodiscard]] SourceLocation where() const noexcept { return where_; }

private:
    Reason reason_;
    cudaError_t status_;
    SourceLocation where_;
};

}  // namespace glcu
