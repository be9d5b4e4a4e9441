// Contexts of other versions, and contexts that lack an extension. A GL loader disguises the real
// context.

#include <set>
#include <string>
#include <string_view>

#include <glcu/pack.hpp>
#include <glcu/shared_buffer.hpp>
#include <glcu/swap_chain.hpp>

#include "contract/subject.hpp"

namespace glcu::test {
namespace {

struct Disguise {
    std::string version;
    std::set<std::string, std::less<>> hidden_extensions;
    GLenum reset_status = GL_NO_ERROR;
};

Disguise disguise;

const GLubyte* as_gl(const char* text) { return reinterpret_cast<const GLubyte*>(text); }

const GLubyte* disguised_string(GLenum what) {
    return what == GL_VERSION ? as_gl(disguise.version.c_str()) : glGetString(what);
}

const GLubyte* disguised_extension(GLenum what, GLuint index) {
    const GLubyte* name = glGetStringi(what, index);
    const std::string_view text = reinterpret_cast<const char*>(name);
    const bool desktop_only =
        text.starts_with("GL_ARB_") || text.starts_with("GL_NV_shader_buffer");
    const bool hidden = disguise.hidden_extensions.contains(text) ||
                        (desktop_only && disguise.version.starts_with("OpenGL ES"));
    return hidden ? as_gl("") : name;
}

GLenum disguised_reset_status() { return disguise.reset_status; }

/// A lost context answers every glIs query with false.
GLboolean disguised_is_sampler(GLuint name) {
    return disguise.reset_status == GL_NO_ERROR ? glIsSampler(name) : GL_FALSE;
}

bool is_missing_from_es(std::string_view name) {
    return name.starts_with("glCreate") || name.starts_with("glTexture") ||
           name.starts_with("glGetTexture") || name.find("Named") != std::string_view::npos ||
           name == "glBindTextureUnit" || name == "glGetTexImage";
}

class Features : public ContractTest {
protected:
    void TearDown() override {
        set_gl_loader(nullptr);
        ContractTest::TearDown();
    }

