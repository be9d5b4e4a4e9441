#pragma once

#include "glcu/detail/base/in_place.hpp"
#include "glcu/detail/gl/convert/draw_state.hpp"
#include "glcu/detail/gl/convert/pixel_conversion.hpp"
#include "glcu/detail/gl/convert/shader_scope.hpp"

namespace glcu::detail {

/// Binds a level of a texture as the shaders' image, with all its layers.
class ImageBinding : NonMovable {
public:
    ImageBinding(const ShaderCache& cache, GlName texture, int level, gl::Enum format)
        : cache_{cache} {
        cache.functions().BindImageTexture(shader_output_binding, texture, level, 1, 0,
                                           gl::write_only, format);
    }

    ~ImageBinding() {
        cache_.functions().BindImageTexture(shader_output_binding,
                                            cache_.gl().IsTexture(name_) != 0 ? name_ : 0,
                                            static_cast<int>(level_), layered_ != 0 ? 1 : 0,
                                            static_cast<int>(layer_), access_, format_);
    }

private:
    [[nodiscard]] unsigned current(gl::Enum property) const {
        int value = 0;
        cache_.gl().GetIntegeri_v(property, shader_output_binding, &value);
        return static_cast<unsigned>(value);
    }

    const ShaderCache& cache_;
    GlName name_ = current(gl::image_binding_name);
    unsigned level_ = current(gl::image_binding_level);
    unsigned layered_ = current(gl::image_binding_layered);
    unsigned layer_ = current(gl::image_binding_layer);
    gl::Enum access_ = current(gl::image_binding_access);
    gl::Enum format_ = current(gl::image_binding_format);
};

/// A shareable copy of an image that CUDA cannot register. A compute shader fills it, and a draw
/// writes it back, because shaders cannot store into most of the formats that need a copy.
class ConvertedImage : NonMovable {
public:
    ConvertedImage(ShareGroup& group, const Request& request, const Storage& storage)
        : cache_{require_shaders(group, request)},
          request_{request},
          object_{request.name, storage.target},
          storage_{storage_of_copy(storage)},
          copy_{group, storage_} {
        if (request.kind == Kind::renderbuffer) {
            scratch_.emplace(group, cache_.functions(),
                             FlatStorage{storage.declared_format,
                                         {storage.extent.x, storage.extent.y},
                                         storage.samples});
        }
        source_ = scratch_ ? scratch_->image()
                           : SourceImage::describe(group.gl(), request.name, storage.target, 0);
    }

    [[nodiscard]] GlName name() const { return copy_.name(); }
    [[nodiscard]] const Storage& storage() const { return storage_; }

    void fill() const {
        const Gl& gl = cache_.gl();
        const QuietErrors quiet{gl};
        ShaderScope scope{cache_};
        barrier_before_conversion(gl);
        if (scratch_) scratch_->copy_from(object_.name);
        require_success();
        for (int level = 0; level < storage_.levels; ++level) {
            const char* obstacle = scope.obstacle();
            if (obstacle == nullptr) obstacle = fill_by_shader(scope, level);
            if (obstacle == nullptr) continue;
            if (source_.samples > 0) {
                fail(Reason::multisampled,
                     {"cannot resolve the samples of ", request_.label(), ": ", obstacle});
            }
            by_pixels(level).fill_copy();
        }
        gl.memory_barrier(gl::all_barrier_bits);
        require_success();
    }

