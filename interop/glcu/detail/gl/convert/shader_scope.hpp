#pragma once

// Runs glcu's shaders in the middle of somebody else's renderer.

#include <cstring>
#include <mutex>

#include "glcu/detail/gl/convert/shader_cache.hpp"
#include "glcu/detail/gl/quiet_errors.hpp"

namespace glcu::detail {

/// Throws if the calls since the last glGetError have failed. This belongs inside a QuietErrors.
inline void require_no_gl_error(const Gl& gl, const char* action, const char* noun, GlName name) {
    const gl::Enum error = gl.GetError();
    if (error == 0) return;
    if (error == gl::out_of_memory)
        fail(Reason::out_of_memory, {"OpenGL ran out of memory to ", action, " ", noun, " ", name});
    fail(Reason::unsupported_format,
         {"cannot ", action, " ", noun, " ", name, ": OpenGL refused, with error ", error});
}

/// Lets glcu bind its own programs, and afterwards restores the user's program with everything that
/// a change of program loses. It belongs inside a QuietErrors.
class ShaderScope : NonMovable {
public:
    explicit ShaderScope(ShaderCache& cache)
        : cache_{cache},
          gl_{cache.gl()},
          functions_{cache.functions()},
          lock_{cache.mutex()},
          program_{static_cast<GlName>(gl_.integer(gl::current_program))},
          obstacle_{find_obstacle()} {}

    ~ShaderScope() {
        if (!changed_) return;
        functions_.UseProgram(program_);
        for (size_t at = 0; at < subroutine_words_; at += 2 + subroutines_[at + 1]) {
            functions_.UniformSubroutinesuiv(
                subroutines_[at], static_cast<int>(subroutines_[at + 1]), &subroutines_[at + 2]);
        }
        if (paused_) functions_.ResumeTransformFeedback();
    }

    [[nodiscard]] ShaderCache& cache() const { return cache_; }

    /// Why no shader can run now, or null. GL could not restore these states, so the caller takes
    /// pixel transfers instead, which need no program and obey no condition.
    [[nodiscard]] const char* obstacle() const { return obstacle_; }

    /// Binds a program that reads the texture unit `unit`.
    void use(const ShaderKey& key, unsigned unit, const ShaderArguments& arguments) {
        const ShaderCache::Program& program = cache_.program(key);
        if (!changed_) {
            paused_ = gl_.integer(gl::transform_feedback_active) != 0 &&
                      gl_.integer(gl::transform_feedback_paused) == 0;
            if (paused_) functions_.PauseTransformFeedback();
            changed_ = true;
        }
        functions_.UseProgram(program.name);
        functions_.Uniform1i(program.source, static_cast<int>(unit));
        int words[12];
        static_assert(sizeof(words) == sizeof(arguments));
        std::memcpy(words, &arguments, sizeof(words));
        functions_.Uniform4iv(program.arguments, 3, words);
    }

    /// Runs the bound compute shader at least once for each point of `extent`.
    void dispatch(int3 extent) const {
        const auto groups = [](int size, int group) {
            return static_cast<unsigned>((size + group - 1) / group);
        };
        functions_.DispatchCompute(groups(extent.x, shader_group.x),
                                   groups(extent.y, shader_group.y), groups(extent.z, 1));
    }

private:
    static constexpr size_t most_subroutine_words = 256;

    [[nodiscard]] const char* find_obstacle() {
        if (program_ != 0) {
            int deleted = 0;
            int linked = 0;
            functions_.GetProgramiv(program_, gl::delete_status, &deleted);
            functions_.GetProgramiv(program_, gl::link_status, &linked);
            if (deleted != 0 || linked == 0) {
                return "the current program has been deleted or has failed to link, so it could "
                       "not be bound again; call glUseProgram(0) first";
            }
        }
        if (renders_conditionally())
            return "conditional rendering is active; call glEndConditionalRender first";
        if (cache_.features().has_subroutines && !save_subroutines())
            return "the current program has too many subroutine uniforms; call glUseProgram(0) "
                   "first";
        return nullptr;
    }

    /// GL has no query for this, but it refuses to nest conditions. A context that reports no
    /// errors cannot be asked.
    [[nodiscard]] bool renders_conditionally() const {
        if ((gl_.integer(gl::context_flags) & gl::context_no_error_bit) != 0) return false;
        GlName query = 0;
        functions_.CreateQueries(gl::samples_passed, 1, &query);
        functions_.BeginConditionalRender(query, gl::query_no_wait);
        const bool nested = gl_.GetError() != 0;
        if (!nested) functions_.EndConditionalRender();
        functions_.DeleteQueries(1, &query);
        return nested;
    }

