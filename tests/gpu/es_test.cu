// A real OpenGL ES 3.2 context. The GL side of these tests uses only what ES has.

#include <EGL/egl.h>

#include <cstring>

#include <glcu/fill.cuh>

#include "gpu/kernel_fixture.hpp"
#include "gpu/pattern.cuh"
#include "support/message_log.hpp"

namespace glcu::test {
namespace {

class OpenGlEs : public InteropTest {
protected:
    void SetUp() override {
        InteropTest::SetUp();
        if (!ready()) return;
        context_.emplace(demo::EglOptions{.cuda_device = 0, .version = {3, 2, true}});
        ASSERT_TRUE(
            mentions(reinterpret_cast<const char*>(glGetString(GL_VERSION)), {"OpenGL ES 3.2"}));
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }

    void TearDown() override {
        if (context_) EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        context_.reset();
        InteropTest::TearDown();
    }

    static constexpr int3 size{9, 9, 6};

    static GLuint make_texture(GLenum target) {
        GLuint name = 0;
        glGenTextures(1, &name);
        glBindTexture(target, name);
        if (target == GL_TEXTURE_2D || target == GL_TEXTURE_CUBE_MAP) {
            glTexStorage2D(target, 2, GL_RGBA8, size.x, size.y);
        } else {
            glTexStorage3D(target, 2, GL_RGBA8, size.x, size.y, size.z);
        }
        return name;
    }

    static void append_attachment(Bytes& texels) {
        const size_t start = texels.size();
        texels.resize(start + size.x * size.y * sizeof(uchar4));
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, &texels[start]);
    }

    static Bytes read_texture(GLuint name, GLenum target) {
        Bytes texels;
        for (int z = 0; z < (target == GL_TEXTURE_2D ? 1 : size.z); ++z) {
            if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY) {
                glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, 0, z);
            } else {
                const GLenum image =
                    target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + z;
                glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, image, name, 0);
            }
            append_attachment(texels);
        }
        return texels;
    }

    template <class Owner>
    void fill_pattern(GLuint name) {
        const Owner owner{name};
        EXPECT_EQ(owner.route(), Route::direct);
        const ScopedMap mapped{stream(), owner};
        fill(stream(), mapped.surface(owner), Pattern<uchar4>{1});
    }

    template <class Owner>
    void expect_filled(GLenum target) {
        const GLuint name = make_texture(target);
        fill_pattern<Owner>(name);
        EXPECT_TRUE(same_bytes(
            read_texture(name, target),
            pattern_image({size.x, size.y, target == GL_TEXTURE_2D ? 1 : size.z}, 4, 1)));
        const AnyTexture untyped{name};
        EXPECT_EQ(untyped.gl_target(), target);
        EXPECT_EQ(untyped.levels(), 2);
    }

    static Bytes read_bound_buffer(GLsizeiptr count) {
        const auto* mapping = static_cast<const std::byte*>(
            glMapBufferRange(GL_ARRAY_BUFFER, 0, count, GL_MAP_READ_BIT));
        Bytes bytes{mapping, mapping + count};
        glUnmapBuffer(GL_ARRAY_BUFFER);
        return bytes;
    }

    MessageLog messages_;

private:
    std::optional<demo::EglContext> context_;
};

TEST_F(OpenGlEs, FillsEveryKindOfImage) {
    expect_filled<Texture2D<uchar4>>(GL_TEXTURE_2D);
    expect_filled<Texture3D<uchar4>>(GL_TEXTURE_3D);
    expect_filled<Texture2DArray<uchar4>>(GL_TEXTURE_2D_ARRAY);
    expect_filled<TextureCube<uchar4>>(GL_TEXTURE_CUBE_MAP);

    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.x, size.y);
    fill_pattern<Renderbuffer<uchar4>>(renderbuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    Bytes texels;
    append_attachment(texels);
    EXPECT_TRUE(same_bytes(texels, pattern_image({size.x, size.y, 1}, 4, 1)));
    EXPECT_TRUE(messages_.take().empty());
}

TEST_F(OpenGlEs, CopiesAnUnsizedFloatTextureIntoABuffer) {
    const Bytes floats = pattern(64);
    GLuint texture_name = 0;
    glGenTextures(1, &texture_name);
    glBindTexture(GL_TEXTURE_2D, texture_name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_FLOAT, floats.data());
    // In ES a labelled buffer gets a proxy, so this covers both ways.
    for (const bool labelled : {false, true}) {
        GLuint buffer_name = 0;
        glGenBuffers(1, &buffer_name);
        glBindBuffer(GL_ARRAY_BUFFER, buffer_name);
        glBufferData(GL_ARRAY_BUFFER, 64, nullptr, GL_DYNAMIC_COPY);
        if (labelled) glObjectLabel(GL_BUFFER, buffer_name, -1, "mine");
        const Texture2D<const float4> texture{texture_name};
        const Buffer<float4> buffer{buffer_name};
        ScopedMap mapped{stream(), texture, buffer};
        copy(stream(), mapped.surface(texture), mapped.span(buffer));
        mapped.unmap();
        EXPECT_TRUE(same_bytes(read_bound_buffer(64), floats));
    }
}

TEST_F(OpenGlEs, WritesThroughAViewOfALaterLayer) {
    const GLuint parent = make_texture(GL_TEXTURE_2D_ARRAY);
    GLuint view = 0;
    glGenTextures(1, &view);
    reinterpret_cast<PFNGLTEXTUREVIEWPROC>(eglGetProcAddress("glTextureViewOES"))(
        view, GL_TEXTURE_2D, parent, GL_RGBA8, 0, 1, 5, 1);
    fill_pattern<Texture2D<uchar4>>(view);
    const Bytes layer = pattern_image({size.x, size.y, 1}, 4, 1);
    const Bytes all = read_texture(parent, GL_TEXTURE_2D_ARRAY);
    EXPECT_TRUE(same_bytes(std::span{all}.last(layer.size()), layer));
}

TEST_F(OpenGlEs, IsDiagnosedAndRefusesTheCopyRouteByName) {
    const Diagnosis diagnosis = diagnose();
    EXPECT_EQ(diagnosis.advice.finding, Finding::direct_works) << diagnosis.advice.cause;
    EXPECT_TRUE(refuses(Reason::gl_too_old, {"GL_ARB_direct_state_access"}, [] {
        const AnyTexture texture{make_texture(GL_TEXTURE_2D), {.route = Route::copy}};
    }));
}

}  // namespace
}  // namespace glcu::test
