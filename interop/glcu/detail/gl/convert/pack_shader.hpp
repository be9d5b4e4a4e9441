#pragma once

// Packs a level of a texture into a buffer with a compute shader.

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "glcu/detail/gl/convert/shader_scope.hpp"
#include "glcu/detail/gl/pixel_transfer.hpp"

namespace glcu::detail {

/// The scratch objects of one context. GL orders commands only within a context, so two contexts
/// must not reuse the same ones.
class PackScratch : NonMovable {
public:
    PackScratch(ShareGroup& group, const void* context) : group_{group}, context_{context} {}

    [[nodiscard]] const void* context() const { return context_; }

    /// Keeps the last few, since a frame usually packs the same attachments as the one before.
    [[nodiscard]] const ScratchTexture& texture(const FlatStorage& storage) {
        for (const std::optional<ScratchTexture>& known : textures_) {
            if (known && known->storage() == storage) return *known;
        }
        return textures_[next_++ % textures_.size()].emplace(
            group_, ShaderCache::of(group_).functions(), storage);
    }

    [[nodiscard]] GlName buffer(size_t bytes) {
        if (!buffer_ || bytes > buffer_bytes_) {
            buffer_.emplace(group_, bytes);
            buffer_bytes_ = bytes;
        }
        return buffer_->name();
    }

private:
    ShareGroup& group_;
    const void* context_;
    std::array<std::optional<ScratchTexture>, 9> textures_;  ///< Eight colours and a depth.
    size_t next_ = 0;
    std::optional<GlBuffer> buffer_;
    size_t buffer_bytes_ = 0;
};

/// The PackScratch of each of the last few contexts that have packed in a share group.
class PackScratchCache final : public ShareGroup::Cache {
public:
    explicit PackScratchCache(ShareGroup& group) : group_{group} {}

    static std::shared_ptr<PackScratch> of_current_context(ShareGroup& group) {
        return group.cache<PackScratchCache>(ShareGroup::CacheSlot::pack_scratch).find_or_add();
    }

private:
    /// Under a window system that glcu does not know, contexts cannot be told apart, so nothing is
    /// kept.
    std::shared_ptr<PackScratch> find_or_add() {
        const WindowSystem& system = group_.gl().window_system;
        const void* context =
            system.current_context != nullptr ? system.current_context() : nullptr;
        const std::lock_guard lock{mutex_};
        for (const std::shared_ptr<PackScratch>& known : kept_) {
            if (known && known->context() == context) return known;
        }
        std::shared_ptr<PackScratch> scratch = std::make_unique<PackScratch>(group_, context);
        if (context != nullptr) kept_[next_++ % kept_.size()] = scratch;
        return scratch;
    }

    ShareGroup& group_;
    std::mutex mutex_;
    std::array<std::shared_ptr<PackScratch>, 4> kept_;
    size_t next_ = 0;
};

/// Restores the storage buffer binding that the shaders use, and the general one that changes with
/// it.
class StorageBinding : NonMovable {
public:
    explicit StorageBinding(const ShaderCache& cache) : cache_{cache} {}

    ~StorageBinding() {
        const Gl& gl = cache_.gl();
        if (gl.IsBuffer(name_) == 0) {
            cache_.functions().BindBufferBase(gl::shader_storage_buffer, shader_output_binding, 0);
        } else if (size_ == 0) {
            cache_.functions().BindBufferBase(gl::shader_storage_buffer, shader_output_binding,
                                              name_);
        } else {
            bind({name_, start_}, size_);
        }
        gl.BindBuffer(gl::shader_storage_buffer, gl.IsBuffer(general_) != 0 ? general_ : 0);
    }

    void bind(BufferOffset start, size_t bytes) const {
        cache_.functions().BindBufferRange(gl::shader_storage_buffer, shader_output_binding,
                                           start.buffer, static_cast<Gl::Bytes>(start.offset),
                                           static_cast<Gl::Bytes>(bytes));
    }

private:
    [[nodiscard]] size_t current(gl::Enum property) const {
        std::int64_t value = 0;
        cache_.functions().GetInteger64i_v(property, shader_output_binding, &value);
        return static_cast<size_t>(value);
    }

