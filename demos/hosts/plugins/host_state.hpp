#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <cudaTypedefs.h>

#include <string>
#include <utility>
#include <vector>

#include "common/checks.hpp"

/// Host state that a plug-in must neither depend on nor change: a CUDA context other than the
/// primary one, and unusual GL settings. The context is never destroyed, since that would hide
/// leaks.
class HostState {
public:
    HostState() {
        if (driver<PFN_cuCtxCreate_v12050>("cuCtxCreate")(&context_, nullptr, 0, 0) != CUDA_SUCCESS)
            throw std::runtime_error{"cuCtxCreate failed"};
        glCreateBuffers(1, &buffer_);
        glNamedBufferData(buffer_, 16, nullptr, GL_STATIC_DRAW);
        glCreateTextures(GL_TEXTURE_2D, 1, &texture_);
        glCreateSamplers(1, &sampler_);
        glCreateRenderbuffers(1, &renderbuffer_);
        glCreateFramebuffers(1, &framebuffer_);
        glCreateVertexArrays(1, &vertex_array_);
    }

    /// Calls `work` in that state, and checks the state afterwards. A pending error would hide a
    /// new one, so each step runs once with a pending error and once without.
    template <class Work>
    void step(const std::string& name, bool pending_error, const Work& work) const {
        host::expect(glGetError() == GL_NO_ERROR, "an OpenGL error before " + name);
        set(true);
        const Values before = values();
        if (pending_error) glEnable(GL_RGBA8);

        work();

        const GLenum error = glGetError();
        host::expect(error == (pending_error ? GL_INVALID_ENUM : GL_NO_ERROR),
                     name + " left glGetError at " + std::to_string(error));
        const Values after = values();
        for (size_t i = 0; i < after.size(); ++i) {
            host::expect(after[i] == before[i],
                         name + " changed the GL state " + std::to_string(after[i].first));
        }
        CUcontext current = nullptr;
        driver<PFN_cuCtxGetCurrent_v4000>("cuCtxGetCurrent")(&current);
        host::expect(current == context_, name + " changed the CUDA context");
        set(false);
    }

private:
    using Values = std::vector<std::pair<GLenum, GLint>>;

    static constexpr GLenum pixel_store[]{
        GL_PACK_ROW_LENGTH,    GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,   GL_PACK_SKIP_ROWS,
        GL_PACK_SKIP_IMAGES,   GL_PACK_SWAP_BYTES,   GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT,
        GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

    static constexpr std::pair<GLenum, GLenum> buffer_bindings[]{
        {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
        {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
        {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
        {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
        {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING}};

    static constexpr GLenum others[]{
        GL_PACK_ALIGNMENT,           GL_UNPACK_ALIGNMENT,         GL_ACTIVE_TEXTURE,
        GL_TEXTURE_BINDING_2D,       GL_SAMPLER_BINDING,          GL_RENDERBUFFER_BINDING,
        GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_VERTEX_ARRAY_BINDING};

    template <class Function>
    static Function driver(const char* name) {
        void* function = nullptr;
        host::check(
            cudaGetDriverEntryPointByVersion(name, &function, 12050, cudaEnableDefault, nullptr));
        return reinterpret_cast<Function>(function);
    }

    static Values values() {
        Values found;
        const auto read = [&](GLenum name) {
            glGetIntegerv(name, &found.emplace_back(name, 0).second);
        };
        for (const GLenum name : pixel_store) read(name);
        for (const auto& binding : buffer_bindings) read(binding.second);
        for (const GLenum name : others) read(name);
        return found;
    }

    void set(bool unusual) const {
        constexpr GLuint unit = 5;
        const auto object = [&](GLuint name) { return unusual ? name : 0; };
        for (const GLenum name : pixel_store) glPixelStorei(name, unusual ? 3 : 0);
        glPixelStorei(GL_PACK_ALIGNMENT, unusual ? 8 : 4);
        glPixelStorei(GL_UNPACK_ALIGNMENT, unusual ? 8 : 4);
        for (const auto& binding : buffer_bindings) glBindBuffer(binding.first, object(buffer_));
        glActiveTexture(GL_TEXTURE0 + object(unit));
        glBindTextureUnit(unit, object(texture_));
        glBindSampler(unit, object(sampler_));
        glBindRenderbuffer(GL_RENDERBUFFER, object(renderbuffer_));
        glBindFramebuffer(GL_FRAMEBUFFER, object(framebuffer_));
        glBindVertexArray(object(vertex_array_));
    }

    CUcontext context_ = nullptr;
    GLuint buffer_ = 0;
    GLuint texture_ = 0;
    GLuint sampler_ = 0;
    GLuint renderbuffer_ = 0;
    GLuint framebuffer_ = 0;
    GLuint vertex_array_ = 0;
};
