#pragma once

// A case says how one GL object is made and used. It is plain data, drawn from a seed.

#include <glad/gl.h>

#include <string>
#include <variant>
#include <vector>

#include <glcu/options.hpp>

#include "support/gl_formats.hpp"
#include "variety/cases/dice.hpp"
#include "variety/cases/model.hpp"

namespace glcu::test::variety {

/// The points in a case at which something can be done to the object.
enum class Moment { never, before_owner, after_owner, after_first_frame };

/// What happens between two frames, besides GL's reads and writes.
enum class Interlude { nothing, refresh, invalidate, new_storage };

enum class BufferStorage { resizable, immutable, sparse, shared };
enum class BufferWriter { sub_data, mapping, discarding_map, clear, copy, compute, feedback };
enum class BufferReader { sub_data, mapping, copy, compute };

struct BufferCase {
    BufferStorage storage{};
    GLenum usage = 0;      ///< For glBufferData.
    GLbitfield flags = 0;  ///< For glBufferStorage.
    int size = 0;
    Box committed;  ///< All of the buffer, unless it is sparse.
    Moment mapped = Moment::never;
    GLbitfield mapping = 0;  ///< The access bits of the persistent mapping.
    Moment resident = Moment::never;
    GLenum residency = GL_READ_ONLY;
    GLenum binding = 0;  ///< The target to which the buffer stays bound, or 0.
    BufferWriter writer{};
    BufferReader reader{};

    /// Shaders move whole words.
    [[nodiscard]] int granule() const {
        return writer == BufferWriter::compute || writer == BufferWriter::feedback ? 4 : 1;
    }
};

enum class ImageWriter { upload, pixel_buffer, copy, clear, clear_attachment, draw, store, mipmap };
enum class ImageReader { download, copy, read_pixels, fetch };
enum class Bindless { handle, resident_texture, resident_image };

/// A mutable texture can have a level that is not part of its mip chain.
enum class StrayLevel { none, after_gap, wrong_size };

/// The texture or renderbuffer that has the storage, or a view of it. Levels and layers are counted
/// from the start of the storage, even for a view of a view.
struct Window {
    GLenum target = 0;
    const GlFormat* format = nullptr;
    int first_level = 0;
    int levels = 1;
    int first_layer = 0;
    int layers = 1;  ///< 1 for a 3D texture, whose slices are not layers.
};

struct ImageCase {
    std::vector<Window> windows;  ///< The storage, then each view of the entry before it.
    std::size_t owned = 0;        ///< The window that glcu gets.
    std::size_t written = 0;      ///< The window through which GL writes.
    int3 extent{};                ///< Of the storage's level 0.
    bool immutable = true;
    bool unsized = false;
    StrayLevel stray = StrayLevel::none;
    bool sparse = false;
    Box committed;  ///< Of a sparse texture, which has one level.
    ImageWriter writer{};
    ImageReader reader{};

    // The state of the owned window. The other windows are always complete.
    int base_level = 0;
    int max_level = 1000;
    GLint min_filter = GL_NEAREST;  ///< 0 leaves GL's default filters.
    bool swizzled = false;
    Moment attached = Moment::never;
    Moment bindless_from = Moment::never;
    Bindless bindless{};

    /// The size of a window's level, with its own layers.
    [[nodiscard]] int3 extent_of(std::size_t window, int level) const;
    /// Whether a window has every level from its base level to its maximum level.
    [[nodiscard]] bool is_mipmap_complete(std::size_t window) const;
    /// Whether GL defines attaching this level to a framebuffer.
    [[nodiscard]] bool can_attach(std::size_t window, int level) const;
    /// Whether GL defines sampling, image stores and image copies on this level.
    [[nodiscard]] bool can_sample(std::size_t window, int level) const;
    [[nodiscard]] bool can_write(ImageWriter how, int level) const;
    [[nodiscard]] bool can_read(ImageReader how, int level) const;
};

struct Case {
    unsigned seed = 0;
    Options options;
    bool read_only = false;
    int frames = 2;
    bool checks_every_frame = true;  ///< Otherwise GL reads only after the last frame.
    bool filled_before_owner = true;
    bool cuda_writes_first = false;  ///< Whether GL leaves the new object unwritten.
    Interlude interlude = Interlude::nothing;
    std::variant<BufferCase, ImageCase> object;

    Features features;
    std::string sizes;  ///< The numbers that the features leave out.
    bool sparse = false;
};

/// Draws the object, and the parts of `drawn` that depend on it. Both ask the current GL context
/// what it supports.
void draw_buffer(Draw& draw, Case& drawn);
void draw_image(Draw& draw, Case& drawn);

Case draw_case(unsigned seed);

/// One line with everything that the case varies.
std::string describe(const Case& drawn);

/// Picks a moment, with a chance of `percent` that it is not Moment::never.
Moment draw_moment(Draw& draw, std::string_view feature, int percent);

}  // namespace glcu::test::variety