    /// glUseProgram resets the choice of subroutines in every stage. Returns false if there are too
    /// many to keep.
    [[nodiscard]] bool save_subroutines() {
        const bool by_pipeline = program_ == 0 && cache_.features().has_pipelines;
        const auto pipeline =
            static_cast<GlName>(by_pipeline ? gl_.integer(gl::program_pipeline_binding) : 0);
        if (program_ == 0 && pipeline == 0) return true;
        for (const gl::Enum stage :
             {gl::vertex_shader, gl::tess_control_shader, gl::tess_evaluation_shader,
              gl::geometry_shader, gl::fragment_shader, gl::compute_shader}) {
            auto name = static_cast<int>(program_);
            if (pipeline != 0) functions_.GetProgramPipelineiv(pipeline, stage, &name);
            if (name == 0) continue;
            const auto program = static_cast<GlName>(name);
            int count = 0;
            functions_.GetProgramStageiv(program, stage, gl::active_subroutine_uniforms, &count);
            if (count == 0) continue;
            functions_.GetProgramStageiv(program, stage, gl::active_subroutine_uniform_locations,
                                         &count);
            const size_t at = subroutine_words_;
            subroutine_words_ += 2 + static_cast<size_t>(count);
            if (subroutine_words_ > most_subroutine_words) break;
            subroutines_[at] = stage;
            subroutines_[at + 1] = static_cast<unsigned>(count);
            for (int location = 0; location < count; ++location)
                functions_.GetUniformSubroutineuiv(stage, location,
                                                   &subroutines_[at + 2] + location);
        }
        gl_.GetError();  // A driver may object to a question about a stage that it lacks.
        return subroutine_words_ <= most_subroutine_words;
    }

    ShaderCache& cache_;
    const Gl& gl_;
    const ShaderGl& functions_;
    std::lock_guard<std::mutex> lock_;
    GlName program_;
    bool changed_ = false;
    bool paused_ = false;
    /// For each stage that has subroutines: the stage, their number, and the choices.
    unsigned subroutines_[most_subroutine_words]{};
    size_t subroutine_words_ = 0;
    const char* obstacle_;  ///< Last, because finding it fills the two above.
};

/// Binds one level of a texture so that a shader reads its stored values, whatever its parameters
/// are and whether or not it is complete. Parameters that no sampler object overrides are changed
/// for the scope, if they are in the way.
class SampledLevel : NonMovable {
public:
    SampledLevel(const ShaderScope& scope, const SourceImage& image, int level)
        : gl_{scope.cache().gl()},
          parameters_{gl_, image.target, image.texture},
          bound_{gl_, image.target, image.texture},
          unit_{static_cast<gl::Enum>(gl_.integer(gl::active_texture)) - gl::texture0},
          sampler_{static_cast<GlName>(gl_.integer(gl::sampler_binding))} {
        for (gl::Enum channel = 0; channel < 4; ++channel)
            impose(gl::texture_swizzle_r + channel, gl::red + channel);
        if (image.stencil && scope.cache().features().has_stencil_textures)
            impose(gl::depth_stencil_texture_mode, gl::depth_component);
        if (image.depth && has_legacy_state(gl_) &&
            parameters_.get(gl::depth_texture_mode) == static_cast<int>(gl::alpha)) {
            impose(gl::depth_texture_mode, gl::red);
        }
        const int base = parameters_.get(gl::texture_base_level);
        const bool reaches = level <= parameters_.get(gl::texture_max_level);
        // Only an immutable texture is sure to have a complete mip chain.
        if (level > base && reaches && parameters_.get(gl::texture_immutable_format) != 0) {
            lod_ = level - base;
        } else {
            impose(gl::texture_base_level, static_cast<gl::Enum>(level));
            if (!reaches) impose(gl::texture_max_level, static_cast<gl::Enum>(level));
        }
        gl_.BindSampler(unit_, scope.cache().sampler(lod_ != 0));
    }

    ~SampledLevel() {
        gl_.BindSampler(unit_, gl_.IsSampler(sampler_) != 0 ? sampler_ : 0);
        while (count_-- > 0) parameters_.set(saved_[count_].name, saved_[count_].value);
    }

    /// Why a shader would not read the stored values, or null.
    [[nodiscard]] const char* obstacle() const {
        return frozen_ ? "a bindless handle has frozen the texture's swizzle or depth mode"
                       : nullptr;
    }
    [[nodiscard]] unsigned unit() const { return unit_; }
    [[nodiscard]] int lod() const { return lod_; }

private:
    struct Parameter {
        gl::Enum name;
        int value;
    };

    /// GL refuses the change if the texture has a bindless handle. NVIDIA's also refuses a change
    /// of levels while CUDA has registered the texture.
    void impose(gl::Enum name, gl::Enum wanted) {
        const int value = parameters_.get(name);
        if (frozen_ || value == static_cast<int>(wanted)) return;
        parameters_.set(name, static_cast<int>(wanted));
        frozen_ = parameters_.get(name) != static_cast<int>(wanted);
        if (frozen_) {
            gl_.GetError();
        } else {
            saved_[count_++] = {name, value};
        }
    }

    const Gl& gl_;
    TextureParameters parameters_;
    TextureBinding bound_;
    unsigned unit_;
    GlName sampler_;
    int lod_ = 0;
    bool frozen_ = false;
    Parameter saved_[8]{};
    size_t count_ = 0;
};

/// Makes whatever the user's shaders wrote earlier visible to a conversion.
inline void barrier_before_conversion(const Gl& gl) {
    gl.memory_barrier(gl::texture_fetch_barrier_bit | gl::shader_image_access_barrier_bit |
                      gl::shader_storage_barrier_bit | gl::framebuffer_barrier_bit |
                      gl::texture_update_barrier_bit | gl::buffer_update_barrier_bit |
                      gl::pixel_buffer_barrier_bit);
}

}  // namespace glcu::detail
