#pragma once

// The interface between the host and its plug-ins. No glcu type and no exception may cross it.

#include <cuda_runtime_api.h>

struct Setup {
    unsigned input;   ///< A GL texture.
    unsigned output;  ///< A GL texture or buffer of RGBA8 pixels, as many as the input has.
    cudaStream_t stream;
    bool copy_route;
    void (*log)(void* listener, const char* text);
    void* listener;
};

/// A library exports one of these, named `plugin`. The host's GL and CUDA contexts are current in
/// every call, and failures go to the log.
struct Plugin {
    void (*start)(const Setup* setup);
    void (*render)();
    void (*provoke_message)();  ///< Makes glcu send a message, to test which handler gets it.
    void (*stop)();             ///< Called before the library is unloaded.
};
