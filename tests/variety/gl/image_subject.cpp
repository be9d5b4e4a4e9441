#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "support/gl_transfer.hpp"
#include "variety/cases/extensions.hpp"
#include "variety/gl/image_transfer.hpp"
#include "variety/gl/subject.hpp"

namespace glcu::test::variety {
namespace {

Bytes repeated(Bytes texel, std::size_t size) {
    std::size_t filled = texel.size();
    texel.resize(size);
    for (; filled < size; filled *= 2) {
        std::memcpy(&texel[filled], texel.data(), std::min(filled, size - filled));
    }
    return texel;
}

/// A texel whose channels are 0 or 1, so that no mipmap filter can round them to anything else.
Bytes unfilterable_texel(Dice& dice, const GlFormat& format) {
    Bytes texel(format.texel_bytes());
    const std::uint16_t one = format.type == GL_HALF_FLOAT ? 0x3C00 : 0xFFFF;
    const auto size = static_cast<std::size_t>(format.channel_bytes);
    for (std::size_t at = 0; at < texel.size(); at += size) {
        if (dice.chance(60)) std::memcpy(&texel[at], &one, size);
    }
    return texel;
}

class ImageSubject final : public Subject {
public:
    ImageSubject(const Case& drawn, Shaders& shaders)
        : case_{drawn},
          image_{std::get<ImageCase>(drawn.object)},
          storage_{image_.windows[0]},
          owned_{image_.windows[image_.owned]},
          shaders_{shaders},
          dice_{drawn.seed, 1},
          names_(image_.windows.size()) {
        make_model();
        if (is_renderbuffer()) {
            glCreateRenderbuffers(1, names_.data());
        } else {
            glCreateTextures(storage_.target, 1, names_.data());
        }
        allocate();
        for (std::size_t view = 1; view < names_.size(); ++view) make_view(view);
        if (!is_renderbuffer()) set_parameters();
    }

    ~ImageSubject() override {
        if (handle_ != 0 && image_.bindless == Bindless::resident_texture) {
            extensions().make_texture_non_resident(handle_);
        }
        if (handle_ != 0 && image_.bindless == Bindless::resident_image) {
            extensions().make_image_non_resident(handle_);
        }
        glDeleteFramebuffers(1, &framebuffer_);
        (is_renderbuffer() ? glDeleteRenderbuffers : glDeleteTextures)(
            static_cast<GLsizei>(names_.size()), names_.data());
    }

    Owner make_owner() override {
        return Owner::of_image(case_, names_[image_.owned], owned_.target, *owned_.format);
    }

    [[nodiscard]] Owner::Shape owner_shape() const override {
        return {image_.extent_of(image_.owned, 0), owned_.levels};
    }

    void reach(Moment moment) override {
        if (moment == Moment::after_owner) may_allocate_ = false;
        if (moment == image_.attached) {
            glCreateFramebuffers(1, &framebuffer_);
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
            const int layers = image_.extent_of(image_.owned, image_.base_level).z;
            attach_layer(level_of(image_.owned, image_.base_level), dice_.between(0, layers - 1));
            glCheckFramebufferStatus(GL_FRAMEBUFFER);  // Makes the driver look at the attachment.
        }
        if (moment == image_.bindless_from) make_handle();
    }

    void fill() override {
        // Where it can, only the case's own writer ever touches the image.
        for (std::size_t i = 0; i < levels().size(); ++i) {
            const StoredLevel& level = levels()[i];
            if (image_.written == 0 && !level.stray) continue;
            const Bytes texels = random_bytes(dice_, level.model.size_of(level.box));
            write_texels(shaders_, ImageWriter::upload, level_of(0, gl_level(i)), level.box,
                         texels);
            levels()[i].model.write(level.box, texels);
        }
        write_levels(true);
    }

    void write() override { write_levels(dice_.chance(40)); }

    void renew(Interlude how, Resource* owner) override {
        if (how == Interlude::invalidate) {
            invalidate();
            write_levels(true);
            return;
        }
        if (owner != nullptr) {
            owner->reallocate([this] { allocate(); });
        } else {
            allocate();
        }
        fill();
    }

    Bytes read(std::size_t index) override {
        const int level = gl_level(index);
        order_shader_writes();
        const bool possible =
            image_.can_read(image_.reader, level) &&
            (image_.reader != ImageReader::read_pixels || driver_attaches(0, level));
        return read_texels(shaders_, possible ? image_.reader : ImageReader::download,
                           level_of(0, level), levels()[index].box);
    }

private:
    [[nodiscard]] bool is_renderbuffer() const { return storage_.target == GL_RENDERBUFFER; }