    /// Under an OpenGL ES version, a call of a function that ES lacks crashes the test.
    static void pretend(Disguise context) {
        disguise = std::move(context);
        set_gl_loader(
            [find = detail::current_window_system().find_function](std::string_view name) -> void* {
                if (name == "glGetString") return reinterpret_cast<void*>(disguised_string);
                if (name == "glGetStringi") return reinterpret_cast<void*>(disguised_extension);
                if (name == "glIsSampler") return reinterpret_cast<void*>(disguised_is_sampler);
                if (name == "glGetGraphicsResetStatus")
                    return reinterpret_cast<void*>(disguised_reset_status);
                if (disguise.version.starts_with("OpenGL ES") && is_missing_from_es(name))
                    return nullptr;
                return find(std::string{name}.c_str());
            });
    }
};

TEST_F(Features, OfEveryCoreVersionAreEnough) {
    for (const char* version :
         {"3.2.0 NVIDIA", "3.3.0 NVIDIA", "4.1.0 NVIDIA", "4.3.0 NVIDIA", "4.6.0"}) {
        pretend({version});
        for (const Route route : {Route::direct, Route::copy}) {
            for (const Kind kind : all_kinds)
                EXPECT_TRUE(Subject(kind, {.route = route}).round_trips(stream())) << version;
        }
        EXPECT_TRUE(diagnose().facts.gl->recent_enough);
    }
}

TEST_F(Features, ThatEveryOwnerNeedsAreNamed) {
    const GlBuffer storage{16};
    const auto make = [&] { const Buffer<int> buffer{storage.name()}; };
    for (const char* extension :
         {"GL_ARB_direct_state_access", "GL_KHR_debug", "GL_ARB_sampler_objects"}) {
        pretend({"3.2.0", {extension}});
        EXPECT_TRUE(refuses(Reason::gl_too_old, {"3.2.0", extension}, make));
        EXPECT_TRUE(mentions(diagnose().advice.cause, {extension}));
    }
    pretend({"2.1 Mesa"});
    EXPECT_TRUE(refuses(Reason::gl_too_old, {"2.1 Mesa", "OpenGL 3.2"}, make));
    pretend({"OpenGL ES 3.0"});
    EXPECT_TRUE(refuses(Reason::gl_too_old, {"OpenGL ES 3.2"}, make));
}

TEST_F(Features, ThatOnlyTheCopyRouteNeedsAreNamed) {
    for (const char* extension :
         {"GL_ARB_buffer_storage", "GL_ARB_get_texture_sub_image", "GL_ARB_copy_image"}) {
        pretend({"3.3.0", {extension}});
        EXPECT_TRUE(Subject(Kind::renderbuffer, {}).round_trips(stream()));
        EXPECT_TRUE(refuses(Reason::gl_too_old, {"copy route", extension}, [] {
            const Subject subject{Kind::renderbuffer, {.route = Route::copy}};
        }));
    }
}

TEST_F(Features, ThatConversionsNeedAreNamedAndPackDoesWithoutThem) {
    const GlTexture rgb{{.format = GL_RGB8, .extent = {4, 1, 1}}};
    glTextureSubImage2D(rgb.name(), 0, 0, 0, 4, 1, GL_RGB, GL_UNSIGNED_BYTE, pattern(12).data());
    for (const char* extension : {"GL_ARB_compute_shader", "GL_ARB_shader_image_load_store",
                                  "GL_ARB_shader_storage_buffer_object", "GL_ARB_viewport_array"}) {
        pretend({"3.3.0", {extension}});
        EXPECT_TRUE(refuses(Reason::gl_too_old, {"convert", extension}, [&] {
            const Texture2D<uchar4> texture{rgb.name(), {.conversion = Conversion::allowed}};
        }));
        const GlBuffer storage{12};
        EXPECT_EQ(pack(rgb.name(), Buffer<uchar3>{storage.name()}), 4U);
        EXPECT_TRUE(same_bytes(storage.read(), pattern(12)));
    }
    pretend({"OpenGL ES 3.2"});
    EXPECT_TRUE(refuses(Reason::gl_too_old, {"convert", "GL_ARB_direct_state_access"}, [&] {
        const Texture2D<uchar4> texture{rgb.name(), {.conversion = Conversion::allowed}};
    }));
}

TEST_F(Features, OfExportedMemoryAreNamedInTheNotice) {
    pretend({"4.5.0", {"GL_NV_shader_buffer_store", "GL_NV_gpu_shader5", "GL_NV_gpu_program5"}});
    EXPECT_EQ(SharedBuffer<int>{4}.route(), Route::copy);
    const bool nvidia = mentions(reinterpret_cast<const char*>(glGetString(GL_VENDOR)), {"NVIDIA"});
    EXPECT_TRUE(
        reported({"copy route", nvidia ? "GL_NV_shader_buffer_store" : "OpenGL lacks GL_"}));
}

TEST_F(Features, OfEsServeTheDirectRouteAndLeaveNoTrace) {
    pretend({"OpenGL ES 3.2"});
    const GlBuffer bound_buffer{4};
    const GlRenderbuffer bound_renderbuffer{GL_RGBA8, {1, 1}};
    glBindBuffer(GL_COPY_READ_BUFFER, bound_buffer.name());
    glBindRenderbuffer(GL_RENDERBUFFER, bound_renderbuffer.name());
    for (const Kind kind : all_kinds) {
        if (kind == Kind::rectangle) continue;
        const Subject subject{kind, {}};
        EXPECT_EQ(subject.owner().route(), Route::direct);
        EXPECT_TRUE(subject.round_trips(stream()));
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }
    const auto integer = [](GLenum name) {
        GLint value = 0;
        glGetIntegerv(name, &value);
        return static_cast<GLuint>(value);
    };
    EXPECT_EQ(integer(GL_COPY_READ_BUFFER_BINDING), bound_buffer.name());
    EXPECT_EQ(integer(GL_RENDERBUFFER_BINDING), bound_renderbuffer.name());
    EXPECT_EQ(integer(GL_ACTIVE_TEXTURE), GLuint{GL_TEXTURE0});
}

TEST_F(Features, OfEsKeepAPendingErrorWhileFindingTheTarget) {
    pretend({"OpenGL ES 3.2"});
    const GlTexture object{{.target = GL_TEXTURE_3D}};
    const auto expect_kept = [&](GLenum error) {
        EXPECT_EQ(AnyTexture{object.name()}.gl_target(), GLenum{GL_TEXTURE_3D});
        EXPECT_EQ(glGetError(), error);
    };
    expect_kept(GL_NO_ERROR);
    glEnable(0);
    expect_kept(GL_INVALID_ENUM);
    glLineWidth(-1);
    expect_kept(GL_INVALID_VALUE);
    glBindTexture(GL_TEXTURE_2D, object.name());
    expect_kept(GL_INVALID_OPERATION);
    EXPECT_TRUE(refuses(Reason::wrong_target, {"GL_TEXTURE_3D"},
                        [&] { const Texture2D<uchar4> flat{object.name()}; }));
}

TEST_F(Features, OfARealEsContextAreQueriedWithoutAnError) {
    const demo::EglContext context{{.cuda_device = 0, .version = {3, 2, true}}};
    constexpr GLenum luminance = 0x1909;
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, luminance, 4, 4, 0, luminance, GL_UNSIGNED_BYTE, nullptr);
    // The stand-in cannot register anything in ES, so the owner is one that is refused after all
    // its queries.
    EXPECT_TRUE(refuses(Reason::texel_mismatch, {"GL_LUMINANCE8"},
                        [&] { const Texture2D<float> texture{name}; }));
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

TEST_F(Features, ThatEsLacksAreNamed) {
    pretend({"OpenGL ES 3.2"});
    const GlTexture texture{{}};
    const GlBuffer storage{16};
    const Words access{"OpenGL ES 3.2", "GL_ARB_direct_state_access"};
    EXPECT_TRUE(refuses(Reason::gl_too_old, access,
                        [] { const Subject subject{Kind::buffer, {.route = Route::copy}}; }));
    EXPECT_TRUE(refuses(Reason::gl_too_old, access, [] { const SharedBuffer<int> shared{4}; }));
    EXPECT_TRUE(refuses(Reason::gl_too_old, access, [] { const SwapChain<int> chain{4}; }));
    EXPECT_TRUE(refuses(Reason::gl_too_old, {"GL_ARB_get_texture_sub_image"},
                        [&] { pack(texture.name(), Buffer<uchar4>{storage.name()}); }));
}

TEST_F(Features, OfALostContextAreNamed) {
    pretend({"4.5.0"});
    const Subject subject{Kind::buffer, {}};
    disguise.reset_status = GL_GUILTY_CONTEXT_RESET;
    EXPECT_TRUE(refuses(Reason::gl_context_lost, {subject.label(), "lost"},
                        [&] { subject.touch(stream()); }));
    EXPECT_TRUE(refuses(Reason::gl_context_lost, {"lost"},
                        [&] { make_owner(Kind::buffer, subject.name(), {}); }));
    disguise.reset_status = GL_NO_ERROR;
}

}  // namespace
}  // namespace glcu::test