    const ShaderCache& cache_;
    GlName general_ = static_cast<GlName>(cache_.gl().integer(gl::shader_storage_buffer_binding));
    GlName name_ = static_cast<GlName>(current(gl::shader_storage_buffer_binding));
    size_t start_ = current(gl::shader_storage_buffer_start);
    size_t size_ = current(gl::shader_storage_buffer_size);
};

/// The variant that writes `image` as texels of the layout `texel`.
inline ShaderKey pack_key(const SourceImage& image, TexelLayout texel) {
    ShaderKey key = ShaderKey::reading(ShaderKey::Job::pack, image);
    const bool is_signed = texel.kind == ChannelKind::signed_integer;
    if (texel.kind == ChannelKind::floating) {
        key.result = Numbers::floats;
    } else if (are_integers(image.numbers)) {
        key.result = is_signed ? Numbers::signed_integers : Numbers::unsigned_integers;
    } else {
        key.result = is_signed ? Numbers::snorm : Numbers::unorm;
    }
    key.channels = texel.channels;
    key.bits = texel.bits;
    return key;
}

/// Why the shader would not give what a pixel transfer gives, or null.
inline const char* pack_obstacle(const SourceImage& image, const ShaderKey& key) {
    if (glsl_target(image.target).sampler == nullptr) return "no shader reads its target";
    if (key.bits == 32 && (key.result == Numbers::unorm || key.result == Numbers::snorm))
        return "a shader's floats cannot fill 32-bit integers; use a buffer of floats";
    // Drivers round these in ways of their own, and only a pixel transfer repeats that.
    if (key.result == Numbers::snorm && image.numbers != Numbers::snorm && image.samples == 0)
        return "it would be converted to signed integers";
    return nullptr;
}

/// Writes `level` to `place` as texels of the layout `texel`. Returns what kept the shader from
/// running, or null. It belongs inside a QuietErrors.
inline const char* pack_by_shader(ShaderCache& cache, const SourceImage& image,
                                  const TextureLevel& level, TexelLayout texel,
                                  BufferOffset place) {
    ShaderKey key = pack_key(image, texel);
    if (const char* obstacle = pack_obstacle(image, key)) return obstacle;
    const Gl& gl = cache.gl();
    ShaderScope scope{cache};
    if (scope.obstacle() != nullptr) return scope.obstacle();
    const SampledLevel sampled{scope, image, level.level};
    if (sampled.obstacle() != nullptr) return sampled.obstacle();
    const StorageBinding result{cache};

    // Every context takes bindings of twice this size, at offsets that are multiples of 256.
    constexpr size_t alignment = 256;
    // A multisampled texel takes so many fetches that more of them would slow an invocation down.
    const size_t widest_store = image.samples > 0 ? 4 : 16;
    constexpr size_t most_slab_bytes = size_t{1} << 26;
    size_t least_bytes = texel.bytes();  // Those of the fewest texels that fill whole words.
    while (least_bytes % 4 != 0) least_bytes *= 2;
    const auto run = [&](int3 at, int3 size, BufferOffset to, size_t bytes) {
        // Small texels are quicker if each invocation fills a wide store with several.
        size_t invocation_bytes = least_bytes;
        while (2 * invocation_bytes <= widest_store &&
               (to.offset | bytes) % (2 * invocation_bytes) == 0) {
            invocation_bytes *= 2;
        }
        const int texels = static_cast<int>(invocation_bytes / texel.bytes());
        size_t store_bytes = 16;
        while (invocation_bytes % store_bytes != 0 || to.offset % store_bytes != 0)
            store_bytes /= 2;
        key.texels = texels;
        key.store_words = static_cast<int>(store_bytes / 4);
        const size_t skipped = to.offset % alignment;
        result.bind({to.buffer, to.offset - skipped}, skipped + bytes);
        const int3 origin{0, level.origin.y + at.y, level.origin.z + at.z};
        scope.use(
            key, sampled.unit(),
            {origin, sampled.lod(), size, image.samples, static_cast<int>(skipped / store_bytes)});
        scope.dispatch({(size.x + texels - 1) / texels, size.y, size.z});
    };
    barrier_before_conversion(gl);
    const auto limit = static_cast<unsigned>(gl.integer(gl::max_shader_storage_block_size));
    const size_t scale =
        limit > most_bytes_per_copy + alignment ? 1 : most_bytes_per_copy / most_slab_bytes;
    detail::for_each_slab(level.extent, texel.bytes() * scale, [&](int3 at, int3 size) {
        const size_t bytes = detail::texel_count(size) * texel.bytes();
        if (place.offset % 4 == 0 && bytes % least_bytes == 0) {
            run(at, size, place, bytes);
        } else {
            // A shader writes whole words, so texels that start or end within one are copied.
            const size_t padded =
                (bytes + 47) / 48 * 48;  // A multiple of every invocation's bytes.
            const auto scratch = PackScratchCache::of_current_context(cache.group());
            const BufferOffset aligned{scratch->buffer(padded), 0};
            run(at, size, aligned, padded);
            gl.memory_barrier(gl::buffer_update_barrier_bit);
            copy_buffer(gl, aligned, place, bytes);
        }
        place.offset += bytes;
    });
    // The user may read the buffer in any way next, as after a pixel transfer.
    gl.memory_barrier(gl::all_barrier_bits);
    return nullptr;
}

}  // namespace glcu::detail