    [[nodiscard]] ImageLevel level_of(std::size_t window, int level) const {
        return {names_[window], image_.windows[window].target, image_.windows[window].format,
                level};
    }

    [[nodiscard]] Box box_of(std::size_t window, int level) const {
        return image_.sparse ? image_.committed : Box{{}, image_.extent_of(window, level)};
    }

    /// GL's number for an entry of levels().
    [[nodiscard]] int gl_level(std::size_t index) const {
        const auto level = static_cast<int>(index);
        return level == storage_.levels && image_.stray == StrayLevel::after_gap ? level + 1
                                                                                 : level;
    }

    void make_model() {
        const std::size_t texel_bytes = storage_.format->texel_bytes();
        for (int index = 0; index < storage_.levels; ++index) {
            StoredLevel level{Level{image_.extent_of(0, index), texel_bytes}, box_of(0, index)};
            const int seen = index - owned_.first_level;
            if (seen >= 0 && seen < owned_.levels) {
                level.owner_level = seen;
                level.owner_box = box_of(image_.owned, seen);
                level.first_layer = owned_.first_layer;
            }
            levels().push_back(std::move(level));
        }
        if (image_.stray == StrayLevel::none) return;
        int3 extent = image_.extent_of(0, gl_level(levels().size()));
        if (image_.stray == StrayLevel::wrong_size) extent = {extent.x + 1, extent.y + 1, extent.z};
        levels().push_back(
            {.model = Level{extent, texel_bytes}, .box = {{}, extent}, .stray = true});
    }

    void allocate_level(int level, int3 extent) const {
        const GlFormat& format = *storage_.format;
        const auto internal = static_cast<GLint>(image_.unsized ? GL_RGBA : format.internal);
        if (storage_.target == GL_TEXTURE_3D || storage_.target == GL_TEXTURE_2D_ARRAY) {
            glTexImage3D(storage_.target, level, internal, extent.x, extent.y, extent.z, 0,
                         format.layout, format.type, nullptr);
            return;
        }
        const bool cube = storage_.target == GL_TEXTURE_CUBE_MAP;
        for (GLenum face = 0; face < (cube ? 6U : 1U); ++face) {
            glTexImage2D(cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : storage_.target, level,
                         internal, extent.x, extent.y, 0, format.layout, format.type, nullptr);
        }
    }

    void allocate() {
        const auto [x, y, z] = image_.extent;
        const GLenum target = storage_.target;
        const GLenum format = storage_.format->internal;
        if (is_renderbuffer()) {
            glNamedRenderbufferStorage(names_[0], format, x, y);
            return;
        }
        glBindTexture(target, names_[0]);
        if (image_.sparse) glTexParameteri(target, texture_sparse, GL_TRUE);
        if (!image_.immutable) {
            for (std::size_t i = 0; i < levels().size(); ++i) {
                allocate_level(gl_level(i), levels()[i].box.extent);
            }
        } else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY ||
                   target == GL_TEXTURE_CUBE_MAP_ARRAY) {
            glTexStorage3D(target, storage_.levels, format, x, y, z);
        } else {
            glTexStorage2D(target, storage_.levels, format, x, y);
        }
        if (image_.sparse) {
            const auto [at, size] = image_.committed;
            extensions().commit_texture(target, 0, at.x, at.y, at.z, size.x, size.y, size.z,
                                        GL_TRUE);
        }
        glBindTexture(target, 0);
    }

    void make_view(std::size_t index) {
        const Window& parent = image_.windows[index - 1];
        const Window& view = image_.windows[index];
        glGenTextures(1, &names_[index]);
        glTextureView(names_[index], view.target, names_[index - 1], view.format->internal,
                      static_cast<GLuint>(view.first_level - parent.first_level),
                      static_cast<GLuint>(view.levels),
                      static_cast<GLuint>(view.first_layer - parent.first_layer),
                      static_cast<GLuint>(view.layers));
    }

