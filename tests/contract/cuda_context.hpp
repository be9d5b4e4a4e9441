#pragma once

#include <cuda.h>

#include "contract/contract_test.hpp"

namespace glcu::test {

/// Calls a function of the CUDA driver API. It is looked up at run time, because the tests do not
/// link libcuda.
template <class... Parameters>
void call_driver(const char* name, Parameters... arguments) {
    constexpr unsigned api_version = 12050;
    void* entry = nullptr;
    ASSERT_TRUE(succeeds(
        cudaGetDriverEntryPointByVersion(name, &entry, api_version, cudaEnableDefault, nullptr)));
    ASSERT_NE(entry, nullptr) << name;
    EXPECT_EQ(reinterpret_cast<CUresult (*)(Parameters...)>(entry)(arguments...), CUDA_SUCCESS)
        << name;
}

inline CUcontext current_cuda_context() {
    CUcontext context = nullptr;
    call_driver("cuCtxGetCurrent", &context);
    return context;
}

inline void make_cuda_context_current(CUcontext context) {
    call_driver("cuCtxSetCurrent", context);
}

/// A context on device 0 with a stream, such as a video decoder makes. It starts out current.
class DecoderContext {
public:
    DecoderContext() {
        call_driver("cuCtxCreate", &context_, static_cast<CUctxCreateParams*>(nullptr), 0U,
                    CUdevice{0});
        EXPECT_TRUE(succeeds(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking)));
    }
    DecoderContext(const DecoderContext&) = delete;
    DecoderContext& operator=(const DecoderContext&) = delete;
    ~DecoderContext() {
        enter();
        EXPECT_TRUE(succeeds(cudaStreamDestroy(stream_)));
        call_driver("cuCtxDestroy", context_);
        leave();
    }

    void enter() const { make_cuda_context_current(context_); }
    void leave() const { make_cuda_context_current(previous_); }
    [[nodiscard]] cudaStream_t stream() const { return stream_; }

private:
    CUcontext previous_ = current_cuda_context();
    CUcontext context_ = nullptr;
    cudaStream_t stream_ = nullptr;
};

}  // namespace glcu::test
