#pragma once

// Tells whether a GL name still stands for the object that was registered.
//
// GL hands out the name of a deleted object again at once, and nothing in GL identifies an object
// but its name. So glcu relies on two things that a new object will not have:
//
// 1. The debug label. An object with none is given a unique one. A user's label is never changed.
// 2. A fingerprint, for objects that the user labels. For a buffer it is the GPU address, where GL
//    reports one. For a texture it is a value in a parameter that cannot affect sampling.
//
// The label and the parameter are never restored, because other owners of the object rely on them.

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstring>

#include "glcu/detail/gl/object.hpp"
#include "glcu/detail/gl/texture_target.hpp"

namespace glcu::detail {

class ObjectIdentity {
public:
    enum class Verdict {
        same,
        replaced,  ///< The object was deleted, and the name now stands for another.
        unsure,    ///< Something changed that a program may also change on a live object.
    };

    /// Takes the object that has the name now to be the right one. `storage` is from inspect().
    void adopt(const Gl& gl, const Request& request, const Storage& storage) {
        label_ = read_label(gl, request);
        if (label_[0] == '\0') {
            std::snprintf(label_.data(), label_.size(), "%s%llx", label_prefix, next_serial());
            gl.ObjectLabel(request.name_space(), request.name, -1, label_.data());
        }
        target_ = storage.target;
        if (request.name_space() == gl::texture)
            choose_parameter(TextureParameters{gl, target_, request.name});
        immutable_ =
            request.kind == Kind::buffer && BufferParameters{gl, request.name}.is_immutable();
        wants_address_ =
            request.kind == Kind::buffer && gl.features.has_buffer_addresses && !is_ours(label_);
        fingerprint_ = request.name_space() == gl::texture ? read_fingerprint(gl, request) : 0;
        is_unique_ = is_lod_mark(fingerprint_);
    }

    /// Takes the fingerprint. Call this only once CUDA has registered the object itself. That
    /// proves that no bindless handle has frozen a texture's parameters, and that a buffer is in
    /// video memory.
    void mark(const Gl& gl, const Request& request) {
        if (!can_mark(request)) return;
        if (!wants_address_)
            TextureParameters{gl, target_, request.name}.set(parameter_, next_mark());
        fingerprint_ = read_fingerprint(gl, request);
        is_unique_ = wants_address_ ? fingerprint_ != 0 : !can_mark(request);
    }

    /// Whether check() could miss a new object that the user gives the same label as this one.
    [[nodiscard]] bool is_ambiguous(const Request& request) const {
        return !is_ours(label_) && !is_unique_ && !can_mark(request);
    }

    /// Some object must have the name.
    Verdict check(const Gl& gl, const Request& request) {
        const Label label = read_label(gl, request);
        const bool same_label = std::strcmp(label.data(), label_.data()) == 0;
        if (same_label && is_ours(label)) return Verdict::same;
        const bool texture = request.name_space() == gl::texture;
        if (texture && target_of(gl, request.name) != target_) return Verdict::replaced;

        const std::int64_t fingerprint = texture || is_unique_ ? read_fingerprint(gl, request) : 0;
        const bool same_fingerprint = fingerprint == fingerprint_;
        if (same_fingerprint && is_unique_ &&
            (parameter_ != gl::texture_compare_func || !is_ours(label))) {
            label_ = label;
            return Verdict::same;
        }
        if (!same_label && (label[0] == '\0' || is_ours(label))) return Verdict::replaced;
        if (same_fingerprint) return same_label ? Verdict::same : Verdict::unsure;
        // Immutable storage never moves, and a texture does not lose its label and its mark
        // together.
        const bool proof =
            immutable_ || (texture && (is_lod_mark(fingerprint) ||
                                       (!same_label && fingerprint == default_value())));
        return is_unique_ && proof ? Verdict::replaced : Verdict::unsure;
    }

private:
    using Label = std::array<char, 128>;

    static constexpr const char* label_prefix = "glcu object ";
    static constexpr int default_min_lod = -1000;
    static constexpr int lod_marks = 1000000;

    /// It starts from the clock, so that two shared libraries that use glcu give different marks.
    GLCU_LOCAL static unsigned long long next_serial() {
        static std::atomic<unsigned long long> serial{
            static_cast<unsigned long long>(now_nanoseconds())};
        return serial.fetch_add(1, std::memory_order_relaxed);
    }

    /// A GL_TEXTURE_MIN_LOD below the default, which clamps nothing, or each of the seven depth
    /// comparisons other than the default in turn, which colour textures ignore.
    [[nodiscard]] GLCU_LOCAL int next_mark() const {
        if (parameter_ == gl::texture_min_lod)
            return default_min_lod - 1 - static_cast<int>(next_serial() % lod_marks);
        static std::atomic<unsigned> count{0};
        const gl::Enum comparison = gl::never + count.fetch_add(1, std::memory_order_relaxed) % 7;
        return static_cast<int>(comparison < gl::lequal ? comparison : comparison + 1);
    }

    static bool is_lod_mark(std::int64_t value) {
        return value < default_min_lod && value >= default_min_lod - lod_marks;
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

    /// A rectangle texture has no LOD, and the user may have set one. A multisample texture has
    /// neither parameter.
    void choose_parameter(const TextureParameters& texture) {
        parameter_ = 0;
        if (is_multisample(target_)) return;
        const int lod = target_ == gl::texture_rectangle ? 0 : texture.get(gl::texture_min_lod);
        parameter_ = lod == default_min_lod || is_lod_mark(lod) ? gl::texture_min_lod
                                                                : gl::texture_compare_func;
    }

    [[nodiscard]] int default_value() const {
        return parameter_ == gl::texture_min_lod ? default_min_lod : static_cast<int>(gl::lequal);
    }

    [[nodiscard]] bool can_mark(const Request& request) const {
        return wants_address_ ||
               (request.name_space() == gl::texture && fingerprint_ == default_value());
    }

    /// 0 for an object that has none.
    [[nodiscard]] std::int64_t read_fingerprint(const Gl& gl, const Request& request) const {
        if (parameter_ != 0) return TextureParameters{gl, target_, request.name}.get(parameter_);
        if (request.kind != Kind::buffer) return 0;
        // Asking for the address of a buffer in host memory makes NVIDIA's GL drop later commands.
        const BufferParameters buffer{gl, request.name};
        if (buffer.size() == 0 || buffer.is_in_host_memory()) return 0;
        std::uint64_t address = 0;
        gl.GetNamedBufferParameterui64vNV(request.name, gl::buffer_gpu_address_nv, &address);
        return static_cast<std::int64_t>(address);
    }

    Label label_{};
    gl::Enum target_ = 0;
    gl::Enum parameter_ = 0;
    std::int64_t fingerprint_ = 0;
    bool is_unique_ = false;  ///< Whether a new object would have another fingerprint.
    bool wants_address_ = false;
    bool immutable_ = false;  ///< For a buffer.
};

}  // namespace glcu::detail
