#include "common/display/canvas.hpp"

#include "common/errors.hpp"

#include <algorithm>
#include <string>

namespace demo {

Canvas::Canvas(Size size) {
    resize(size);
    glNamedFramebufferTexture(framebuffer_.name(), GL_COLOR_ATTACHMENT0, color_.name(), 0);
    glNamedFramebufferTexture(framebuffer_.name(), GL_DEPTH_ATTACHMENT, depth_.name(), 0);
}

void Canvas::resize(Size size) {
    if (size == size_) return;
    const auto [width, height] = size;
    const std::string picture =
        "a picture of " + std::to_string(width) + "x" + std::to_string(height);
    if (const GLint limit = gl::integer(GL_MAX_TEXTURE_SIZE); std::max(width, height) > limit) {
        throw BadInput{picture + " is beyond this GPU's " + std::to_string(limit) + " a side"};
    }
    glBindTexture(GL_TEXTURE_2D, color_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindTexture(GL_TEXTURE_2D, depth_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    gl::check("allocate " + picture);
    size_ = size;
}

void Canvas::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_.width, size_.height);
}

void Canvas::blit_to_window() const {
    const auto [width, height] = size_;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBlitNamedFramebuffer(framebuffer_.name(), 0, 0, 0, width, height, 0, 0, width, height,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image Canvas::read() const {
    Image image = Image::blank(size_);
    glGetTextureImage(color_.name(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      static_cast<GLsizei>(image.pixels.size() * sizeof(Rgba)),
                      image.pixels.data());
    gl::check("read the picture");
    for (Rgba& pixel : image.pixels) pixel.a = 255;
    return image;
}

}  // namespace demo
