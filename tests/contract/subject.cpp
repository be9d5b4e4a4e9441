#include "contract/subject.hpp"

#include <type_traits>
#include <utility>

namespace glcu::test {
namespace {

struct KindInfo {
    const char* name;
    GLenum target;
};

KindInfo info_of(Kind kind) {
    constexpr auto table = std::to_array<KindInfo>({{"buffer", GL_ARRAY_BUFFER},
                                                    {"texture_2d", GL_TEXTURE_2D},
                                                    {"rectangle", GL_TEXTURE_RECTANGLE},
                                                    {"texture_3d", GL_TEXTURE_3D},
                                                    {"array", GL_TEXTURE_2D_ARRAY},
                                                    {"cube", GL_TEXTURE_CUBE_MAP},
                                                    {"renderbuffer", GL_RENDERBUFFER}});
    return table.at(static_cast<std::size_t>(kind));
}

/// Calls `f` with a null pointer to the owner type of `kind`.
template <class F>
void with_owner_type(Kind kind, F f) {
    switch (kind) {
        case Kind::buffer: return f(static_cast<Buffer<uchar4>*>(nullptr));
        case Kind::texture_2d:
        case Kind::rectangle: return f(static_cast<Texture2D<uchar4>*>(nullptr));
        case Kind::texture_3d: return f(static_cast<Texture3D<uchar4>*>(nullptr));
        case Kind::array: return f(static_cast<Texture2DArray<uchar4>*>(nullptr));
        case Kind::cube: return f(static_cast<TextureCube<uchar4>*>(nullptr));
        case Kind::renderbuffer: return f(static_cast<Renderbuffer<uchar4>*>(nullptr));
    }
}

/// Calls whichever of the two functions suits the owner.
template <class OnBuffer, class OnImage>
void visit(Kind kind, Resource& owner, OnBuffer on_buffer, OnImage on_image) {
    with_owner_type(kind, [&]<class Owner>(Owner*) {
        if constexpr (std::is_same_v<Owner, Buffer<uchar4>>) {
            on_buffer(static_cast<Owner&>(owner));
        } else {
            on_image(static_cast<Owner&>(owner));
        }
    });
}

}  // namespace

std::unique_ptr<Resource> make_owner(Kind kind, GLuint name, Options options) {
    std::unique_ptr<Resource> owner;
    with_owner_type(kind,
                    [&]<class Owner>(Owner*) { owner = std::make_unique<Owner>(name, options); });
    return owner;
}

Subject::Subject(Kind kind, Options options) : Subject{kind, std::nullopt} { make_owner(options); }

Subject::Subject(Kind kind, std::nullopt_t /*no_owner*/) : kind_{kind} {
    if (kind == Kind::buffer) {
        buffer_.emplace(std::size_t{0});
    } else {
        texture_.emplace(ImageSpec{
            .target = info_of(kind).target, .extent = {0, 0, 0}, .storage = Storage::resizable});
    }
    name_ = gl_object().name();
    resize(2);
}

void Subject::make_owner(Options options) { owner_ = test::make_owner(kind_, name_, options); }

GlObject& Subject::gl_object() {
    if (buffer_) return *buffer_;
    return *texture_;
}

bool Subject::name_exists() const {
    if (kind_ == Kind::renderbuffer) return glIsRenderbuffer(name_) != 0;
    return (buffer_ ? glIsBuffer(name_) : glIsTexture(name_)) != 0;
}

std::string Subject::label() const {
    if (kind_ == Kind::renderbuffer) return named("renderbuffer", name_);
    return named(buffer_ ? "buffer" : "texture", name_);
}

std::size_t Subject::size_bytes() const {
    return buffer_ ? buffer_size(name_) : texture_->size_bytes();
}

void Subject::resize(int scale) {
    const int width = (4 * scale) + 1;
    if (buffer_) {
        buffer_->resize(static_cast<std::size_t>(width) * 7 * sizeof(uchar4));
    } else {
        const auto change = [&] {
            texture_->resize({width, kind_ == Kind::cube ? width : scale + 3, scale + 1});
        };
        if (owner_ && kind_ != Kind::renderbuffer) {
            change_storage(*owner_, change);
        } else {
            change();
        }
    }
    upload(pattern(size_bytes()));
}

void Subject::upload(std::span<const std::byte> bytes) const {
    if (buffer_) {
        buffer_->upload(bytes);
    } else {
        texture_->upload(bytes);
    }
}

Bytes Subject::download() const { return buffer_ ? buffer_->read() : texture_->read(); }

std::size_t Subject::owner_size_bytes() const {
    std::size_t count = 0;
    visit(
        kind_, *owner_, [&](auto& buffer) { count = buffer.size(); },
        [&](auto& image) { count = texel_count(image.extent()); });
    return count * sizeof(uchar4);
}

std::unique_ptr<Resource> Subject::move_owner() {
    std::unique_ptr<Resource> moved;
    with_owner_type(kind_, [&]<class Owner>(Owner*) {
        moved = std::make_unique<Owner>(std::move(static_cast<Owner&>(*owner_)));
    });
    return std::exchange(owner_, std::move(moved));
}

void Subject::move_assign_owner(Subject& from) {
    with_owner_type(kind_, [&]<class Owner>(Owner*) {
        static_cast<Owner&>(*owner_) = std::move(static_cast<Owner&>(*from.owner_));
    });
}

void Subject::write(ScopedMap& mapped, cudaStream_t stream,
                    std::span<const std::byte> bytes) const {
    visit(
        kind_, *owner_,
        [&](auto& buffer) {
            const Span<uchar4> span = mapped.span(buffer);
            ASSERT_EQ(span.size() * sizeof(uchar4), bytes.size());
            to_device(stream, span.data(), bytes);
        },
        [&](auto& image) { write_surface<uchar4>(stream, mapped.surface(image), bytes); });
}

Bytes Subject::read(ScopedMap& mapped, cudaStream_t stream) const {
    Bytes bytes;
    visit(
        kind_, *owner_,
        [&](auto& buffer) {
            const Span<uchar4> span = mapped.span(buffer);
            bytes = from_device(stream, span.data(), span.size() * sizeof(uchar4));
        },
        [&](auto& image) {
            bytes = read_surface<uchar4>(stream, mapped.surface(image), owner_size_bytes());
        });
    return bytes;
}

void Subject::view(ScopedMap& mapped) const {
    visit(
        kind_, *owner_, [&](auto& buffer) { std::ignore = mapped.span(buffer); },
        [&](auto& image) { std::ignore = mapped.surface(image); });
}

testing::AssertionResult Subject::round_trips(cudaStream_t stream) const {
    // The bytes differ each time, so that data left by an earlier map cannot make the check pass.
    static std::uint32_t seed = 100;
    const Bytes from_gl = pattern(size_bytes(), ++seed);
    const Bytes from_cuda = pattern(size_bytes(), ++seed);
    upload(from_gl);
    ScopedMap mapped{stream, owner()};
    auto result = same_bytes(read(mapped, stream), from_gl);
    if (!result) return result << " from GL to CUDA";
    write(mapped, stream, from_cuda);
    mapped.unmap();
    return same_bytes(download(), from_cuda) << " from CUDA to GL";
}

void Subject::touch(cudaStream_t stream) const {
    ScopedMap mapped{stream, owner()};
    mapped.unmap();
}

std::string owner_name(const testing::TestParamInfo<KindAndRoute>& info) {
    const auto [kind, route] = info.param;
    return std::string{info_of(kind).name} + '_' + route_name({route, info.index});
}

}  // namespace glcu::test
