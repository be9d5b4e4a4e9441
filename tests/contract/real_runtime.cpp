// The real CUDA runtime does not track leaks. It can only tell whether the test's work has faulted.

#include "contract/contract_test.hpp"

namespace glcu::test {

void begin_runtime_checks() { ASSERT_TRUE(succeeds(cudaDeviceSynchronize())) << "an earlier test"; }
void end_runtime_checks() { EXPECT_TRUE(succeeds(cudaDeviceSynchronize())); }

}  // namespace glcu::test
