#include "given.hpp"
#include "volume/filters/filters.hpp"

namespace volume_filters {

using Volume = glcu::Texture3D<unsigned short>;

void blur(cudaStream_t stream, Volume& source, Volume& target, Volume& scratch) {
#include "volume-filters/volume-filters.1.cpp"
}

}  // namespace volume_filters