    void write_back() const {
        const Gl& gl = cache_.gl();
        const QuietErrors quiet{gl};
        ShaderScope scope{cache_};
        barrier_before_conversion(gl);
        // On NVIDIA's GL, a draw that writes depth loses the stencil, however the image is
        // attached.
        const bool loses_stencil = source_.stencil && gl.features.is_nvidia;
        const bool may_draw =
            !loses_stencil && scope.obstacle() == nullptr && !draw_would_interfere(cache_);
        for (int level = 0; level < storage_.levels; ++level) {
            if (may_draw && write_by_drawing(scope, level)) continue;
            if (scratch_ && source_.stencil) scratch_->copy_from(object_.name);
            by_pixels(level).write_back();
            if (scratch_) scratch_->copy_to(object_.name);
        }
        require_success();
    }

private:
    static ShaderCache& require_shaders(ShareGroup& group, const Request& request) {
        ShaderCache& cache = ShaderCache::of(group);
        const char* missing = cache.features().missing;
        if (request.kind == Kind::renderbuffer && !cache.features().has_image_copies)
            missing = extension::copy_image.name;
        if (missing != nullptr) refuse_context(group.gl(), {"convert ", request.label()}, missing);
        return cache;
    }

    static Storage storage_of_copy(const Storage& original) {
        Storage copy;
        copy.target = original.shape() == Shape::flat ? gl::texture_2d : original.target;
        if (original.shape() == Shape::layered) copy.target = gl::texture_2d_array;
        // A shader cannot store into an sRGB texture, so the encoded bytes go into a plain one.
        copy.format = original.format->encoding == Encoding::srgb
                          ? usual_format(original.format->texel)
                          : original.format;
        copy.declared_format = copy.format->gl_format;
        copy.extent = original.extent;
        copy.levels = original.levels;
        return copy;
    }

    void require_success() const {
        require_no_gl_error(cache_.gl(), "convert", request_.noun(), request_.name);
    }

    [[nodiscard]] SourceImage copy_image() const {
        const bool integers = storage_.format->encoding == Encoding::integer;
        return {copy_.name(), storage_.target, integers ? source_.numbers : Numbers::floats};
    }

    [[nodiscard]] PixelConversion by_pixels(int level) const {
        return {cache_.group(), cache_.functions(),
                source_,        {copy_.name(), storage_.target},
                storage_,       level};
    }

    /// Returns what kept the shader from running, or null.
    const char* fill_by_shader(ShaderScope& scope, int level) const {
        const SampledLevel sampled{scope, source_, level};
        if (sampled.obstacle() != nullptr) return sampled.obstacle();
        ShaderKey key = ShaderKey::reading(ShaderKey::Job::fill, source_);
        key.result = copy_image().numbers;
        key.encodes = key.encodes && !source_.compressed;  // Their copies hold linear floats.
        const int3 extent = storage_.level_extent(level);
        const ImageBinding result{cache_, copy_.name(), level, storage_.declared_format};
        scope.use(key, sampled.unit(), {{}, sampled.lod(), extent, source_.samples});
        scope.dispatch(extent);
        return nullptr;
    }

    /// Returns false if GL cannot draw into the level.
    bool write_by_drawing(ShaderScope& scope, int level) const {
        const SampledLevel sampled{scope, copy_image(), level};
        ShaderKey key = ShaderKey::reading(ShaderKey::Job::draw, copy_image());
        key.result = source_.depth ? Numbers::unorm : source_.numbers;
        key.writes_depth = source_.depth;
        gl::Enum attachment = source_.depth ? gl::depth_attachment : gl::color_attachment0;
        if (source_.stencil) attachment = gl::depth_stencil_attachment;
        const int3 extent = storage_.level_extent(level);
        const NeutralDraw state{cache_};
        for (int layer = 0; layer < extent.z; ++layer) {
            if (!state.attach(attachment, object_, level, layer)) return false;
            scope.use(key, sampled.unit(), {{0, 0, layer}, sampled.lod(), extent});
            state.draw(extent);
        }
        return true;
    }

    ShaderCache& cache_;
    Request request_;
    ImageName object_;
    Storage storage_;  ///< The copy's.
    GlTexture copy_;
    InPlace<ScratchTexture> scratch_;
    SourceImage source_;  ///< The object, or the scratch texture of a renderbuffer.
};

}  // namespace glcu::detail
