#pragma once

// The C ABI between a host and its operators. It defines the data that an operator receives, and
// the functions that an operator exports if it is built as a shared library. This header compiles
// as C99, as C++ and with NVRTC.
//
// Within one value of GLCU_OPERATOR_ABI, no member moves or changes its meaning. Members named
// `reserved` are zero, GlcuCall grows only at its end, and any new function is optional.

// NOLINTBEGIN(modernize-use-using, modernize-macro-to-enum, modernize-redundant-void-arg)

#define GLCU_OPERATOR_ABI 1

// The generated header checks its offsets with this macro, because NVRTC has no <stddef.h>.
#if defined(__CUDACC_RTC__)
#define GLCU_OFFSET_OF(type, member) __INTADDR__(&((type*)0)->member)
#else
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#define GLCU_OFFSET_OF(type, member) offsetof(type, member)
#endif

/// An array. `size` counts elements, not scalars: a float[3][] of two points has a size of 2.
typedef struct GlcuArray {
    void* data;
    unsigned long long size;
} GlcuArray;

/// An image or a volume. Row 0 is the bottom row. All members are zero if the input is absent or
/// the operator declined it.
typedef struct GlcuImage {
    /// A cudaSurfaceObject_t for a surface. For a sampler, a cudaTextureObject_t that takes
    /// coordinates in 0..1 and returns floats. Zero for linear memory.
    unsigned long long handle;
    /// Tightly packed device memory, with x varying fastest. Null for a surface or a sampler.
    void* data;
    int width;
    int height;
    int depth;  ///< 1 for an image.
    int reserved[3];
} GlcuImage;

/// Tracks of float samples, all of the same length, stored one after another. All members are zero
/// if the input is absent or the operator declined it.
typedef struct GlcuChannels {
    float* data;               ///< Sample i of track t is data[t * length + i].
    const char* const* names;  ///< The name of each track, always in host memory.
    int count;                 ///< The number of tracks.
    int length;                ///< The number of samples in each track.
    float rate;                ///< Samples per second. Sample 0 is at time 0.
    int reserved[3];
} GlcuChannels;

/// A 4 x 4 matrix in OpenGL's column-major order: m[12], m[13] and m[14] are the translation.
typedef struct GlcuTransform {
    float m[16];
} GlcuTransform;

typedef struct GlcuCamera {
    GlcuTransform view;        ///< From world space to eye space. The eye looks along -z.
    GlcuTransform projection;  ///< From eye space to OpenGL's clip space.
    GlcuTransform inverse_view;
    GlcuTransform inverse_projection;
} GlcuCamera;

typedef struct GlcuTime {
    double seconds;
    double delta;  ///< Seconds since the previous frame.
    long long frame;
    long long reserved;
} GlcuTime;

/// The size of an output. It is in texels for an image or a volume, {length, 1, 1} for an array,
/// and {length, count, 1} for channels.
typedef struct GlcuSize {
    long long x;
    long long y;
    long long z;
} GlcuSize;

/// The arguments of a call into a library. The struct and everything that it points to are valid
/// only during that call.
typedef struct GlcuCall {
    unsigned size;  ///< The host's sizeof(GlcuCall). Do not read members beyond this size.
    int device;     ///< The CUDA device, whose primary context is current.
    struct CUstream_st* stream;  ///< The host's cudaStream_t. Queue all GPU work on it.
    const void* inputs;          ///< The Inputs struct of the generated header, in host memory.
    const void* outputs;         ///< The Outputs struct. Its members point to the data to write.
} GlcuCall;

#if !defined(__CUDACC_RTC__)

#if defined(_WIN32)
#define GLCU_OPERATOR_EXPORT __declspec(dllexport)
#else
#define GLCU_OPERATOR_EXPORT __attribute__((visibility("default")))
#endif

#if defined(__cplusplus)
extern "C" {
#endif

// An operator library defines the functions below. They must not throw or call OpenGL. A function
// that returns `const char*` returns null on success, or an error message that stays valid until
// the next call into the library.

/// Required. Returns GLCU_OPERATOR_ABI. If that differs from the host's version, the host calls
/// nothing else in the library.
GLCU_OPERATOR_EXPORT unsigned glcu_operator_abi(void);

/// Required. Creates one instance, and stores a pointer to its state, which may be null, in
/// `state`. This call has no inputs or outputs. If it fails, the host does not call
/// glcu_operator_detach.
GLCU_OPERATOR_EXPORT const char* glcu_operator_attach(const GlcuCall* call, void** state);

/// Required. Destroys an instance. The host first waits for the instance's work on the stream.
GLCU_OPERATOR_EXPORT void glcu_operator_detach(void* state);

/// Required. Queues the GPU work on the call's stream, and writes any `cpu` outputs before it
/// returns.
GLCU_OPERATOR_EXPORT const char* glcu_operator_execute(void* state, const GlcuCall* call);

/// Optional. Returns GLCU_OPERATOR_STAMP from the generated header. This lets the host reject a
/// library that was built for different attributes than those in its manifest.
GLCU_OPERATOR_EXPORT unsigned long long glcu_operator_stamp(void);

/// Optional. Called before a cook for each input that is not passed by value, with the input's name
/// in the manifest. Return zero to decline the input: the host then neither maps nor uploads it,
/// and its member is all zeros. This function may read only the inputs that are passed by value.
GLCU_OPERATOR_EXPORT int glcu_operator_wants(void* state, const GlcuCall* call, const char* input);

/// Optional. Called after glcu_operator_wants for each output of variable size. `size` holds the
/// size from the manifest, and the function may change it. It may read the inputs that are passed
/// by value and the sizes of the other inputs, but no pointer or handle.
GLCU_OPERATOR_EXPORT void glcu_operator_output_size(void* state, const GlcuCall* call,
                                                    const char* output, GlcuSize* size);

#if defined(__cplusplus)
}
#endif

#endif

// NOLINTEND(modernize-use-using, modernize-macro-to-enum, modernize-redundant-void-arg)
