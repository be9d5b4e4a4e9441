// Writing a GL texture from CUDA: register it once, and then map, fill and unmap it for each write.

#include "volume/data/nebula.hpp"
#include "volume/data/rescaled.hpp"
#include "volume/data/writer.hpp"

#include <glcu/fill.cuh>
#include <glcu/glcu.hpp>

namespace demo::volume {
namespace {

template <class Field>
class CudaWriter final : public Writer<Field> {
public:
    CudaWriter(unsigned texture, cudaStream_t stream, glcu::Route route)
        : volume_{texture, {.access = glcu::Access::write_discard, .route = route}},
          stream_{stream} {}

    void write(const Field& field) override {
        glcu::ScopedMap mapped{stream_, volume_};
        glcu::fill(stream_, mapped.surface(volume_), field);
        mapped.unmap();  // The destructor would also unmap, but it cannot throw.
    }

private:
    glcu::Texture3D<typename Field::Texel> volume_;
    cudaStream_t stream_;
};

}  // namespace

template <class Field>
std::unique_ptr<Writer<Field>> make_cuda_writer(unsigned texture, cudaStream_t stream,
                                                glcu::Route route) {
    return std::make_unique<CudaWriter<Field>>(texture, stream, route);
}

template std::unique_ptr<Writer<Nebula>> make_cuda_writer(unsigned, cudaStream_t, glcu::Route);
template std::unique_ptr<Writer<Rescaled<std::uint8_t>>> make_cuda_writer(unsigned, cudaStream_t,
                                                                          glcu::Route);
template std::unique_ptr<Writer<Rescaled<std::uint16_t>>> make_cuda_writer(unsigned, cudaStream_t,
                                                                           glcu::Route);
template std::unique_ptr<Writer<Rescaled<float>>> make_cuda_writer(unsigned, cudaStream_t,
                                                                   glcu::Route);

}  // namespace demo::volume
