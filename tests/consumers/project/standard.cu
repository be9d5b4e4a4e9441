#include <glcu/version.hpp>

// CMakeLists.txt defines STANDARD as the one that glcu's target must have set.
#if defined(STANDARD)
static_assert(__cplusplus / 100 == 2000 + STANDARD);
#endif

template <class Function>
__global__ void store(Function f, int* result) {
    *result = f();
}

// Compiles only if the target turns on device lambdas.
void store_version(int* result) {
    store<<<1, 1>>>([] __device__() { return GLCU_VERSION; }, result);
}
