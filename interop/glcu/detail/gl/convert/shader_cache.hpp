#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <string>

#include "glcu/detail/gl/convert/shader_text.hpp"

namespace glcu::detail {

namespace extension {
constexpr GlExtension compute_shader{"GL_ARB_compute_shader", 43, 0};
constexpr GlExtension es3_compatibility{"GL_ARB_ES3_compatibility", 43, 0};
constexpr GlExtension language_420pack{"GL_ARB_shading_language_420pack", 42, 0};
constexpr GlExtension language_packing{"GL_ARB_shading_language_packing", 42, 0};
constexpr GlExtension separate_shaders{"GL_ARB_separate_shader_objects", 41, 0};
constexpr GlExtension stencil_texturing{"GL_ARB_stencil_texturing", 43, 0};
constexpr GlExtension storage_buffers{"GL_ARB_shader_storage_buffer_object", 43, 0};
constexpr GlExtension subroutines{"GL_ARB_shader_subroutine", 40, 0};
constexpr GlExtension texture_swizzle{"GL_ARB_texture_swizzle", 33, 0};
constexpr GlExtension transform_feedback2{"GL_ARB_transform_feedback2", 40, 0};
constexpr GlExtension viewport_array{"GL_ARB_viewport_array", 41, 0};
}  // namespace extension

/// What the conversions ask of a context, found once for each share group.
struct ShaderFeatures {
    explicit ShaderFeatures(const Gl& gl)
        : has_subroutines{provides(gl, extension::subroutines)},
          has_pipelines{provides(gl, extension::separate_shaders)},
          has_stencil_textures{provides(gl, extension::stencil_texturing)},
          has_conservative_queries{provides(gl, extension::es3_compatibility)},
          has_texture_readback{provides(gl, extension::get_texture_sub_image)},
          has_image_copies{provides(gl, extension::copy_image)},
          has_depth_bounds{has_extension(gl, "GL_EXT_depth_bounds_test")},
          has_window_rectangles{has_extension(gl, "GL_EXT_window_rectangles")},
          has_w_scaling{has_extension(gl, "GL_NV_clip_space_w_scaling")},
          has_viewport_swizzle{has_extension(gl, "GL_NV_viewport_swizzle")} {
        const auto if_listed = [&](const char* name, gl::Enum capability) {
            return has_extension(gl, name) ? capability : 0;
        };
        vendor_capabilities = {if_listed("GL_EXT_raster_multisample", 0x9327),
                               if_listed("GL_NV_fragment_coverage_to_color", 0x92DD),
                               if_listed("GL_NV_representative_fragment_test", 0x937F),
                               if_listed("GL_NV_scissor_exclusive", 0x9555),
                               if_listed("GL_NV_shading_rate_image", 0x9563)};
        for (const GlExtension wanted :
             {extension::direct_state_access, extension::compute_shader, extension::storage_buffers,
              extension::image_load_store, extension::language_420pack, extension::language_packing,
              extension::texture_swizzle, extension::transform_feedback2, extension::viewport_array,
              extension::buffer_storage, extension::get_texture_sub_image}) {
            if (missing == nullptr && !provides(gl, wanted)) missing = wanted.name;
        }
    }

    const char* missing = nullptr;  ///< An extension that the shaders need and the context lacks.
    bool has_subroutines;
    bool has_pipelines;
    bool has_stencil_textures;
    bool has_conservative_queries;
    bool has_texture_readback;
    bool has_image_copies;
    bool has_depth_bounds;
    bool has_window_rectangles;
    bool has_w_scaling;
    bool has_viewport_swizzle;
    /// What glEnable takes for each extension that changes a draw, or 0 if the context lacks it.
    std::array<gl::Enum, 5> vendor_capabilities{};
};

/// The programs and samplers of a share group. Each program is compiled when it is first needed.
/// They are in a plain list, because a std::vector of them would slow down every file that includes
/// glcu.hpp.
class ShaderCache final : public ShareGroup::Cache {
public:
    struct Program {
        ShaderKey key;
        GlName name = 0;
        int source = -1;  ///< The locations of the two uniforms.
        int arguments = -1;
        Program* next = nullptr;
    };

    explicit ShaderCache(ShareGroup& group)
        : group_{group}, functions_{group.gl().load}, features_{group.gl()} {}

