// Added in 1.1: owners that convert, and pack() from a framebuffer.

#include <glcu/glcu.hpp>
#include <glcu/pack.hpp>

#include "gives.hpp"

namespace api {

static_assert(numbered_in_order(glcu::Conversion::refused, glcu::Conversion::allowed));
static_assert(glcu::Options{}.conversion == glcu::Conversion::refused);
static_assert(glcu::Options{.conversion = glcu::Conversion::allowed}.conversion ==
              glcu::Conversion::allowed);

constexpr unsigned colour_index(glcu::Attachment attachment) {
    return static_cast<unsigned>(attachment) - 0x8CE0;
}
static_assert(
    colour_index(glcu::Attachment::color0) == 0 && colour_index(glcu::Attachment::color1) == 1 &&
    colour_index(glcu::Attachment::color2) == 2 && colour_index(glcu::Attachment::color3) == 3 &&
    colour_index(glcu::Attachment::color4) == 4 && colour_index(glcu::Attachment::color5) == 5 &&
    colour_index(glcu::Attachment::color6) == 6 && colour_index(glcu::Attachment::color7) == 7);
static_assert(static_cast<unsigned>(glcu::Attachment::depth) == 0x8D00);
constexpr glcu::Framebuffer window_depth{0, glcu::Attachment::depth};
static_assert(window_depth.gl_name == 0 && window_depth.attachment == glcu::Attachment::depth);

void use_conversions(unsigned name, glcu::Conversion chosen) {
    const glcu::Texture2D<const float> depth{name, {.conversion = glcu::Conversion::allowed}};
    glcu::Options options{glcu::Access::read_only, glcu::Route::copy, glcu::Conversion::refused};
    options.conversion = chosen;
    const glcu::Conversion kept = options.conversion;
    const glcu::AnyRenderbuffer colour{name, {.conversion = kept}};
}

void use_attachments(unsigned framebuffer, const glcu::Buffer<float>& depths,
                     const glcu::Buffer<uchar3>& colours) {
    gives<size_t>(glcu::pack(glcu::Framebuffer{framebuffer, glcu::Attachment::depth}, depths, 16));
    gives<size_t>(glcu::pack({0, glcu::Attachment::color0}, colours));
}

}  // namespace api
