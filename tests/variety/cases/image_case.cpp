// Draws a texture or renderbuffer case. Every combination that it can draw is legal in GL.

#include <algorithm>
#include <bit>

#include "variety/cases/case.hpp"
#include "variety/cases/extensions.hpp"

namespace glcu::test::variety {
namespace {

/// CUDA cannot share this format, but it can share a view of it in another 32-bit format.
constexpr GlFormat packed_format{GL_RGB10_A2, "GL_RGB10_A2", 1,
                                 4,           GL_RGBA,       GL_UNSIGNED_INT_2_10_10_10_REV};

enum class Relation { alone, view, view_of_view, parent };

std::string_view target_name(GLenum target) {
    switch (target) {
        case GL_TEXTURE_2D: return "2d";
        case GL_TEXTURE_RECTANGLE: return "rectangle";
        case GL_TEXTURE_3D: return "3d";
        case GL_TEXTURE_2D_ARRAY: return "array";
        case GL_TEXTURE_CUBE_MAP: return "cube";
        case GL_TEXTURE_CUBE_MAP_ARRAY: return "cube_array";
        default: return "renderbuffer";
    }
}

std::string_view format_name(const GlFormat& format) {
    return std::string_view{format.name}.substr(std::string_view{"GL_"}.size());
}

bool is_cube(GLenum target) {
    return target == GL_TEXTURE_CUBE_MAP || target == GL_TEXTURE_CUBE_MAP_ARRAY;
}

int full_chain(const ImageCase& image) {
    const auto [x, y, z] = image.extent;
    const int longest = std::max({x, y, image.windows[0].target == GL_TEXTURE_3D ? z : 1});
    return static_cast<int>(std::bit_width(static_cast<unsigned>(longest)));
}

/// Mesa reallocates a mutable texture when a shader first uses it, and can then lose the texels of
/// stray levels, and of an array's later levels.
bool mesa_loses_levels(const ImageCase& image) {
    const Window& storage = image.windows[0];
    const bool mipmapped_array = storage.target == GL_TEXTURE_2D_ARRAY && storage.levels > 1;
    return extensions().is_mesa && !image.immutable &&
           (mipmapped_array || image.stray != StrayLevel::none);
}

/// A shareable format. A `texel_bytes` other than 0 limits it to the formats of that size.
const GlFormat* draw_format(Dice& dice, std::size_t texel_bytes) {
    const auto formats = shareable_formats();
    for (;;) {
        const int index = dice.between(0, static_cast<int>(formats.size()) - 1);
        const GlFormat& format = formats[static_cast<std::size_t>(index)];
        if (texel_bytes == 0 || format.texel_bytes() == texel_bytes) return &format;
    }
}

int3 draw_extent(Draw& draw, GLenum target) {
    enum class Size { odd, power_of_two, one_row, large };
    // A view can make a cube map of an array only if that is square and has six layers.
    const bool square = is_cube(target) || (target == GL_TEXTURE_2D_ARRAY && draw.chance(30));
    const Size size = draw.pick<Size>("size", {{Size::odd, "odd", 30},
                                               {Size::power_of_two, "pow2", 6},
                                               {Size::one_row, "row", 2},
                                               {Size::large, "large", 2 * !square}});
    int3 extent{draw.between(2, square ? 13 : 37), draw.between(2, 19), 1};
    if (size == Size::power_of_two) extent = {1 << draw.between(1, 5), 1 << draw.between(1, 4), 1};
    if (size == Size::one_row) extent.y = 1;
    if (size == Size::large) extent = {draw.between(65, 140), draw.between(33, 70), 1};
    if (square) extent.x = extent.y;
    if (target == GL_TEXTURE_3D) extent.z = draw.between(1, 5);
    if (target == GL_TEXTURE_2D_ARRAY) extent.z = square ? draw.between(6, 8) : draw.between(1, 4);
    if (is_cube(target)) extent.z = target == GL_TEXTURE_CUBE_MAP ? 6 : 12;
    return extent;
}

/// The size of a sparse texture's pages, or zeros if it cannot be sparse.
int3 page_extent(const Window& storage) {
    if (extensions().commit_texture == nullptr || is_cube(storage.target) ||
        storage.target == GL_RENDERBUFFER) {
        return {};
    }
    const auto query = [&](GLenum name) {
        GLint value = 0;
        glGetInternalformativ(storage.target, storage.format->internal, name, 1, &value);
        return value;
    };
    if (query(num_virtual_page_sizes) == 0) return {};
    return {query(virtual_page_size_x), query(virtual_page_size_y), query(virtual_page_size_z)};
}

/// Two pages side by side, of which one or both are committed.
void draw_pages(Draw& draw, ImageCase& image, int3 page) {
    image.extent = {2 * page.x, page.y,
                    image.windows[0].target == GL_TEXTURE_2D_ARRAY ? 2 : page.z};
    image.committed = {{}, image.extent};
    if (draw.flag("uncommitted", 50)) {
        image.committed.offset.x = draw.between(0, 1) * page.x;
        image.committed.extent.x = page.x;
    }
}

void draw_levels(Draw& draw, ImageCase& image, bool has_views) {
    enum class Chain { one, partial, full, gap, mismatch };
    Window& storage = image.windows[0];
    const bool single = storage.target == GL_TEXTURE_RECTANGLE || storage.target == GL_RENDERBUFFER;
    const int full = single || image.sparse ? 1 : full_chain(image);
    const bool can_stray = !image.immutable && full > 2;
    const auto chain = draw.pick<Chain>("mips", {{Chain::one, "no", has_views ? 4 : 8},
                                                 {Chain::partial, "partial", 5 * (full > 2)},
                                                 {Chain::full, "full", 3 * (full > 1)},
                                                 {Chain::gap, "gap", can_stray},
                                                 {Chain::mismatch, "mismatch", can_stray}});
    if (chain == Chain::partial) storage.levels = draw.between(2, std::min(3, full - 1));
    if (chain == Chain::full) storage.levels = full;
    if (chain == Chain::gap || chain == Chain::mismatch) {
        storage.levels = draw.between(1, full - 2);
        image.stray = chain == Chain::gap ? StrayLevel::after_gap : StrayLevel::wrong_size;
    }
}

void draw_storage(Draw& draw, ImageCase& image, Relation relation) {
    const bool alone = relation == Relation::alone;
    const bool viewed = relation == Relation::view || relation == Relation::view_of_view;
    Window& storage = image.windows.emplace_back();
    storage.target = draw.pick<GLenum>({}, {{GL_TEXTURE_2D, {}, alone ? 6 : 4},
                                            {GL_TEXTURE_RECTANGLE, {}, alone ? 2 : 1},
                                            {GL_TEXTURE_3D, {}, alone ? 4 : 2},
                                            {GL_TEXTURE_2D_ARRAY, {}, alone ? 4 : 7},
                                            {GL_TEXTURE_CUBE_MAP, {}, 3},
                                            {GL_TEXTURE_CUBE_MAP_ARRAY, {}, viewed},
                                            {GL_RENDERBUFFER, {}, 3 * alone}});
    storage.format = draw.chance(viewed ? 4 : 0) ? &packed_format : draw_format(draw, 0);
    const bool renderbuffer = storage.target == GL_RENDERBUFFER;
    image.immutable = !renderbuffer && !draw.chance(alone ? 50 : 0);
    if (!renderbuffer && !image.immutable && draw.flag("unsized", 4)) {
        image.unsized = true;
        storage.format = find_format(GL_RGBA8);
    }
    const int3 page = draw.chance(alone && image.immutable ? 7 : 0) ? page_extent(storage) : int3{};
    image.sparse = page.x > 0;
    if (image.sparse) {
        draw.note("storage", "sparse");
        draw_pages(draw, image, page);
    } else {
        draw.note("storage", image.immutable ? "immutable" : "mutable");
        image.extent = draw_extent(draw, storage.target);
    }
    if (storage.target != GL_TEXTURE_3D) storage.layers = image.extent.z;
    draw_levels(draw, image, !alone);
}

Window draw_view(Draw& draw, const ImageCase& image) {
    const Window& parent = image.windows.back();
    Window view = parent;
    if (parent.target != GL_TEXTURE_3D && parent.target != GL_TEXTURE_RECTANGLE) {
        const bool can_be_cube = parent.layers >= 6 && image.extent.x == image.extent.y;
        view.target = draw.pick<GLenum>({}, {{GL_TEXTURE_2D, {}, 3},
                                             {GL_TEXTURE_2D_ARRAY, {}, 2},
                                             {GL_TEXTURE_CUBE_MAP, {}, 2 * can_be_cube}});
        view.layers = view.target == GL_TEXTURE_CUBE_MAP ? 6 : 1;
        if (view.target == GL_TEXTURE_2D_ARRAY) view.layers = draw.between(1, parent.layers);
        view.first_layer += draw.between(0, parent.layers - view.layers);
    }
    const int skipped = draw.chance(50) ? draw.between(0, parent.levels - 1) : 0;
    view.first_level += skipped;
    view.levels =
        draw.chance(50) ? parent.levels - skipped : draw.between(1, parent.levels - skipped);
    if (draw.chance(parent.format == &packed_format ? 100 : 40)) {
        view.format = draw_format(draw, parent.format->texel_bytes());
    }
    return view;
}

/// Records how the last view differs from the storage.
void note_view(Draw& draw, const ImageCase& image) {
    const Window& storage = image.windows.front();
    const Window& view = image.windows.back();
    draw.note("view_of", target_name(storage.target));
    draw.note_if("later_level", view.first_level > 0);
    draw.note_if("fewer_levels", view.levels < storage.levels);
    draw.note_if("later_layer", view.first_layer > 0);
    draw.note_if("fewer_layers", view.layers < storage.layers);
    draw.note_if("other_target", view.target != storage.target);
    draw.note_if("other_format", view.format != storage.format);
    draw.note_if("packed_parent", storage.format == &packed_format);
}

void draw_texture_state(Draw& draw, ImageCase& image) {
    const Window& owned = image.windows[image.owned];
    const int last = owned.levels - 1;
    const bool has_mips = owned.target != GL_TEXTURE_RECTANGLE;
    if (draw.flag("base_level", last > 0 ? 5 : 0)) image.base_level = draw.between(1, last);
    const int lower = draw.between(image.base_level, std::max(image.base_level, last - 1));
    image.max_level = draw.pick<int>("max_level", {{image.max_level, "no", 6},
                                                   {last, "last", 3 * has_mips},
                                                   {lower, "lower", 2 * (lower < last)}});
    image.min_filter = draw.pick<GLint>("filter", {{GL_NEAREST, "nearest", 2},
                                                   {GL_NEAREST_MIPMAP_NEAREST, "mipmap", has_mips},
                                                   {0, "default"}});
    image.swizzled = draw.flag("swizzle", 15);
    draw.note_if("incomplete_mips", owned.levels > 1 && !image.is_mipmap_complete(image.owned));
}

void draw_image_transfers(Draw& draw, ImageCase& image) {
    const int base = image.written == image.owned ? image.base_level : 0;
    const auto writer = [&](ImageWriter how, std::string_view name, int weight = 1) {
        return Choice<ImageWriter>{how, name, image.can_write(how, base) ? weight : 0};
    };
    image.writer = draw.pick<ImageWriter>(
        "write",
        {writer(ImageWriter::upload, "upload"), writer(ImageWriter::pixel_buffer, "pbo"),
         writer(ImageWriter::copy, "copy_image"), writer(ImageWriter::clear, "clear_tex"),
         writer(ImageWriter::clear_attachment, "clear_fbo"), writer(ImageWriter::draw, "draw"),
         writer(ImageWriter::store, "image_store"), writer(ImageWriter::mipmap, "gen_mipmap", 3)});
    const auto reader = [&](ImageReader how, std::string_view name, int weight = 1) {
        return Choice<ImageReader>{how, name, image.can_read(how, 0) ? weight : 0};
    };
    image.reader = draw.pick<ImageReader>(
        "read",
        {reader(ImageReader::download, "get_image", 2), reader(ImageReader::copy, "copy_image"),
         reader(ImageReader::read_pixels, "read_pixels"), reader(ImageReader::fetch, "fetch")});
}

void draw_bindless(Draw& draw, ImageCase& image, Interlude interlude) {
    const Window& owned = image.windows[image.owned];
    // Only a complete texture can have a handle, and its storage is fixed from then on.
    const bool possible = extensions().texture_handle != nullptr && !image.sparse &&
                          owned.target != GL_RENDERBUFFER && interlude != Interlude::new_storage &&
                          image.can_sample(image.owned, image.base_level);
    image.bindless_from = draw_moment(draw, "bindless", possible ? 18 : 0);
    if (image.bindless_from == Moment::never) return;
    const bool storable = owned.format->internal != GL_SRGB8_ALPHA8 && !image.unsized;
    image.bindless = draw.pick<Bindless>("handle", {{Bindless::handle, "not_resident"},
                                                    {Bindless::resident_texture, "texture", 2},
                                                    {Bindless::resident_image, "image", storable}});
}

std::string describe_sizes(const ImageCase& image) {
    std::string text = to_text(image.extent);
    const auto range = [](int first, int count) {
        return std::to_string(first) + '+' + std::to_string(count);
    };
    for (const Window& window : image.windows) {
        text.append(&window == image.windows.data() ? " " : " > ");
        text.append(target_name(window.target)).append(" ").append(format_name(*window.format));
        text += " levels " + range(window.first_level, window.levels);
        if (image.windows.size() > 1) text += " layers " + range(window.first_layer, window.layers);
    }
    if (image.base_level > 0) text += ", base " + std::to_string(image.base_level);
    if (image.max_level < ImageCase{}.max_level) text += ", max " + std::to_string(image.max_level);
    return text;
}

}  // namespace

int3 ImageCase::extent_of(std::size_t window, int level) const {
    const Window& seen = windows[window];
    const auto shrunk = [&](int size) {
        return std::max(1, size / (1 << (seen.first_level + level)));
    };
    return {shrunk(extent.x), shrunk(extent.y),
            seen.target == GL_TEXTURE_3D ? shrunk(extent.z) : seen.layers};
}

bool ImageCase::is_mipmap_complete(std::size_t window) const {
    const Window& seen = windows[window];
    if (immutable || seen.target == GL_TEXTURE_RECTANGLE || seen.target == GL_RENDERBUFFER) {
        return true;
    }
    return seen.levels > std::min(max_level, full_chain(*this) - 1);
}

bool ImageCase::can_attach(std::size_t window, int level) const {
    if (level >= windows[window].levels) return false;
    if (window != owned) return true;
    return level >= base_level && level <= max_level && (level == 0 || is_mipmap_complete(window));
}

bool ImageCase::can_sample(std::size_t window, int level) const {
    if (!can_attach(window, level)) return false;
    if (window != owned || min_filter == GL_NEAREST) return true;
    // The default filters are linear, which makes an integer texture incomplete.
    return is_mipmap_complete(window) && (min_filter != 0 || !windows[window].format->is_integer());
}

bool ImageCase::can_write(ImageWriter how, int level) const {
    const Window& window = windows[written];
    const bool texture = window.target != GL_RENDERBUFFER;
    switch (how) {
        case ImageWriter::pixel_buffer:
            // Through a view, NVIDIA's GL writes the wrong level or layer.
            return texture && (written == 0 || extensions().is_mesa);
        case ImageWriter::upload:
        case ImageWriter::clear: return texture;
        case ImageWriter::copy: return !unsized && can_sample(written, level);
        case ImageWriter::clear_attachment:
        case ImageWriter::draw: return can_attach(written, level);
        case ImageWriter::store:
            if (mesa_loses_levels(*this)) return false;
            return texture && !unsized && window.format->internal != GL_SRGB8_ALPHA8 &&
                   can_sample(written, level);
        case ImageWriter::mipmap:
            // In a view, both Mesa and NVIDIA's GL also write texels that are not in the view.
            if (mesa_loses_levels(*this) || written != 0) return false;
            // Filtering a constant image may be off in the last bit of a float.
            return window.levels > 1 && stray == StrayLevel::none && can_attach(written, 0) &&
                   can_attach(written, window.levels - 1) && !window.format->is_integer() &&
                   window.format->channel_bytes < 4 && window.format->type != GL_HALF_FLOAT;
    }
    return false;
}

bool ImageCase::can_read(ImageReader how, int level) const {
    const Window& storage = windows[0];
    const bool texture = storage.target != GL_RENDERBUFFER;
    switch (how) {
        case ImageReader::download: return texture;
        case ImageReader::copy: return !unsized && can_sample(0, level);
        case ImageReader::read_pixels: return can_attach(0, level);
        case ImageReader::fetch:
            if (mesa_loses_levels(*this)) return false;
            return texture && !is_cube(storage.target) && storage.format != &packed_format &&
                   storage.format->internal != GL_SRGB8_ALPHA8 && can_sample(0, level) &&
                   (owned != 0 ||
                    (!swizzled && base_level == 0 && (level == 0 || min_filter != GL_NEAREST)));
    }
    return false;
}

void draw_image(Draw& draw, Case& drawn) {
    ImageCase image;
    const auto relation = draw.pick<Relation>("view", {{Relation::alone, "no", 60},
                                                       {Relation::view, "view", 25},
                                                       {Relation::view_of_view, "nested", 7},
                                                       {Relation::parent, "parent", 8}});
    draw_storage(draw, image, relation);
    if (relation != Relation::alone) {
        image.windows.push_back(draw_view(draw, image));
        if (relation == Relation::view_of_view) image.windows.push_back(draw_view(draw, image));
        const std::size_t last = image.windows.size() - 1;
        const bool packed = image.windows[0].format == &packed_format;
        image.owned = relation == Relation::parent ? 0 : last;
        image.written = draw.flag("written_via_view", packed ? 100 : 50) ? last : 0;
        note_view(draw, image);
    }
    const Window& owned = image.windows[image.owned];
    draw.note("object", target_name(owned.target));
    draw.note("format", format_name(*owned.format));
    if (owned.target != GL_RENDERBUFFER) draw_texture_state(draw, image);
    draw_image_transfers(draw, image);
    image.attached = draw_moment(draw, "attached", 25);
    // On a mutable texture, glGenerateMipmap allocates levels, so it must precede the owner.
    const bool allocates = image.writer == ImageWriter::mipmap && !image.immutable;
    drawn.filled_before_owner = !draw.flag("filled_late", allocates ? 0 : 40);
    drawn.interlude = draw.pick<Interlude>(
        "between", {{Interlude::nothing, "no", 24},
                    {Interlude::refresh, "refresh", 1},
                    {Interlude::invalidate, "invalidate", 3 * !image.sparse},
                    {Interlude::new_storage, "reallocate", 2 * !image.immutable}});
    draw_bindless(draw, image, drawn.interlude);
    const bool cuda_writes_all = drawn.options.access == Access::write_discard && !image.sparse &&
                                 relation == Relation::alone && !drawn.filled_before_owner;
    drawn.cuda_writes_first = draw.flag("unfilled", cuda_writes_all ? 60 : 0);
    drawn.sparse = image.sparse;
    drawn.sizes = describe_sizes(image);
    drawn.object = image;
}

}  // namespace glcu::test::variety
