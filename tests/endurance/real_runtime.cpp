#include <stdexcept>

#include "endurance/runtime.hpp"

namespace glcu::test {

bool on_stand_in() { return false; }
std::int64_t live_cuda_objects() { throw std::logic_error{"the real runtime keeps no accounts"}; }

}  // namespace glcu::test
