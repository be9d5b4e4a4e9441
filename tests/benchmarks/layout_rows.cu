// Compares glcu::transfer with a copy from device memory to device memory. Both rates count the
// bytes read and the bytes written.

#include <string>

#include <glcu/glcu.hpp>
#include <glcu/transfer.cuh>

#include "benchmarks/comparison.hpp"
#include "benchmarks/hashed.cuh"
#include "benchmarks/rows.hpp"
#include "common/cuda.hpp"
#include "support/gl_objects.hpp"
#include "unit/transfer/reference.hpp"

namespace bench {
namespace {

using glcu::ElementType;
using glcu::test::Holder;
using glcu::test::HostImage;

enum class Layout { planar, interleaved, nv12 };

struct LayoutCase {
    Layout layout;
    ElementType type;
    int channels;
    GLenum format;
    ElementType texel_type;
    bool to_memory = false;
};

/// Fills memory with hashed elements. Floats lie from -0.25 to 1.25.
__global__ void write_elements(void* memory, size_t count, ElementType type) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= count) return;
    // GL can compress values that grow in even steps, as those of Hashed do along x. So the index
    // is hashed as a y coordinate, twice.
    const Hashed<unsigned> mix{1};
    const unsigned hash = mix(int2{0, static_cast<int>(mix(int2{0, static_cast<int>(i)}))});
    const float value = static_cast<float>(hash >> 8U) * 0x1.8p-24F - 0.25F;
    if (type == ElementType::uint8) static_cast<unsigned char*>(memory)[i] = hash >> 24U;
    if (type == ElementType::float16) static_cast<__half*>(memory)[i] = __float2half(value);
    if (type == ElementType::float32) static_cast<float*>(memory)[i] = value;
}

class LayoutRow {
public:
    LayoutRow(const LayoutCase& kind, int3 extent)
        : kind_{kind},
          extent_{extent},
          texture_{
              {extent.z > 1 ? GLenum{GL_TEXTURE_3D} : GLenum{GL_TEXTURE_2D}, kind.format, extent}},
          memory_{elements() * glcu::element_size(kind.type)} {}

    void run(Row& row, double target) const {
        const glcu::AnyTexture image{texture_.name(), {.route = glcu::Route::direct}};
        const demo::DeviceArray<uint4> halves{size_t{2} * copied_bytes / sizeof(uint4)};
        cudaStream_t stream = row.stream();
        launch_linear(stream, halves.data(), halves.size());
        write_elements<<<static_cast<unsigned>(elements() / 256 + 1), 256, 0, stream>>>(
            memory_.data(), elements(), kind_.type);

        glcu::ScopedMap mapped{stream, image};
        const glcu::AnySurface surface = mapped.surface(image);
        if (kind_.to_memory) {
            glcu::transfer(stream, pixels(), surface);
            demo::check(cudaMemsetAsync(memory_.data(), 0x55, memory_.size(), stream),
                        "clear memory");
        }
        const auto convert = [&] {
            if (kind_.layout == Layout::nv12) {
                const std::byte* chroma = memory_.data() + pitch() * extent_.y;
                glcu::transfer(stream,
                               glcu::nv12(memory_.data(), chroma, pitch(), {extent_.x, extent_.y}),
                               surface);
            } else if (kind_.to_memory) {
                glcu::transfer(stream, surface, pixels());
            } else {
                glcu::transfer(stream, pixels(), surface);
            }
        };
        const auto copy = [&] {
            demo::check(cudaMemcpyAsync(halves.data() + halves.size() / 2, halves.data(),
                                        copied_bytes, cudaMemcpyDeviceToDevice, stream),
                        "copy on the GPU");
        };
        const auto seconds = row.time({{"glcu", [&] { return row.on_device(convert, 4); }},
                                       {"device copy", [&] { return row.on_device(copy, 4); }}});
        mapped.unmap();
        demo::check(cudaStreamSynchronize(stream), "finish the transfers");

        const double rate =
            static_cast<double>(memory_.size() + texture_.size_bytes()) / seconds[0];
        row.report({"GB/s", rate / 1e9});
        row.report(
            {"% of copy", 100 * rate * seconds[1] / (2.0 * copied_bytes), Bound::at_least, target});
        // The first rows, the last rows, and strips between them.
        for (int strip = 0; strip <= 4; ++strip) {
            const int y = (extent_.y - strip_rows) * strip / 4 / 2 * 2;
            verify_strip(y, strip == 4 ? extent_.y - y : strip_rows, (extent_.z - 1) * strip / 4);
        }
    }

private:
    static constexpr size_t copied_bytes = size_t{1} << 30U;
    static constexpr int strip_rows = 10;

    [[nodiscard]] size_t pitch() const { return static_cast<size_t>(extent_.x + 1) / 2 * 2; }

