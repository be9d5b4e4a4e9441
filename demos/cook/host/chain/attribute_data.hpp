#pragma once

#include "cook/host/chain/gpu_storage.hpp"

#include <cstdint>

namespace demo::cook {

/// What a frame's map is to hold, each resource once.
using Resources = std::vector<const glcu::Resource*>;

enum class StorageKind { memory, buffer, texture };

/// How data lies on the GPU.
struct DataFormat {
    Type type;
    std::string order;  ///< Of a texel's channels.
    StorageKind storage = StorageKind::memory;
};

/// Surfaces and samplers are GL textures, and arrays of pointf[3] are GL buffers.
[[nodiscard]] DataFormat format_of(const Attribute& attribute);

/// The value of one attribute. It has a side on the host and one on the GPU; neither takes memory
/// before it is needed, and data crosses only to a side that is out of date.
///
/// A frame first calls a `plan` member, then maps the resources, and then uses the members that
/// take the map.
class AttributeData {
public:
    AttributeData(const Gpu& gpu, DataFormat format, Value value);

    [[nodiscard]] const DataFormat& format() const { return format_; }

    /// Its size, names and rate are current; its bytes only after fetch() or on_host().
    [[nodiscard]] const Value& value() const { return value_; }

    /// Grows with each change, a planned one too, and is never 0.
    [[nodiscard]] std::uint64_t version() const { return version_; }

    /// The GL buffer or texture, or 0.
    [[nodiscard]] unsigned gl_name() const;

    /// Changes nothing if it holds that value already.
    void assign(Value value);

    /// Announces a write. Data of a new size starts as zeros.
    void plan_write(GlcuSize size);
    void plan_on_device(Resources& resources);
    void plan_on_host(Resources& resources) const;

    /// Gives channels their names and rate, from `like` if it has as many tracks.
    void name_tracks(const Value* reference);
    [[nodiscard]] const char* const* track_names() const { return track_names_.data(); }

    /// As Store::view(), and all zero without elements.
    [[nodiscard]] GlcuImage on_device(const glcu::ScopedMap& mapped, const Attribute* reader);

    /// Waits for the stream if the GPU has newer data.
    [[nodiscard]] std::span<std::byte> on_host(const glcu::ScopedMap& mapped);

    /// Says which side an operator wrote, after on_device() or on_host().
    void mark_written(Memory memory);

    /// As on_host(), outside any map.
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
    // With neither, the data is zeros.
    bool host_current_ = true;
    bool device_current_ = false;
};

}  // namespace demo::cook