    void set_parameters() const {
        for (std::size_t i = 0; i < names_.size(); ++i) {
            const bool rectangle = storage_.target == GL_TEXTURE_RECTANGLE;
            GLint filter = rectangle ? GL_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
            if (i == image_.owned) filter = image_.min_filter;
            if (filter == 0) continue;
            glTextureParameteri(names_[i], GL_TEXTURE_MIN_FILTER, filter);
            glTextureParameteri(names_[i], GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        const GLuint name = names_[image_.owned];
        if (image_.base_level > 0)
            glTextureParameteri(name, GL_TEXTURE_BASE_LEVEL, image_.base_level);
        if (image_.max_level < owned_.levels) {
            glTextureParameteri(name, GL_TEXTURE_MAX_LEVEL, image_.max_level);
        }
        constexpr std::array<GLint, 4> swizzle{GL_BLUE, GL_ONE, GL_RED, GL_GREEN};
        if (image_.swizzled) glTextureParameteriv(name, GL_TEXTURE_SWIZZLE_RGBA, swizzle.data());
    }

    /// No shader uses the handle. That it exists is enough to pin the texture's storage.
    void make_handle() {
        const Extensions& gl = extensions();
        const GLuint name = names_[image_.owned];
        if (image_.bindless == Bindless::resident_image) {
            handle_ =
                gl.image_handle(name, image_.base_level, GL_FALSE, 0, owned_.format->internal);
            if (handle_ != 0) gl.make_image_resident(handle_, GL_READ_WRITE);
            return;
        }
        handle_ = gl.texture_handle(name);
        if (handle_ != 0 && image_.bindless == Bindless::resident_texture) {
            gl.make_texture_resident(handle_);
        }
    }

    /// Invalidates the window that GL writes.
    void invalidate() const {
        if (!is_renderbuffer()) {
            for (int level = 0; level < image_.windows[image_.written].levels; ++level) {
                if (image_.written == image_.owned && level > image_.max_level)
                    break;  // Mesa refuses.
                glInvalidateTexImage(names_[image_.written], level);
            }
            return;
        }
        constexpr GLenum colour = GL_COLOR_ATTACHMENT0;
        GLuint framebuffer = 0;
        glCreateFramebuffers(1, &framebuffer);
        glNamedFramebufferRenderbuffer(framebuffer, colour, GL_RENDERBUFFER, names_[0]);
        glInvalidateNamedFramebufferData(framebuffer, 1, &colour);
        glDeleteFramebuffers(1, &framebuffer);
    }

    /// Only a case with shader writes issues barriers, so that the others show whether glcu relies
    /// on them.
    void order_shader_writes() const {
        if (image_.writer == ImageWriter::store) glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }

    void note_write(int level, const Box& box, const Bytes& texels) {
        const Window& window = image_.windows[image_.written];
        const int index = window.first_level + level;
        levels()[static_cast<std::size_t>(index)].model.write(box.moved(window.first_layer),
                                                              texels);
    }

    void generate_levels() {
        const Window& window = image_.windows[image_.written];
        const Bytes texel = unfilterable_texel(dice_, *window.format);
        for (int level = 0; level < window.levels; ++level) {
            const Box box = box_of(image_.written, level);
            const Bytes texels = repeated(texel, texel_count(box.extent) * texel.size());
            if (level == 0)
                write_texels(shaders_, image_.writer, level_of(image_.written, 0), box, texels);
            note_write(level, box, texels);
        }
        glGenerateTextureMipmap(names_[image_.written]);
    }

    [[nodiscard]] bool driver_attaches(std::size_t window, int level) const {
        return image_.immutable || is_renderbuffer() ||
               is_supported_attachment(level_of(window, level));
    }

    /// A level that the case's writer cannot reach is uploaded instead.
    [[nodiscard]] ImageWriter writer_for(int level) const {
        const ImageWriter how = image_.writer;
        const bool attaches = how == ImageWriter::clear_attachment || how == ImageWriter::draw;
        const bool possible =
            image_.can_write(how, level) && (!attaches || driver_attaches(image_.written, level));
        return possible ? how : ImageWriter::upload;
    }

    void write_levels(bool whole) {
        order_shader_writes();
        if (image_.writer == ImageWriter::mipmap && (image_.immutable || may_allocate_)) {
            generate_levels();
            return;
        }
        const Window& window = image_.windows[image_.written];
        const std::size_t texel_bytes = window.format->texel_bytes();
        for (int level = 0; level < window.levels; ++level) {
            const ImageWriter how = writer_for(level);
            Box box = box_of(image_.written, level);
            if (!whole) box = box_inside(dice_, box);
            const std::size_t size = texel_count(box.extent) * texel_bytes;
            const bool clears = how == ImageWriter::clear || how == ImageWriter::clear_attachment;
            const Bytes texels = repeated(random_bytes(dice_, clears ? texel_bytes : size), size);
            write_texels(shaders_, how, level_of(image_.written, level), box, texels);
            note_write(level, box, texels);
        }
    }

    const Case& case_;
    const ImageCase& image_;
    const Window& storage_;
    const Window& owned_;
    Shaders& shaders_;
    Dice dice_;
    std::vector<GLuint> names_;  ///< One for each window.
    GLuint framebuffer_ = 0;
    GLuint64 handle_ = 0;
    bool may_allocate_ = true;
};

}  // namespace

std::unique_ptr<Subject> make_image_subject(const Case& drawn, Shaders& shaders) {
    return std::make_unique<ImageSubject>(drawn, shaders);
}

}  // namespace glcu::test::variety
