#pragma once

#include "cook/host/chain/gpu_storage.hpp"

#include <cstdint>

namespace demo::cook {

/// The resources to map in a frame, without duplicates.
using Resources = std::vector<const glcu::Resource*>;

enum class StorageKind { memory, buffer, texture };

/// How an attribute's data is stored on the GPU.
struct DataFormat {
    Type type;
    std::string order;  ///< The channel order of a texel, such as "rgba".
    StorageKind storage = StorageKind::memory;
};

/// Surfaces and samplers are stored in GL textures, arrays of pointf[3] in GL buffers, and
/// everything else in CUDA memory.
[[nodiscard]] DataFormat format_of(const Attribute& attribute);

/// The data of one attribute, with a host copy and a device copy. Each copy is allocated when it is
/// first needed, and data is transferred only to a copy that is out of date.
///
/// In each frame, call the plan_ functions first, then map the resources that they collected, and
/// then call the functions that take the map.
class AttributeData {
public:
    AttributeData(const Gpu& gpu, DataFormat format, Value value);

    [[nodiscard]] const DataFormat& format() const { return format_; }

    /// The size, names and rate are always up to date. The bytes are up to date only after fetch()
    /// or on_host().
    [[nodiscard]] const Value& value() const { return value_; }

    /// A counter that increases with every change, including a planned write. It is never 0.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// The name of the GL buffer or texture, or 0 if there is none.
    [[nodiscard]] unsigned gl_name() const;

    /// Replaces the value. Assigning an equal value does not count as a change.
    void assign(Value value);

    /// Records that an operator is about to write the data. If the size changes, the data is reset
    /// to zeros.
    void plan_write(GlcuSize size);
    void plan_on_device(Resources& resources);
    void plan_on_host(Resources& resources) const;

    /// Sets the track names and the rate of channels. The rate is copied from `reference`, and so
    /// are the names if it has the same number of tracks. Tracks without a name are numbered.
    void name_tracks(const Value* reference);
    [[nodiscard]] const char* const* track_names() const { return track_names_.data(); }

    /// Returns GpuStorage::view() after any upload that is needed, or all zeros if the data is
    /// empty.
    [[nodiscard]] GlcuImage on_device(const glcu::ScopedMap& mapped, const Attribute* reader);

    /// The surface of data that is stored in a texture. Call it after on_device().
    [[nodiscard]] glcu::AnySurface surface(const glcu::ScopedMap& mapped) const {
        return storage_ ? storage_->surface(mapped) : glcu::AnySurface{};
    }

    /// Returns the host copy. If the device copy is newer, downloads it and waits for the stream.
    [[nodiscard]] std::span<std::byte> on_host(const glcu::ScopedMap& mapped);

    /// Records which copy an operator wrote. Call it after on_device() or on_host().
    void mark_written(Memory memory);

    /// Like on_host(), for use while nothing is mapped. It maps the data itself if it has to.
    const Value& fetch();

private:
    [[nodiscard]] std::size_t byte_count() const;
    void add_resource(Resources& resources) const;
    void update_name_pointers();

    Gpu gpu_;
    DataFormat format_;
    Value value_;
    std::vector<const char*> track_names_;
    std::unique_ptr<GpuStorage> storage_;
    std::uint64_t version_ = 1;
    // If neither copy is current, the data is all zeros.
    bool host_current_ = true;
    bool device_current_ = false;
};

}  // namespace demo::cook
