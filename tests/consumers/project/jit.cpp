#include <glcu/jit.hpp>

#include <iostream>

// The target must supply NVRTC and the embedded headers, and glcu must find the toolkit's headers.
int main() {
    const glcu::Source source{"scale.cu", R"(
        #include <cuda_fp16.h>
        #include <glcu/span.hpp>
        __global__ void scale(glcu::Span<__half> values) { values[0] = __float2half(2.0F); }
    )"};
    glcu::JitOptions options;
    options.architecture = glcu::ComputeCapability{7, 5};
    try {
        return glcu::compile(source, options).image.empty() ? 1 : 0;
    } catch (const glcu::Error& error) {
        std::cout << error.what() << '\n';
        return 1;
    }
}
