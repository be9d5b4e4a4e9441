// A plug-in that copies an RGB texture, which CUDA cannot register, through CUDA to an RGBA one.

#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>

#include "plugins/entry.hpp"

class Converter {
public:
    Converter(const Setup& setup, glcu::Route route)
        : input_{setup.input},
          output_{setup.output, {glcu::Access::write_discard, route}},
          packed_{static_cast<size_t>(output_.extent().x * output_.extent().y), {.route = route}} {}

    void render(cudaStream_t stream) {
        glcu::pack(input_, packed_);
        const glcu::ScopedMap mapped{stream, packed_, output_};
        glcu::copy(stream, mapped.span(packed_), mapped.surface(output_));
    }

    glcu::Resource& texture() { return output_; }

private:
    unsigned input_;
    glcu::Texture2D<uchar4> output_;
    glcu::SharedBuffer<uchar4> packed_;
};

extern "C" [[gnu::visibility("default")]] const Plugin plugin = Entry<Converter>::plugin();
