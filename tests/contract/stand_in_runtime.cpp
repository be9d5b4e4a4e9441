// With the fake CUDA runtime, every test also checks for leaks and for undefined uses of CUDA.

#include "contract/contract_test.hpp"
#include "fake_cuda/fake_cuda.hpp"

namespace glcu::test {
namespace {

fake_cuda::Live before;

}  // namespace

void begin_runtime_checks() {
    before = fake_cuda::live();
    fake_cuda::take_activity();
}

void end_runtime_checks() {
    fake_cuda::end_injection();
    fake_cuda::configure({});
    EXPECT_EQ(fake_cuda::describe(fake_cuda::live()), fake_cuda::describe(before)) << "a leak";
    for (const std::string& violation : fake_cuda::take_violations()) ADD_FAILURE() << violation;
}

}  // namespace glcu::test
