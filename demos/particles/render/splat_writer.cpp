#include "particles/render/splat_writer.hpp"

#include "common/cuda.hpp"
#include "common/monitor/watchdog.hpp"
#include "particles/engines/vertex_store.hpp"
#include "particles/render/splatter.hpp"

#include <glcu/glcu.hpp>

namespace demo::particles {
namespace {

/// Splats its own copy of the vertices, because a swap chain's frames are only for GL to read, and
/// may come from another GPU.
class CudaSplatWriter final : public SplatWriter {
public:
    CudaSplatWriter(std::size_t capacity, glcu::Route route)
        : store_{capacity},
          positions_{store_.positions.name(), {.route = route}},
          colors_{store_.colors.name(), {.route = route}},
          picture_{texture(), {glcu::Access::write_discard, route}} {}

private:
    void reallocate(const std::function<void()>& allocate_anew) override {
        picture_.reallocate(allocate_anew);
    }

    void splat(const View& view, const Vertices& vertices) override {
        const std::size_t count = vertices.count;
        if (count > 0 && std::exchange(copied_, vertices.serial) != vertices.serial) {
            glCopyNamedBufferSubData(vertices.positions, store_.positions.name(), 0, 0,
                                     VertexStore::bytes<float4>(count));
            glCopyNamedBufferSubData(vertices.colors, store_.colors.name(), 0, 0,
                                     VertexStore::bytes<uchar4>(count));
        }
        glcu::ScopedMap mapped{stream_.get(), positions_, colors_, picture_};
        splatter_.splat(stream_.get(), view, mapped.span(positions_).subspan(0, count),
                        mapped.span(colors_), mapped.surface(picture_));
        mapped.unmap();
    }

    Stream stream_ = Stream::high_priority();
    VertexStore store_;
    std::optional<std::uint64_t> copied_;
    glcu::Buffer<const float4> positions_;
    glcu::Buffer<const uchar4> colors_;
    glcu::Texture2D<SplatTexel> picture_;
    Splatter splatter_;
};

template <class T>
std::vector<T> download(GLuint buffer, std::size_t count) {
    std::vector<T> items(count);
    if (count > 0) glGetNamedBufferSubData(buffer, 0, VertexStore::bytes<T>(count), items.data());
    return items;
}

class HostSplatWriter final : public SplatWriter {
    void splat(const View& view, const Vertices& vertices) override {
        const auto positions = download<float4>(vertices.positions, vertices.count);
        const auto colors = download<uchar4>(vertices.colors, vertices.count);
        const std::vector<SplatTexel> texels = [&] {
            const Watchdog::Pause while_splatting;
            return splat_on_host(view, positions, colors);
        }();
        glTextureSubImage2D(texture(), 0, 0, 0, view.size.x, view.size.y, GL_RGBA, GL_FLOAT,
                            texels.data());
    }
};

}  // namespace

void SplatWriter::allocate(Size size) {
    glBindTexture(GL_TEXTURE_2D, texture());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, size.width, size.height, 0, GL_RGBA, GL_FLOAT,
                 nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    gl::check("allocate the texture of splats");
    size_ = size;
}

GLuint SplatWriter::write(const View& view, const Vertices& vertices) {
    const Size size{view.size.x, view.size.y};
    if (size != size_) reallocate([&] { allocate(size); });
    splat(view, vertices);
    return texture();
}

std::unique_ptr<SplatWriter> make_cuda_splat_writer(std::size_t capacity, glcu::Route route) {
    return std::make_unique<CudaSplatWriter>(capacity, route);
}

std::unique_ptr<SplatWriter> make_host_splat_writer() {
    return std::make_unique<HostSplatWriter>();
}

}  // namespace demo::particles
