#include "endurance/runtime.hpp"
#include "fake_cuda/fake_cuda.hpp"

namespace glcu::test {

bool on_stand_in() { return true; }

std::int64_t live_cuda_objects() {
    const fake_cuda::Live live = fake_cuda::live();
    return static_cast<std::int64_t>(live.registered + live.mapped + live.allocations +
                                     live.page_locked + live.arrays + live.objects + live.events +
                                     live.streams + live.graphs + live.retains);
}

}  // namespace glcu::test
