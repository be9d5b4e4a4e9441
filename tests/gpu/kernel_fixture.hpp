#pragma once

#include <span>
#include <string>

#include <glcu/glcu.hpp>

#include "common/cuda.hpp"
#include "support/bytes.hpp"
#include "support/checks.hpp"
#include "support/gl_objects.hpp"
#include "support/interop_test.hpp"

namespace glcu::test {

/// A test of kernels that runs once on each route.
class KernelTest : public InteropTest, public testing::WithParamInterface<Route> {
public:
    using InteropTest::stream;

    static Options options(Access access = Access::read_write) { return {access, GetParam()}; }

    /// Waits for the stream, and returns what its kernels wrote to device memory.
    template <class T>
    [[nodiscard]] Bytes fetch(const demo::DeviceArray<T>& array) const {
        Bytes bytes(array.size() * sizeof(T));
        EXPECT_TRUE(succeeds(cudaMemcpyAsync(bytes.data(), array.data(), bytes.size(),
                                             cudaMemcpyDefault, stream())));
        EXPECT_TRUE(succeeds(cudaStreamSynchronize(stream())));
        return bytes;
    }
};

inline auto both_routes() { return testing::Values(Route::direct, Route::copy); }

inline std::string route_name(const testing::TestParamInfo<Route>& route) {
    return route.param == Route::direct ? "direct" : "copy";
}

}  // namespace glcu::test
