#include "given.hpp"

namespace transfer {

extern cudaStream_t stream;
extern int width, height, pitch_bytes;
extern float *network_input, *network_output;
extern unsigned char *bytes, *luma, *chroma;

void overview(const glcu::Texture2D<uchar4>& frame, const glcu::Texture2D<const uchar4>& colour) {
#include "transfer/memory-in-any-layout.1.cpp"
}

void details(glcu::Surface2D<uchar4> surface, glcu::SurfaceLayered<uchar4> layers) {
#include "transfer/options.1.cpp"
#include "transfer/pixels.1.cpp"
#include "transfer/video-frames.1.cpp"
}

}  // namespace transfer
