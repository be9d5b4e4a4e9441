#pragma once

// GL objects that delete themselves. Making one changes no binding.

#include <glad/gl.h>
#include <vector_types.h>

#include <cstddef>
#include <span>
#include <utility>

#include "support/bytes.hpp"
#include "support/gl_transfer.hpp"

namespace glcu::test {

/// glTexStorage and glBufferStorage, or glTexImage and glBufferData.
enum class Storage { immutable, resizable };

/// Owns one GL name.
class GlObject {
public:
    GlObject(GlObject&& other) noexcept
        : name_{std::exchange(other.name_, 0)}, destroy_{other.destroy_} {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~GlObject() { reset(); }

    [[nodiscard]] GLuint name() const { return name_; }

    /// Deletes the object now.
    void reset() {
        if (name_ != 0) destroy_(1, &name_);
        name_ = 0;
    }

    /// Gives up ownership of the name, for an object that is destroyed with its context.
    GLuint release() { return std::exchange(name_, 0); }

protected:
    GlObject(GLuint name, PFNGLDELETEBUFFERSPROC destroy) : name_{name}, destroy_{destroy} {}

private:
    GLuint name_;
    PFNGLDELETEBUFFERSPROC destroy_;
};

class GlBuffer : public GlObject {
public:
    /// Creates a buffer of `size` bytes, filled with zeros.
    explicit GlBuffer(std::size_t size, Storage storage = Storage::resizable);
    explicit GlBuffer(std::span<const std::byte> contents, Storage storage = Storage::resizable);

    /// Reallocates the storage, with undefined contents.
    void resize(std::size_t size) const;
    void upload(std::span<const std::byte> bytes) const { write_buffer(name(), bytes); }
    [[nodiscard]] Bytes read() const { return read_buffer(name()); }
};

struct ImageSpec {
    GLenum target =
        GL_TEXTURE_2D;  ///< Any texture target but GL_TEXTURE_BUFFER, or GL_RENDERBUFFER.
    GLenum format = GL_RGBA8;
    int3 extent{1, 1, 1};  ///< z counts slices or layers. 2D targets and cubes ignore it.
    int levels = 1;
    Storage storage = Storage::immutable;
    int samples = 0;          ///< For the multisample targets and renderbuffers.
    GLenum layout = GL_RGBA;  ///< What glTexImage wants for a format that is not shareable.
};

/// A texture or a renderbuffer, with undefined texels. An extent of zero width gives no storage.
class GlTexture : public GlObject {
public:
    explicit GlTexture(const ImageSpec& spec);

    /// Reallocates the storage, with undefined contents. A texture must be Storage::resizable.
    void resize(int3 extent) { respecify(spec_.format, extent); }
    void respecify(GLenum format, int3 extent);

    [[nodiscard]] const ImageSpec& spec() const { return spec_; }
    [[nodiscard]] GlImage image(int level = 0) const { return {name(), spec_.target, level}; }
    [[nodiscard]] int3 extent(int level = 0) const { return image_extent(image(level)); }
    [[nodiscard]] std::size_t size_bytes(int level = 0) const;

    /// A whole level, with all its layers or faces, tightly packed.
    void upload(std::span<const std::byte> texels, int level = 0) const {
        write_image(image(level), texels);
    }
    [[nodiscard]] Bytes read(int level = 0) const { return read_image(image(level)); }

private:
    ImageSpec spec_;
};

class GlRenderbuffer : public GlTexture {
public:
    GlRenderbuffer(GLenum format, int2 extent, int samples = 0)
        : GlTexture{{.target = GL_RENDERBUFFER,
                     .format = format,
                     .extent = {extent.x, extent.y, 1},
                     .samples = samples}} {}
};

}  // namespace glcu::test
