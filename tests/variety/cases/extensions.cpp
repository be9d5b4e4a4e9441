#include "variety/cases/extensions.hpp"

#include <EGL/egl.h>

#include <string_view>

namespace glcu::test::variety {
namespace {

bool has_extension(std::string_view name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLuint i = 0; i < static_cast<GLuint>(count); ++i) {
        if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i))) return true;
    }
    return false;
}

template <class Function>
void load(Function& function, const char* name) {
    function = reinterpret_cast<Function>(eglGetProcAddress(name));
}

Extensions load_extensions() {
    Extensions gl;
    if (has_extension("GL_ARB_sparse_buffer")) load(gl.commit_buffer, "glBufferPageCommitmentARB");
    if (has_extension("GL_ARB_sparse_texture")) load(gl.commit_texture, "glTexPageCommitmentARB");
    if (has_extension("GL_ARB_bindless_texture")) {
        load(gl.texture_handle, "glGetTextureHandleARB");
        load(gl.make_texture_resident, "glMakeTextureHandleResidentARB");
        load(gl.make_texture_non_resident, "glMakeTextureHandleNonResidentARB");
        load(gl.image_handle, "glGetImageHandleARB");
        load(gl.make_image_resident, "glMakeImageHandleResidentARB");
        load(gl.make_image_non_resident, "glMakeImageHandleNonResidentARB");
    }
    if (has_extension("GL_NV_shader_buffer_load") && has_extension("GL_NV_shader_buffer_store")) {
        load(gl.is_buffer_resident, "glIsNamedBufferResidentNV");
        load(gl.make_buffer_resident, "glMakeNamedBufferResidentNV");
        load(gl.make_buffer_non_resident, "glMakeNamedBufferNonResidentNV");
    }
    const std::string_view version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    gl.is_mesa = version.find("Mesa") != std::string_view::npos;
    return gl;
}

}  // namespace

const Extensions& extensions() {
    static const Extensions loaded = load_extensions();
    return loaded;
}

}  // namespace glcu::test::variety
