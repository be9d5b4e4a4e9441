#include <cstring>
#include <stdexcept>

#include "support/gl_objects.hpp"
#include "variety/cases/extensions.hpp"
#include "variety/gl/subject.hpp"

namespace glcu::test::variety {
namespace {

/// What a program must do before it touches a persistent mapping that the GPU has used.
void wait_for_gl() {
    glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT);
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    constexpr GLuint64 ten_seconds = 10'000'000'000;
    const GLenum result = glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, ten_seconds);
    glDeleteSync(fence);
    if (result == GL_TIMEOUT_EXPIRED) throw std::runtime_error{"GL did not reach a fence"};
}

class BufferSubject final : public Subject {
public:
    BufferSubject(const Case& drawn, Shaders& shaders, bool has_owner)
        : case_{drawn},
          buffer_{std::get<BufferCase>(drawn.object)},
          shaders_{shaders},
          dice_{drawn.seed, 1},
          made_by_owner_{has_owner && buffer_.storage == BufferStorage::shared} {
        levels().push_back(
            {Level{{buffer_.size, 1, 1}, 1}, buffer_.committed, 0, buffer_.committed});
        if (made_by_owner_) return;
        glCreateBuffers(1, &name_);
        allocate();
    }

    ~BufferSubject() override {
        if (made_by_owner_) return;
        if (resident_ && extensions().is_buffer_resident(name_) != 0) {
            extensions().make_buffer_non_resident(name_);
        }
        glDeleteBuffers(1, &name_);
    }

    Owner make_owner() override {
        if (!made_by_owner_) return Owner::of_buffer(case_, name_);
        Owner owner = Owner::of_shared_buffer(case_, static_cast<std::size_t>(buffer_.size));
        name_ = owner.resource().gl_name();
        return owner;
    }

    [[nodiscard]] Owner::Shape owner_shape() const override { return {{buffer_.size, 1, 1}}; }

    void reach(Moment moment) override {
        if (buffer_.binding != 0) glBindBuffer(buffer_.binding, name_);
        if (moment == buffer_.mapped) persistent_ = map(0, buffer_.size, buffer_.mapping);
        if (moment == buffer_.resident) make_resident();
    }

    void fill() override { write_range(buffer_.committed); }

    void write() override {
        const bool whole = dice_.chance(40) || buffer_.writer == BufferWriter::discarding_map;
        write_range(whole ? buffer_.committed
                          : box_inside(dice_, buffer_.committed, buffer_.granule()));
    }

    /// The owner is not told: a map must notice by itself that a buffer was orphaned.
    void renew(Interlude how, Resource* /*owner*/) override {
        if (how == Interlude::invalidate) {
            glInvalidateBufferData(name_);
        } else {
            allocate();
            if (resident_) make_resident();
        }
        fill();
    }

    Bytes read(std::size_t /*index*/) override {
        const int offset = buffer_.committed.offset.x;
        const int size = buffer_.committed.extent.x;
        Bytes bytes(static_cast<std::size_t>(size));
        order_shader_writes();
        if (buffer_.reader == BufferReader::sub_data) {
            glGetNamedBufferSubData(name_, offset, size, bytes.data());
        } else if (buffer_.reader != BufferReader::mapping) {
            const GlBuffer target{bytes};
            if (buffer_.reader == BufferReader::copy) {
                glCopyNamedBufferSubData(name_, target.name(), offset, 0, size);
            } else {
                shaders_.copy_by_compute(name_, offset, target.name(), 0, size);
                glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
            }
            bytes = target.read();
        } else if (persistent_ != nullptr) {
            wait_for_gl();
            std::memcpy(bytes.data(), persistent_ + offset, bytes.size());
        } else {
            std::memcpy(bytes.data(), map(offset, size, GL_MAP_READ_BIT), bytes.size());
            glUnmapNamedBuffer(name_);
        }
        return bytes;
    }

private:
    void allocate() const {
        if (buffer_.storage == BufferStorage::resizable) {
            glNamedBufferData(name_, buffer_.size, nullptr, buffer_.usage);
            return;
        }
        glNamedBufferStorage(name_, buffer_.size, nullptr, buffer_.flags);
        if (buffer_.storage != BufferStorage::sparse) return;
        glBindBuffer(GL_COPY_WRITE_BUFFER, name_);
        extensions().commit_buffer(GL_COPY_WRITE_BUFFER, buffer_.committed.offset.x,
                                   buffer_.committed.extent.x, GL_TRUE);
        glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
    }

