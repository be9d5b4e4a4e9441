#pragma once

#include <cuda_runtime_api.h>
#include <glad/gl.h>
#include <gtest/gtest.h>

#include "common/egl_context.hpp"

namespace glcu::test {

/// The base of every test that needs GL and CUDA: device 0 and a GL context are current, and
/// there is a stream. Without a CUDA device the test is skipped, or with GLCU_REQUIRE_GPU=1 fails.
/// A test that leaves a GL or CUDA error pending fails.
///
/// All tests of a program use one GL context, so a test restores the GL state that it changes.
class InteropTest : public testing::Test {
public:
    /// The context that is current when a test starts.
    static const demo::EglContext& gl_context();

protected:
    void SetUp() override;
    void TearDown() override;

    /// False if SetUp() skipped or failed. For the SetUp() and TearDown() of derived fixtures.
    [[nodiscard]] bool ready() const { return stream_ != nullptr; }

    /// A non-blocking stream.
    [[nodiscard]] cudaStream_t stream() const { return stream_; }

private:
    cudaStream_t stream_ = nullptr;
};

}  // namespace glcu::test