    ~ShaderCache() override {
        while (const Program* program = programs_) {
            programs_ = program->next;
            group_.delete_object(delete_program, program->name);
            delete program;
        }
    }

    static ShaderCache& of(ShareGroup& group) {
        return group.cache<ShaderCache>(ShareGroup::CacheSlot::shaders);
    }

    [[nodiscard]] ShareGroup& group() const { return group_; }
    [[nodiscard]] const Gl& gl() const { return group_.gl(); }
    [[nodiscard]] const ShaderGl& functions() const { return functions_; }
    [[nodiscard]] const ShaderFeatures& features() const { return features_; }

    /// Uniforms belong to the program, which every context shares. So whoever uses program() or
    /// sampler() holds this.
    [[nodiscard]] std::mutex& mutex() { return mutex_; }

    [[nodiscard]] const Program& program(const ShaderKey& key) {
        for (const Program* known = programs_; known != nullptr; known = known->next) {
            if (known->key == key) return *known;
        }
        const std::string text = glsl_of(key);
        std::string log(512, '\0');
        GlName name = link(key.job, false, text.c_str(), log);
        if (name == 0) name = link(key.job, true, text.c_str(), log);
        if (name == 0) {
            fail(Reason::compile_failed,
                 {"OpenGL could not compile glcu's conversion shader: ", log.data()});
        }
        programs_ = new Program{key, name, functions_.GetUniformLocation(name, "source"),
                                functions_.GetUniformLocation(name, "arguments"), programs_};
        gl().Flush();  // Other contexts may use it next.
        return *programs_;
    }

    /// A sampler that neither filters nor compares. Without `mipmapped`, a texture is complete
    /// under it if its base level is.
    [[nodiscard]] GlName sampler(bool mipmapped) {
        Sampler& sampler = mipmapped ? mipmapped_ : plain_;
        if (sampler.name() == 0) sampler.create(functions_, mipmapped);
        return sampler.name();
    }

private:
    struct Sampler : GlOwned<&Gl::DeleteSamplers> {
        using GlOwned::GlOwned;

        void create(const ShaderGl& functions, bool mipmapped) {
            group_.gl().CreateSamplers(1, &name_);
            functions.SamplerParameteri(name_, gl::texture_min_filter,
                                        mipmapped ? gl::nearest_mipmap_nearest : gl::nearest);
            functions.SamplerParameteri(name_, gl::texture_mag_filter, gl::nearest);
            // A rectangle texture is incomplete under the default, GL_REPEAT.
            functions.SamplerParameteri(name_, gl::texture_wrap_s, gl::clamp_to_edge);
            functions.SamplerParameteri(name_, gl::texture_wrap_t, gl::clamp_to_edge);
        }
    };

    static void delete_program(const Gl& gl, std::uintptr_t name) {
        GlFunction<void(GlName)>{gl.load, "glDeleteProgram"}(static_cast<GlName>(name));
    }

    /// Returns 0 after a failure, and the compiler's words in `log`.
    GlName link(ShaderKey::Job job, bool extended, const char* text, std::string& log) const {
        const GlName program = functions_.CreateProgram();
        const auto add = [&](gl::Enum stage, const char* body) {
            const GlName shader = functions_.CreateShader(stage);
            const char* const pieces[]{glsl_version(job, extended), body};
            functions_.ShaderSource(shader, 2, pieces, nullptr);
            functions_.CompileShader(shader);
            functions_.GetShaderInfoLog(shader, static_cast<int>(log.size()), nullptr, log.data());
            functions_.AttachShader(program, shader);
            functions_.DeleteShader(shader);
        };
        const bool draws = job == ShaderKey::Job::draw;
        if (draws) add(gl::vertex_shader, glsl_draw_vertex);
        add(draws ? gl::fragment_shader : gl::compute_shader, text);
        functions_.LinkProgram(program);
        int linked = 0;
        functions_.GetProgramiv(program, gl::link_status, &linked);
        if (linked != 0) return program;
        delete_program(gl(), program);
        return 0;
    }

    ShareGroup& group_;
    ShaderGl functions_;
    ShaderFeatures features_;
    std::mutex mutex_;
    Program* programs_ = nullptr;
    Sampler plain_{group_};
    Sampler mipmapped_{group_};
};

}  // namespace glcu::detail
