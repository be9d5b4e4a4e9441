#include "common/monitor/watchdog.hpp"
#include "volume/data/nebula.hpp"
#include "volume/data/rescaled.hpp"
#include "volume/data/texture.hpp"
#include "volume/data/writer.hpp"

#include <vector>

namespace demo::volume {
namespace {

template <class Field>
class HostWriter final : public Writer<Field> {
public:
    HostWriter(GLuint texture, int3 size) : texture_{texture}, size_{size} {}

    void write(const Field& field) override {
        constexpr TexelFormat format = format_of(typename Field::Texel{});
        std::vector<typename Field::Texel> slice(voxel_count({size_.x, size_.y, 1}));
        glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        for (int z = 0; z < size_.z; ++z) {
            for (int y = 0; y < size_.y; ++y) {
                const Watchdog::Pause while_computing;
                for (int x = 0; x < size_.x; ++x) {
                    slice[voxel_index({x, y, 0}, size_)] = field({x, y, z});
                }
            }
            glTextureSubImage3D(texture_, 0, 0, 0, z, size_.x, size_.y, 1, format.channels,
                                format.type, slice.data());
        }
    }

private:
    GLuint texture_;
    int3 size_;
};

}  // namespace

template <class Field>
std::unique_ptr<Writer<Field>> make_host_writer(unsigned texture, int3 size) {
    return std::make_unique<HostWriter<Field>>(texture, size);
}

template std::unique_ptr<Writer<Nebula>> make_host_writer(unsigned, int3);
template std::unique_ptr<Writer<Rescaled<std::uint8_t>>> make_host_writer(unsigned, int3);
template std::unique_ptr<Writer<Rescaled<std::uint16_t>>> make_host_writer(unsigned, int3);
template std::unique_ptr<Writer<Rescaled<float>>> make_host_writer(unsigned, int3);

}  // namespace demo::volume
