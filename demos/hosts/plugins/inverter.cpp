// A plug-in that inverts a texture's red channel on a worker thread, and writes it to a buffer.

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <glcu/swap_chain.hpp>
#include <glcu/worker.hpp>
#include <vector>

#include "plugins/entry.hpp"

class Inverter {
public:
    Inverter(const Setup& setup, glcu::Route route)
        : input_{setup.input, {.route = route}},
          output_{setup.output},
          pixels_(static_cast<size_t>(input_.extent().x * input_.extent().y)),
          // The worker uses the device's primary context, even if the host uses another.
          chain_{pixels_.size(), {.route = route, .producer_device = input_.device()}},
          worker_{input_.device()} {}

    void render(cudaStream_t stream) {
        glcu::ScopedMap mapped{stream, input_};
        glcu::copy(stream, mapped.surface(input_),
                   glcu::Span<uchar4>{pixels_.data(), pixels_.size()});
        mapped.unmap();
        host::check(cudaStreamSynchronize(stream));

        // This host needs every frame, so wait for it. Most hosts would just take the latest one.
        worker_.submit([this](cudaStream_t own) { produce(own); }).get();
        const auto frame = chain_.latest().value();
        glCopyNamedBufferSubData(frame.gl_name<0>(), output_, 0, 0,
                                 static_cast<GLsizeiptr>(frame.count * sizeof(uchar4)));
    }

    glcu::Resource& texture() { return input_; }

private:
    void produce(cudaStream_t stream) {
        for (uchar4& pixel : pixels_) pixel.x ^= 0xFFU;
        auto frame = chain_.try_acquire(stream).value();
        host::check(cudaMemcpyAsync(frame.span<0>().data(), pixels_.data(),
                                    pixels_.size() * sizeof(uchar4), cudaMemcpyHostToDevice,
                                    stream));
        frame.publish(pixels_.size());
    }

    glcu::Texture2D<const uchar4> input_;
    GLuint output_;
    std::vector<uchar4> pixels_;
    glcu::SwapChain<uchar4> chain_;
    glcu::Worker worker_;  // Declared last, so that it stops before the rest is destroyed.
};

extern "C" [[gnu::visibility("default")]] const Plugin plugin = Entry<Inverter>::plugin();
