#include "cook/host/chain/attribute_data.hpp"

#include "common/cuda.hpp"
#include "cook/host/chain/sizes.hpp"

#include <algorithm>
#include <utility>

namespace demo::cook {

Form form_of(const Attribute& attribute) {
    constexpr Type points{Kind::array, Scalar::float32, 3, Role::point};
    Form form{attribute.type, attribute.order};
    if (is_texture(form.type) && attribute.access != ImageAccess::linear) {
        form.place = Place::texture;
    } else if (form.type == points) {
        form.place = Place::buffer;
    }
    return form;
}

Datum::Datum(const Gpu& gpu, Form form, Value value)
    : gpu_{gpu}, form_{std::move(form)}, value_{std::move(value)} {
    point_at_names();
}

unsigned Datum::gl_name() const {
    return store_ && store_->resource() != nullptr ? store_->resource()->gl_name() : 0;
}

void Datum::assign(Value value) {
    if (!same_size(value.size, value_.size)) {
        store_.reset();
    } else if (host_current_ && value.bytes == value_.bytes && value.names == value_.names &&
               value.rate == value_.rate) {
        return;
    }
    value_ = std::move(value);
    point_at_names();
    written(Memory::cpu);
    ++version_;
}

void Datum::plan_write(GlcuSize size) {
    ++version_;
    if (same_size(size, value_.size)) return;
    value_.size = size;
    store_.reset();
    host_current_ = device_current_ = false;
}

void Datum::plan_on_device(Resources& resources) {
    if (!store_ && byte_count() > 0) {
        switch (form_.place) {
            case Place::memory: store_ = make_memory_store(gpu_, byte_count()); break;
            case Place::buffer: store_ = make_buffer_store(gpu_, byte_count()); break;
            case Place::texture:
                store_ = make_texture_store(gpu_, form_.type, extent_of(value_.size));
                break;
        }
    }
    enlist(resources);
}

void Datum::plan_on_host(Resources& resources) const {
    if (!host_current_) enlist(resources);
}

void Datum::name_tracks(const Value* like) {
    const auto tracks = static_cast<std::size_t>(value_.size.y);
    if (like != nullptr && like->rate > 0.0F) value_.rate = like->rate;
    if (like != nullptr && like->names.size() == tracks) value_.names = like->names;
    while (value_.names.size() < tracks) {
        value_.names.push_back(std::to_string(value_.names.size() + 1));
    }
    value_.names.resize(tracks);
    point_at_names();
}

GlcuImage Datum::on_device(const glcu::ScopedMap& mapped, const Attribute* reader) {
    if (!store_) return {};
    if (host_current_ && !device_current_) store_->upload(mapped, value_.bytes);
    device_current_ = true;
    return store_->view(mapped, reader);
}

std::span<std::byte> Datum::on_host(const glcu::ScopedMap& mapped) {
    if (!host_current_) {
        value_.bytes.assign(byte_count(), std::byte{});
        if (device_current_ && store_) {
            store_->download(mapped, value_.bytes);
            check(cudaStreamSynchronize(gpu_.stream), "finish the operators' work");
        }
        host_current_ = true;
    }
    return value_.bytes;
}

void Datum::written(Memory side) {
    host_current_ = side == Memory::cpu;
    device_current_ = side == Memory::cuda;
}

const Value& Datum::fetch() {
    if (!host_current_) {
        Resources resources;
        enlist(resources);
        const glcu::ScopedMap mapped{gpu_.stream, resources};
        static_cast<void>(on_host(mapped));
    }
    return value_;
}

std::size_t Datum::byte_count() const { return count_of(value_.size) * element_size(form_.type); }

void Datum::enlist(Resources& resources) const {
    const glcu::Resource* resource = store_ ? store_->resource() : nullptr;
    if (resource != nullptr && std::ranges::find(resources, resource) == resources.end()) {
        resources.push_back(resource);
    }
}

void Datum::point_at_names() {
    track_names_.clear();
    for (const std::string& name : value_.names) track_names_.push_back(name.c_str());
}

}  // namespace demo::cook