    void make_resident() {
        resident_ = true;
        if (extensions().is_buffer_resident(name_) == 0) {
            extensions().make_buffer_resident(name_, buffer_.residency);
        }
    }

    [[nodiscard]] std::byte* map(int offset, int size, GLbitfield access) const {
        void* mapping = glMapNamedBufferRange(name_, offset, size, access);
        if (mapping == nullptr) throw std::runtime_error{"glMapNamedBufferRange failed"};
        return static_cast<std::byte*>(mapping);
    }

    /// Only a case with shader writes issues barriers, so that the others show whether glcu relies
    /// on them.
    void order_shader_writes() const {
        if (buffer_.writer == BufferWriter::compute) glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }

    void write_from_host(int offset, const Bytes& bytes) const {
        const auto size = static_cast<int>(bytes.size());
        if (persistent_ == nullptr) {
            GLbitfield access = GL_MAP_WRITE_BIT;
            if (buffer_.writer == BufferWriter::discarding_map)
                access |= GL_MAP_INVALIDATE_BUFFER_BIT;
            std::memcpy(map(offset, size, access), bytes.data(), bytes.size());
            glUnmapNamedBuffer(name_);
            return;
        }
        wait_for_gl();
        std::memcpy(persistent_ + offset, bytes.data(), bytes.size());
        if ((buffer_.mapping & GL_MAP_FLUSH_EXPLICIT_BIT) != 0) {
            glFlushMappedNamedBufferRange(name_, offset, size);
        }
    }

    void write_range(const Box& range) {
        const int offset = range.offset.x;
        const int size = range.extent.x;
        Bytes bytes = random_bytes(dice_, static_cast<std::size_t>(size));
        const auto source = [&] { return GlBuffer{bytes, Storage::immutable}; };
        order_shader_writes();
        switch (buffer_.writer) {
            case BufferWriter::sub_data:
                glNamedBufferSubData(name_, offset, size, bytes.data());
                break;
            case BufferWriter::mapping:
            case BufferWriter::discarding_map: write_from_host(offset, bytes); break;
            case BufferWriter::clear:
                std::memset(bytes.data(), std::to_integer<int>(bytes[0]), bytes.size());
                glClearNamedBufferSubData(name_, GL_R8UI, offset, size, GL_RED_INTEGER,
                                          GL_UNSIGNED_BYTE, bytes.data());
                break;
            case BufferWriter::copy:
                glCopyNamedBufferSubData(source().name(), name_, 0, offset, size);
                break;
            case BufferWriter::compute:
                shaders_.copy_by_compute(source().name(), 0, name_, offset, size);
                break;
            case BufferWriter::feedback:
                shaders_.copy_by_feedback(source().name(), name_, offset, size);
                break;
        }
        levels()[0].model.write(range, bytes);
    }

    const Case& case_;
    const BufferCase& buffer_;
    Shaders& shaders_;
    Dice dice_;
    bool made_by_owner_;
    GLuint name_ = 0;
    std::byte* persistent_ = nullptr;
    bool resident_ = false;
};

}  // namespace

std::unique_ptr<Subject> make_buffer_subject(const Case& drawn, Shaders& shaders, bool has_owner) {
    return std::make_unique<BufferSubject>(drawn, shaders, has_owner);
}

}  // namespace glcu::test::variety
