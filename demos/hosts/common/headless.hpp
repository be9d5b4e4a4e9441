#pragma once

/// Makes an OpenGL 4.5 context current for the rest of the process, on the GPU that CUDA knows as
/// `cuda_device`, or else on any GPU. It needs no display. The PyTorch example calls it too.
extern "C" [[gnu::visibility("default")]] bool start_headless_gl(int cuda_device);
