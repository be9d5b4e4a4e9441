#pragma once

// Tells whether a GL name still stands for the object that was registered.
//
// GL hands out the name of a deleted object again at once, and nothing in GL identifies an object
// but its name. So glcu leaves marks that a new object will not have:
//
// - An object with no debug label is given a unique one. A label of the user's is never changed.
// - A texture also gets a mark in a parameter that cannot affect sampling.
// - A buffer needs no second mark where GL reports its GPU address.
//
// The marks are never removed, because other owners of the same object rely on them.

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <optional>

#include "glcu/detail/gl/object.hpp"
#include "glcu/detail/gl/texture_target.hpp"

namespace glcu::detail {

class ObjectIdentity {
public:
    enum class Verdict {
        same,
        replaced,  ///< The object was deleted, and the name now stands for another.
        unsure,    ///< It has a new label or new storage, which a new object would have too.
    };

    /// Takes the object that has the name now to be the right one. `storage` is from inspect().
    void adopt(const Gl& gl, const Request& request, const Storage& storage) {
        label_ = read_label(gl, request);
        if (label_[0] == '\0') {
            std::snprintf(label_.data(), label_.size(), "%s%llx", label_prefix, next_serial());
            gl.ObjectLabel(request.name_space(), request.name, -1, label_.data());
        }
        target_ = storage.target;
        if (request.name_space() == gl::texture) mark_texture(gl, request.name, storage);
        if (request.kind == Kind::buffer) {
            buffer_ = read_buffer(gl, request.name);
            immutable_ = gl.features.has_buffer_storage &&
                         BufferParameters{gl, request.name}.get(gl::buffer_immutable_storage) != 0;
        }
    }

    /// Whether check() would miss a new buffer or renderbuffer with the same label as this one.
    [[nodiscard]] bool is_ambiguous(const Request& request) const {
        return request.name_space() != gl::texture && !is_ours(label_) && buffer_.address == 0;
    }

    /// Some object must have the name.
    Verdict check(const Gl& gl, const Request& request) {
        const Label label = read_label(gl, request);
        const bool same_label = std::strcmp(label.data(), label_.data()) == 0;
        const BufferFacts before = buffer_;
        if (request.kind == Kind::buffer) buffer_ = read_buffer(gl, request.name);
        if (same_label && is_ours(label)) return Verdict::same;

        Verdict second = Verdict::unsure;
        if (request.name_space() == gl::texture) second = check_texture(gl, request.name);
        const bool moved = before.address != buffer_.address;
        if (before.address != 0 && !moved) second = Verdict::same;
        // glBufferData moves a buffer too, and a program may update its label when it resizes one.
        if (before.address != 0 && moved &&
            (immutable_ || (!same_label && before.bytes == buffer_.bytes))) {
            second = Verdict::replaced;
        }
        if (second == Verdict::same) label_ = label;
        if (second != Verdict::unsure) return second;

        if (same_label) return moved ? Verdict::unsure : Verdict::same;
        return label[0] == '\0' || is_ours(label) ? Verdict::replaced : Verdict::unsure;
    }

private:
    using Label = std::array<char, 128>;

    struct BufferFacts {
        size_t bytes = 0;
        std::uint64_t address = 0;  ///< 0 if GL does not report one.
    };

    static constexpr const char* label_prefix = "glcu object ";
    static constexpr int default_min_lod = -1000;

    /// It starts from the clock, so that two shared libraries that use glcu give different marks.
    GLCU_LOCAL static unsigned long long next_serial() {
        static std::atomic<unsigned long long> serial{
            static_cast<unsigned long long>(now_nanoseconds())};
        return serial.fetch_add(1, std::memory_order_relaxed);
    }

    /// Takes the seven comparisons other than GL_LEQUAL in turn.
    GLCU_LOCAL static int next_comparison() {
        static std::atomic<unsigned> count{0};
        const gl::Enum comparison = gl::never + count.fetch_add(1, std::memory_order_relaxed) % 7;
        return static_cast<int>(comparison < gl::lequal ? comparison : comparison + 1);
    }

    static bool is_ours(const Label& label) {
        return std::strncmp(label.data(), label_prefix, std::strlen(label_prefix)) == 0;
    }

    static Label read_label(const Gl& gl, const Request& request) {
        Label label{};
        gl.GetObjectLabel(request.name_space(), request.name, static_cast<int>(label.size()),
                          nullptr, label.data());
        return label;
    }

    static BufferFacts read_buffer(const Gl& gl, GlName name) {
        if (!gl.features.has_buffer_addresses) return {};
        BufferFacts buffer{BufferParameters{gl, name}.size()};
        if (buffer.bytes != 0)
            gl.GetNamedBufferParameterui64vNV(name, gl::buffer_gpu_address_nv, &buffer.address);
        return buffer;
    }

    /// The mark is a GL_TEXTURE_MIN_LOD below the default of -1000, which clamps nothing. A
    /// rectangle texture has no LOD, and a user may have set one. Those get another
    /// GL_TEXTURE_COMPARE_FUNC than the default, which colour textures ignore. That leaves no mark
    /// for some depth textures, nor for multisample ones, which have neither parameter.
    void mark_texture(const Gl& gl, GlName name, const Storage& storage) {
        parameter_ = gl::texture_min_lod;
        mark_ = default_value();
        if (is_multisample(target_)) return;
        const TextureParameters texture{gl, target_, name};
        const bool by_lod =
            target_ != gl::texture_rectangle && texture.get(gl::texture_min_lod) <= default_min_lod;
        if (!by_lod && storage.converted && texture.of_level(0, gl::texture_depth_size) != 0)
            return;
        parameter_ = by_lod ? gl::texture_min_lod : gl::texture_compare_func;
        if (texture.get(parameter_) == default_value()) {
            // A bindless handle freezes a texture's parameters, and nothing reveals that it has
            // one.
            std::optional<QuietErrors> quiet;
            if (gl.features.has_bindless_textures) quiet.emplace(gl);
            texture.set(parameter_,
                        by_lod ? default_min_lod - 1 - static_cast<int>(next_serial() % 1000000)
                               : next_comparison());
        }
        mark_ = texture.get(parameter_);
    }

    [[nodiscard]] Verdict check_texture(const Gl& gl, GlName name) const {
        if (target_of(gl, name) != target_) return Verdict::replaced;
        if (mark_ == default_value()) return Verdict::unsure;
        const int value = TextureParameters{gl, target_, name}.get(parameter_);
        if (value == mark_) return Verdict::same;
        const bool fresh = value == default_value() ||
                           (parameter_ == gl::texture_min_lod && value < default_min_lod);
        return fresh ? Verdict::replaced : Verdict::unsure;
    }

    [[nodiscard]] int default_value() const {
        return parameter_ == gl::texture_min_lod ? default_min_lod : static_cast<int>(gl::lequal);
    }

    Label label_{};
    gl::Enum target_ = 0;
    gl::Enum parameter_ = 0;
    int mark_ = 0;
    BufferFacts buffer_;
    bool immutable_ = false;
};

}  // namespace glcu::detail
