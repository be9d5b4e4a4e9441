#pragma once

// The C ABI between a host and its operators: the data that an operator is handed, and the
// functions that one built as a shared library exports. It compiles as C99, C++ and under NVRTC.
//
// Within one GLCU_OPERATOR_ABI no member moves or changes its meaning. Members named `reserved` are
// zero, GlcuCall grows only at its end, and any new function is optional.

// NOLINTBEGIN(modernize-use-using, modernize-macro-to-enum, modernize-redundant-void-arg)

#define GLCU_OPERATOR_ABI 1

// For the generated header's checks. NVRTC has no <stddef.h>.
#if defined(__CUDACC_RTC__)
#define GLCU_OFFSET_OF(type, member) __INTADDR__(&((type*)0)->member)
#else
#include <stddef.h>  // NOLINT(modernize-deprecated-headers)
#define GLCU_OFFSET_OF(type, member) offsetof(type, member)
#endif

/// An array. `size` counts elements: a float[3][] of two points has a size of 2.
typedef struct GlcuArray {
    void* data;
    unsigned long long size;
} GlcuArray;

/// An image or a volume. All zero if the input is absent or declined. Row 0 is the bottom row.
typedef struct GlcuImage {
    /// A cudaSurfaceObject_t, or a cudaTextureObject_t that takes coordinates in 0..1 and gives
    /// floats. Zero for linear memory.
    unsigned long long handle;
    void* data;  ///< Linear device memory, x fastest, with no padding. Otherwise null.
    int width;
    int height;
    int depth;  ///< 1 for an image.
    int reserved[3];
} GlcuImage;

/// Float tracks of one length, one after another. All zero if the input is absent or declined.
typedef struct GlcuChannels {
    float* data;               ///< Sample i of track t is data[t * length + i].
    const char* const* names;  ///< One a track, always in host memory.
    int count;                 ///< Of tracks.
    int length;                ///< Samples in each track.
    float rate;                ///< Samples a second. Sample 0 is at time 0.
    int reserved[3];
} GlcuChannels;

/// A 4 x 4 matrix in OpenGL's order: m[12], m[13] and m[14] are the translation.
typedef struct GlcuTransform {
    float m[16];
} GlcuTransform;

typedef struct GlcuCamera {
    GlcuTransform view;        ///< From the world to the eye, which looks along -z.
    GlcuTransform projection;  ///< From the eye to OpenGL's clip space.
    GlcuTransform inverse_view;
    GlcuTransform inverse_projection;
} GlcuCamera;

typedef struct GlcuTime {
    double seconds;
    double delta;  ///< Seconds since the frame before.
    long long frame;
    long long reserved;
} GlcuTime;

/// The size of an output: texels for an image or a volume, {length, 1, 1} for an array, and
/// {length, count, 1} for channels.
typedef struct GlcuSize {
    long long x;
    long long y;
    long long z;
} GlcuSize;

/// What the host passes to a library. It and all that it points to last for that call only.
typedef struct GlcuCall {
    unsigned size;               ///< The host's sizeof(GlcuCall). Read no member beyond it.
    int device;                  ///< The CUDA device, whose primary context is current.
    struct CUstream_st* stream;  ///< The host's cudaStream_t, for all of the operator's work.
    const void* inputs;          ///< The Inputs that `cook header` declares, in host memory.
    const void* outputs;         ///< Its Outputs, whose members point to what is to be written.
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

// A library defines these. None may throw or call OpenGL. A `const char*` result is null for
// success, or else a message that stays valid until the next call into the library.

/// Required. Returns GLCU_OPERATOR_ABI. The host calls nothing else in a library of another ABI.
GLCU_OPERATOR_EXPORT unsigned glcu_operator_abi(void);

/// Required. Makes one instance and stores its state, which may be null. The call has no inputs or
/// outputs. After a failure the host does not detach.
GLCU_OPERATOR_EXPORT const char* glcu_operator_attach(const GlcuCall* call, void** state);

/// Required. Ends an instance, once its work on the stream has finished.
GLCU_OPERATOR_EXPORT void glcu_operator_detach(void* state);

/// Required. Queues the work on the call's stream, and writes `cpu` outputs before it returns.
GLCU_OPERATOR_EXPORT const char* glcu_operator_execute(void* state, const GlcuCall* call);

/// Optional. Returns GLCU_OPERATOR_STAMP of the generated header, so that the host can refuse a
/// library that was built for other attributes than its manifest has.
GLCU_OPERATOR_EXPORT unsigned long long glcu_operator_stamp(void);

/// Optional. Asked before a cook for each input that is not passed by value, by its name in the
/// manifest. Zero declines it: it is neither mapped nor uploaded, and its member is all zero. Only
/// the inputs that are passed by value may be read.
GLCU_OPERATOR_EXPORT int glcu_operator_wants(void* state, const GlcuCall* call, const char* input);

/// Optional. Asked after glcu_operator_wants for each output that has a size, which comes in as the
/// manifest gives it and may be changed. Inputs passed by value may be read, and the sizes of the
/// others, but no pointer or handle.
GLCU_OPERATOR_EXPORT void glcu_operator_output_size(void* state, const GlcuCall* call,
                                                    const char* output, GlcuSize* size);

#if defined(__cplusplus)
}
#endif

#endif

// NOLINTEND(modernize-use-using, modernize-macro-to-enum, modernize-redundant-void-arg)
