#include "cook/host/chain/attribute_data.hpp"

#include "common/cuda.hpp"
#include "cook/host/chain/sizes.hpp"

#include <algorithm>
#include <utility>

namespace demo::cook {

DataFormat format_of(const Attribute& attribute) {
    constexpr Type points{Kind::array, Scalar::float32, 3, Role::point};
    DataFormat format{attribute.type, attribute.order};
    if (is_texture(format.type) && attribute.access != ImageAccess::linear) {
        format.storage = StorageKind::texture;
    } else if (format.type == points) {
        format.storage = StorageKind::buffer;
    }
    return format;
}

AttributeData::AttributeData(const Gpu& gpu, DataFormat format, Value value)
    : gpu_{gpu}, format_{std::move(format)}, value_{std::move(value)} {
    update_name_pointers();
}

unsigned AttributeData::gl_name() const {
    return storage_ && storage_->resource() != nullptr ? storage_->resource()->gl_name() : 0;
}

void AttributeData::assign(Value value) {
    if (!same_size(value.size, value_.size)) {
        storage_.reset();
    } else if (host_current_ && value.bytes == value_.bytes && value.names == value_.names &&
               value.rate == value_.rate) {
        return;
    }
    value_ = std::move(value);
    update_name_pointers();
    mark_written(Memory::cpu);
    ++version_;
}

void AttributeData::plan_write(GlcuSize size) {
    ++version_;
    if (same_size(size, value_.size)) return;
    value_.size = size;
    storage_.reset();
    host_current_ = device_current_ = false;
}

void AttributeData::plan_on_device(Resources& resources) {
    if (!storage_ && byte_count() > 0) {
        switch (format_.storage) {
            case StorageKind::memory: storage_ = make_memory_storage(gpu_, byte_count()); break;
            case StorageKind::buffer: storage_ = make_buffer_storage(gpu_, byte_count()); break;
            case StorageKind::texture:
                storage_ = make_texture_storage(gpu_, format_.type, extent_of(value_.size));
                break;
        }
    }
    add_resource(resources);
}

void AttributeData::plan_on_host(Resources& resources) const {
    if (!host_current_) add_resource(resources);
}

void AttributeData::name_tracks(const Value* reference) {
    const auto tracks = static_cast<std::size_t>(value_.size.y);
    if (reference != nullptr && reference->rate > 0.0F) value_.rate = reference->rate;
    if (reference != nullptr && reference->names.size() == tracks) value_.names = reference->names;
    while (value_.names.size() < tracks) {
        value_.names.push_back(std::to_string(value_.names.size() + 1));
    }
    value_.names.resize(tracks);
    update_name_pointers();
}

GlcuImage AttributeData::on_device(const glcu::ScopedMap& mapped, const Attribute* reader) {
    if (!storage_) return {};
    if (host_current_ && !device_current_) storage_->upload(mapped, value_.bytes);
    device_current_ = true;
    return storage_->view(mapped, reader);
}

std::span<std::byte> AttributeData::on_host(const glcu::ScopedMap& mapped) {
    if (!host_current_) {
        value_.bytes.assign(byte_count(), std::byte{});
        if (device_current_ && storage_) {
            storage_->download(mapped, value_.bytes);
            check(cudaStreamSynchronize(gpu_.stream), "finish the operators' work");
        }
        host_current_ = true;
    }
    return value_.bytes;
}

void AttributeData::mark_written(Memory memory) {
    host_current_ = memory == Memory::cpu;
    device_current_ = memory == Memory::cuda;
}

const Value& AttributeData::fetch() {
    if (!host_current_) {
        Resources resources;
        add_resource(resources);
        const glcu::ScopedMap mapped{gpu_.stream, resources};
        static_cast<void>(on_host(mapped));
    }
    return value_;
}

std::size_t AttributeData::byte_count() const {
    return count_of(value_.size) * element_size(format_.type);
}

void AttributeData::add_resource(Resources& resources) const {
    const glcu::Resource* resource = storage_ ? storage_->resource() : nullptr;
    if (resource != nullptr && std::ranges::find(resources, resource) == resources.end()) {
        resources.push_back(resource);
    }
}

void AttributeData::update_name_pointers() {
    track_names_.clear();
    for (const std::string& name : value_.names) track_names_.push_back(name.c_str());
}

}  // namespace demo::cook