    [[nodiscard]] size_t elements() const {
        if (kind_.layout == Layout::nv12) return pitch() * (extent_.y + (extent_.y + 1) / 2);
        return glcu::test::texel_count(extent_) * kind_.channels;
    }

    [[nodiscard]] glcu::AnyPixels pixels() const {
        return kind_.layout == Layout::planar
                   ? glcu::planar(memory_.data(), kind_.type, extent_, kind_.channels)
                   : glcu::interleaved(memory_.data(), kind_.type, extent_, kind_.channels);
    }

    /// Fetches `rows` rows of each plane.
    [[nodiscard]] HostImage memory_strip(int y, int rows, int z) const {
        HostImage strip{
            .type = kind_.type, .channels = kind_.channels, .strides = pixels().strides};
        const auto append = [&](size_t first, size_t count) {
            const size_t size = glcu::element_size(kind_.type);
            strip.bytes.resize(strip.bytes.size() + count * size);
            demo::check(cudaMemcpy(&strip.bytes[strip.bytes.size() - count * size],
                                   memory_.data() + first * size, count * size, cudaMemcpyDefault),
                        "fetch the pixels");
        };
        if (kind_.layout == Layout::nv12) {
            const auto row = static_cast<std::ptrdiff_t>(pitch());
            strip.holder = Holder::video;
            strip.strides = {1, row, 0, row * rows};
            strip.video.extent = {extent_.x, rows};
            append(row * y, row * rows);
            append(row * (extent_.y + y / 2), row * ((rows + 1) / 2));
            return strip;
        }
        const glcu::Strides whole = strip.strides;
        const bool is_planar = kind_.layout == Layout::planar;
        for (int plane = 0; plane < (is_planar ? kind_.channels : 1); ++plane)
            append(plane * whole.channel + z * whole.z + y * whole.y, rows * whole.y);
        if (is_planar) strip.strides.channel = rows * whole.y;
        return strip;
    }

    void verify_strip(int y, int rows, int z) const {
        const int3 extent{extent_.x, rows, 1};
        // A driver may read back the whole texture to return a part of it, so copy the part out.
        const glcu::test::GlTexture part{{GL_TEXTURE_2D, kind_.format, extent}};
        glCopyImageSubData(texture_.name(), texture_.spec().target, 0, 0, y, z, part.name(),
                           GL_TEXTURE_2D, 0, 0, 0, 0, extent.x, rows, 1);
        const int channels = glcu::test::find_format(kind_.format)->channels;
        glcu::test::TransferCase strip{
            memory_strip(y, rows, z),
            {.holder = Holder::flat,
             .type = kind_.texel_type,
             .channels = channels,
             .bytes = part.read(),
             .strides = glcu::interleaved(nullptr, kind_.texel_type, extent, channels).strides},
            extent};
        if (kind_.to_memory) std::swap(strip.from, strip.to);
        const std::string error = glcu::test::first_error(strip, strip.to.bytes);
        Row::verify(error.empty(), "the transfer (" + error + ")");
    }

    LayoutCase kind_;
    int3 extent_;
    glcu::test::GlTexture texture_;
    demo::DeviceArray<std::byte> memory_;
};

void add_layout(const std::string& name, const LayoutCase& kind) {
    const auto add = [&](const char* suffix, int3 extent, double target) {
        add_row("transfer/" + name + suffix, 15,
                [=](Row& row) { LayoutRow{kind, extent}.run(row, target); });
    };
    const bool volume = kind.channels == 1;
    add("", volume ? int3{1024, 1024, 1024} : int3{16384, 16384, 1}, 90);
    add(", odd", volume ? int3{1001, 999, 1003} : int3{16381, 16383, 1}, 75);
}

}  // namespace

void add_layout_rows() {
    constexpr ElementType bytes = ElementType::uint8;
    constexpr ElementType halves = ElementType::float16;
    constexpr ElementType floats = ElementType::float32;
    add_layout("planar float to RGBA8", {Layout::planar, floats, 3, GL_RGBA8, bytes});
    add_layout("RGBA8 to planar float", {Layout::planar, floats, 3, GL_RGBA8, bytes, true});
    add_layout("RGB bytes to RGBA8", {Layout::interleaved, bytes, 3, GL_RGBA8, bytes});
    add_layout("RGBA8 to RGB bytes", {Layout::interleaved, bytes, 3, GL_RGBA8, bytes, true});
    add_layout("planar half to RGBA16F", {Layout::planar, halves, 3, GL_RGBA16F, halves});
    add_layout("NV12 to RGBA8", {Layout::nv12, bytes, 3, GL_RGBA8, bytes});
    add_layout("float volume to R8", {Layout::planar, floats, 1, GL_R8, bytes});
    add_layout("float volume to R16F", {Layout::planar, floats, 1, GL_R16F, halves});
}

}  // namespace bench
