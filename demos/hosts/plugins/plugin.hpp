#pragma once

// All that the host and its plug-ins share. No type of glcu's crosses here, and no exception.

#include <cuda_runtime_api.h>

struct Setup {
    unsigned input;   ///< A GL texture.
    unsigned output;  ///< A GL texture or buffer of as many RGBA8 pixels.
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
    void (*provoke_message)();  ///< Shows whose handler hears this plug-in's glcu.
    void (*stop)();             ///< Before the library is unloaded.
};
