// Draws a buffer case. Every combination that it can draw is legal in GL.

#include "variety/cases/case.hpp"
#include "variety/cases/extensions.hpp"

namespace glcu::test::variety {
namespace {

constexpr GLbitfield map_read_write = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;

GLenum draw_usage(Draw& draw) {
    return draw.pick<GLenum>("usage", {{GL_STREAM_DRAW, "stream_draw"},
                                       {GL_STREAM_READ, "stream_read"},
                                       {GL_STREAM_COPY, "stream_copy"},
                                       {GL_STATIC_DRAW, "static_draw"},
                                       {GL_STATIC_READ, "static_read"},
                                       {GL_STATIC_COPY, "static_copy"},
                                       {GL_DYNAMIC_DRAW, "dynamic_draw"},
                                       {GL_DYNAMIC_READ, "dynamic_read"},
                                       {GL_DYNAMIC_COPY, "dynamic_copy"}});
}

GLbitfield draw_storage_flags(Draw& draw) {
    auto flags = draw.pick<GLbitfield>("map_bits", {{0, "no", 2},
                                                    {GL_MAP_READ_BIT, "r", 2},
                                                    {GL_MAP_WRITE_BIT, "w", 3},
                                                    {map_read_write, "rw", 3}});
    if (draw.flag("persistent", flags != 0 ? 70 : 0)) {
        flags |= GL_MAP_PERSISTENT_BIT;
        if (draw.flag("coherent", 60)) flags |= GL_MAP_COHERENT_BIT;
    }
    if (draw.flag("dynamic", 50)) flags |= GL_DYNAMIC_STORAGE_BIT;
    if (draw.flag("client", 35)) flags |= GL_CLIENT_STORAGE_BIT;
    return flags;
}

/// A mapping may ask for less than the storage allows.
void draw_persistent_mapping(Draw& draw, BufferCase& buffer) {
    buffer.mapped = draw_moment(draw, "mapped", 85);
    if (buffer.mapped == Moment::never) return;
    const bool reads = (buffer.flags & GL_MAP_READ_BIT) != 0;
    const bool writes = (buffer.flags & GL_MAP_WRITE_BIT) != 0;
    buffer.mapping =
        GL_MAP_PERSISTENT_BIT |
        draw.pick<GLbitfield>("mapping", {{GL_MAP_READ_BIT, "r", reads},
                                          {GL_MAP_WRITE_BIT, "w", writes},
                                          {map_read_write, "rw", 4 * (reads && writes)}});
    if (!draw.flag("flushed", (buffer.flags & GL_MAP_COHERENT_BIT) != 0 ? 20 : 100)) {
        buffer.mapping |= GL_MAP_COHERENT_BIT;
    } else if ((buffer.mapping & GL_MAP_WRITE_BIT) != 0) {
        buffer.mapping |= GL_MAP_FLUSH_EXPLICIT_BIT;
    }
}

void draw_buffer_transfers(Draw& draw, BufferCase& buffer) {
    const bool resizable = buffer.storage == BufferStorage::resizable;
    const bool persistent = buffer.mapped != Moment::never;
    GLbitfield access = resizable ? map_read_write : buffer.flags;
    if (persistent) access = buffer.mapping;
    const bool host_reads = (access & GL_MAP_READ_BIT) != 0;
    const bool host_writes = (access & GL_MAP_WRITE_BIT) != 0;
    const bool dynamic = resizable || (buffer.flags & GL_DYNAMIC_STORAGE_BIT) != 0;
    const int preference = persistent ? 6 : 1;
    buffer.writer = draw.pick<BufferWriter>(
        "write", {{BufferWriter::sub_data, "sub_data", 2 * dynamic},
                  {BufferWriter::mapping, "host", preference * host_writes},
                  {BufferWriter::discarding_map, "host_invalidate", host_writes && !persistent},
                  // After many cases this crashes inside NVIDIA's GL, even without CUDA.
                  {BufferWriter::clear, "clear_buffer", extensions().is_mesa},
                  {BufferWriter::copy, "copy_buffer"},
                  {BufferWriter::compute, "compute"},
                  {BufferWriter::feedback, "feedback"}});
    buffer.reader =
        draw.pick<BufferReader>("read", {{BufferReader::sub_data, "sub_data"},
                                         {BufferReader::mapping, "host", preference * host_reads},
                                         {BufferReader::copy, "copy_buffer"},
                                         {BufferReader::compute, "compute"}});
}

void draw_buffer_size(Draw& draw, BufferCase& buffer) {
    if (buffer.storage == BufferStorage::sparse) {
        GLint page = 0;
        glGetIntegerv(sparse_buffer_page_size, &page);
        buffer.size = 2 * page;
        const bool partly = draw.flag("uncommitted", 50);
        const int first = partly ? draw.between(0, 1) * page : 0;
        buffer.committed = {{first, 0, 0}, {partly ? page : buffer.size, 1, 1}};
        return;
    }
    // Drivers pack small buffers together, and give large ones their own pages.
    const int most =
        draw.pick<int>("bytes", {{64, "tiny", 3}, {5'000, "small", 15}, {150'000, "large", 2}});
    const bool words = buffer.granule() == 4 || buffer.reader == BufferReader::compute;
    buffer.size = draw.between(most / 50, most);
    if (words) buffer.size = (buffer.size + 3) / 4 * 4;
    buffer.committed = {{}, {buffer.size, 1, 1}};
}

}  // namespace

void draw_buffer(Draw& draw, Case& drawn) {
    const Extensions& gl = extensions();
    BufferCase buffer;
    draw.note("object", "buffer");
    buffer.storage = draw.pick<BufferStorage>(
        "storage", {{BufferStorage::resizable, "mutable", 30},
                    {BufferStorage::immutable, "immutable", 60},
                    {BufferStorage::shared, "SharedBuffer", drawn.read_only ? 0 : 8},
                    {BufferStorage::sparse, "sparse", gl.commit_buffer != nullptr ? 3 : 0}});
    const bool resizable = buffer.storage == BufferStorage::resizable;
    const bool shared = buffer.storage == BufferStorage::shared;
    drawn.sparse = buffer.storage == BufferStorage::sparse;
    if (resizable) buffer.usage = draw_usage(draw);
    if (buffer.storage == BufferStorage::immutable) buffer.flags = draw_storage_flags(draw);
    if (drawn.sparse) {
        buffer.flags = sparse_storage_bit;
        if (draw.flag("dynamic", 50)) buffer.flags |= GL_DYNAMIC_STORAGE_BIT;
    }
    if ((buffer.flags & GL_MAP_PERSISTENT_BIT) != 0) draw_persistent_mapping(draw, buffer);
    draw_buffer_transfers(draw, buffer);
    draw_buffer_size(draw, buffer);
    buffer.binding = draw.pick<GLenum>("bound", {{0, "no", 6},
                                                 {GL_ARRAY_BUFFER, "array"},
                                                 {GL_UNIFORM_BUFFER, "uniform"},
                                                 {GL_PIXEL_PACK_BUFFER, "pack"},
                                                 {GL_PIXEL_UNPACK_BUFFER, "unpack"}});
    drawn.filled_before_owner = !draw.flag("filled_late", shared ? 100 : 40);
    drawn.interlude =
        draw.pick<Interlude>("between", {{Interlude::nothing, "no", 16},
                                         {Interlude::refresh, "refresh", 1},
                                         {Interlude::invalidate, "invalidate", 3 * !drawn.sparse},
                                         {Interlude::new_storage, "orphan", 8 * resizable}});
    const bool can_reside = gl.make_buffer_resident != nullptr && !shared && !drawn.sparse;
    buffer.resident = draw_moment(draw, "bindless", can_reside ? 15 : 0);
    if (buffer.resident != Moment::never) {
        buffer.residency = draw.pick<GLenum>(
            "handle", {{GL_READ_ONLY, "read_pointer"}, {GL_READ_WRITE, "write_pointer"}});
    }
    drawn.sizes = std::to_string(buffer.size) + " bytes";
    drawn.object = buffer;
}

}  // namespace glcu::test::variety
