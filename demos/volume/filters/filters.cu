#include <stdexcept>
#include <string>

#include "volume/filters/launch.cuh"

namespace demo::volume::filters {
namespace {

template <Voxel T>
void require_pair(glcu::Surface3D<const T> a, glcu::Surface3D<const T> b,
                  const std::string& names) {
    const int3 p = a.extent();
    const int3 q = b.extent();
    if (p.x != q.x || p.y != q.y || p.z != q.z)
        throw std::invalid_argument{"a filter's " + names + " must have the same extent"};
    if (a.handle() == b.handle())
        throw std::invalid_argument{"a filter's " + names + " must be different textures"};
}

}  // namespace

template <Voxel T>
void apply(cudaStream_t stream, const Filter& filter, glcu::Surface3D<const T> source,
           glcu::Surface3D<T> target, glcu::Surface3D<T> scratch) {
    validate(filter);
    require_pair<T>(source, target, "source and target");
    if (needs_scratch(filter)) {
        require_pair<T>(source, scratch, "source and scratch");
        require_pair<T>(target, scratch, "target and scratch");
    }
    run_passes<T>(
        filter, source, target, scratch,
        [stream](const auto& tiling, auto from, auto to) { launch<T>(stream, tiling, from, to); });
}

template void apply(cudaStream_t, const Filter&, glcu::Surface3D<const unsigned char>,
                    glcu::Surface3D<unsigned char>, glcu::Surface3D<unsigned char>);
template void apply(cudaStream_t, const Filter&, glcu::Surface3D<const unsigned short>,
                    glcu::Surface3D<unsigned short>, glcu::Surface3D<unsigned short>);
template void apply(cudaStream_t, const Filter&, glcu::Surface3D<const float>,
                    glcu::Surface3D<float>, glcu::Surface3D<float>);

}  // namespace demo::volume::filters
