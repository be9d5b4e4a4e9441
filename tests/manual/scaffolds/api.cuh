#include "given.hpp"

struct Colour {
    float r, g, b, a;
};

#include "api/texels-and-conversions.1.cpp"

static_assert(glcu::Texel<Colour>);

namespace api {

void log_warning(std::string_view text);

void overview(cudaStream_t stream, GLuint volume_name, GLuint buffer_name, GLuint photo_name,
              dim3 grid, dim3 block, float time) {
#include "api/the-core-api.1.cpp"
}

void owners(GLuint name, int width, int height) {
#include "api/options.1.cpp"
#include "api/resizing.1.cpp"
}

#include "api/fill.2.cpp"

void writes(cudaStream_t stream, const glcu::ScopedMap& mapped, glcu::Texture2D<uchar4>& frame,
            float scale, const uchar4* pixels, size_t pitch) {
#include "api/copy.1.cpp"
#include "api/fill.1.cpp"
#include "api/fill.3.cpp"
}

struct DrawCommand {
    unsigned count, instances, first_index, base_vertex, base_instance;
};

__global__ void build_mesh(glcu::Span<float4> vertices, glcu::Span<unsigned> indices,
                           glcu::Span<DrawCommand> command);

void parts(cudaStream_t stream, GLuint name, size_t vertex_count, size_t index_count, dim3 grid,
           dim3 block) {
#include "api/parts-of-a-buffer.1.cpp"
}

#include "api/samplers.1.cpp"

void between(cudaStream_t stream, const glcu::ScopedMap& mapped, glcu::Texture2D<uchar4>& frame,
             glcu::Texture2DArray<uchar4>& history, int index) {
#include "api/copy.2.cpp"
}

void reports() {
#include "api/diagnose-and-advise.1.cpp"
#include "api/messages.1.cpp"
}

}  // namespace api
