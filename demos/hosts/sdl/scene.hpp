#pragma once

#include <GL/glew.h>

#include <array>
#include <glcu/glcu.hpp>
#include <optional>

#include "common/cuda.hpp"

/// A quad whose vertices and texture both come from CUDA. Destroy it before its GL context.
class Scene {
public:
    using Corners = std::array<float2, 4>;

    Scene(int2 size, glcu::Route route) {
        glGenTextures(1, &texture_);
        allocate(size);
        glCreateBuffers(1, &buffer_);
        glNamedBufferData(buffer_, sizeof(Corners), nullptr, GL_DYNAMIC_DRAW);
        glCreateVertexArrays(1, &vertex_array_);
        glVertexArrayVertexBuffer(vertex_array_, 0, buffer_, 0, sizeof(float2));
        glVertexArrayAttribFormat(vertex_array_, 0, 2, GL_FLOAT, GL_FALSE, 0);
        glEnableVertexArrayAttrib(vertex_array_, 0);
        attach(GL_VERTEX_SHADER, R"(#version 450
            layout(location = 0) in vec2 corner;
            void main() { gl_Position = vec4(corner, 0, 1); })");
        attach(GL_FRAGMENT_SHADER, R"(#version 450
            uniform sampler2D picture;
            out vec4 colour;
            void main() { colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0); })");
        glLinkProgram(program_);

        const glcu::Options options{glcu::Access::write_discard, route};
        corners_.emplace(buffer_, options);
        picture_.emplace(texture_, options);
    }

    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    ~Scene() {
        picture_.reset();  // Destroy the owners before their GL objects.
        corners_.reset();
        glDeleteProgram(program_);
        glDeleteVertexArrays(1, &vertex_array_);
        glDeleteBuffers(1, &buffer_);
        glDeleteTextures(1, &texture_);
    }

    void resize(int2 size) {
        picture_->reallocate([&] { allocate(size); });
    }

    /// In your own program, launch kernels in place of the two copies.
    void update(cudaStream_t stream, const Corners& corners, glcu::Span<const uchar4> pixels) {
        const glcu::ScopedMap mapped{stream, *corners_, *picture_};
        host::check(cudaMemcpyAsync(mapped.span(*corners_).data(), corners.data(), sizeof corners,
                                    cudaMemcpyHostToDevice, stream));
        glcu::copy(stream, pixels, mapped.surface(*picture_));
    }

    void draw() const {
        glUseProgram(program_);
        glBindTextureUnit(0, texture_);
        glBindVertexArray(vertex_array_);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

private:
    void allocate(int2 size) const {
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     nullptr);
    }

    void attach(GLenum stage, const char* source) const {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
        glDeleteShader(shader);
    }

    GLuint program_ = glCreateProgram();
    GLuint texture_ = 0;
    GLuint buffer_ = 0;
    GLuint vertex_array_ = 0;
    std::optional<glcu::Buffer<float2>> corners_;
    std::optional<glcu::Texture2D<uchar4>> picture_;
};
