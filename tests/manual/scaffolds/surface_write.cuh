#include "given.hpp"

namespace surface_write {

void check(cudaError_t status);

// clang-format off
#include "surface-write/5-write.1.cpp"
#include "surface-write/5-write.2.cpp"
#include "surface-write/surface-references.2.cpp"
#include "surface-write/fill.1.cpp"
// clang-format on

void raw(cudaStream_t stream) {
#include "surface-write/1-allocate.1.cpp"
#include "surface-write/2-register.1.cpp"
#include "surface-write/3-map.1.cpp"
#include "surface-write/4-make-the-surface.1.cpp"
#include "surface-write/6-unmap.1.cpp"
#include "surface-write/7-tear-down.1.cpp"
}

void with_glcu(cudaStream_t stream) {
#include "surface-write/1-allocate.1.cpp"
#include "surface-write/2-register.2.cpp"
#include "surface-write/3-map.2.cpp"
#include "surface-write/4-make-the-surface.2.cpp"
#include "surface-write/5-write.3.cpp"
#include "surface-write/6-unmap.2.cpp"
}

}  // namespace surface_write
