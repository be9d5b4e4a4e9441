#include "cook/host/chain/input_slot.hpp"

#include "cook/host/chain/convert.hpp"
#include "cook/host/chain/sizes.hpp"

#include <utility>

namespace demo::cook {
namespace {

bool has_floats(const DataFormat& format) { return format.type.scalar == Scalar::float32; }

GlcuImage sized_view(AttributeData& data, const glcu::ScopedMap& mapped) {
    GlcuImage image = data.on_device(mapped, nullptr);
    const int3 extent = extent_of(data.value().size);
    return {image.handle, image.data, extent.x, extent.y, extent.z};
}

}  // namespace

InputSlot::InputSlot(const Gpu& gpu, const Attribute& attribute, Memory memory)
    : stream_{gpu.stream},
      attribute_{&attribute},
      memory_{memory},
      own_{gpu, format_of(attribute), attribute.initial} {}

void InputSlot::set(Value value) {
    if (std::exchange(linked_, nullptr) != nullptr) planned_ = 0;
    converts_ = false;
    own_.assign(std::move(value));
}

void InputSlot::link(AttributeData& source) {
    const DataFormat& from = source.format();
    const DataFormat& to = own_.format();
    linked_ = &source;
    converts_ =
        is_texture(attribute_->type) && (from.storage != to.storage || from.order != to.order ||
                                         has_floats(from) != has_floats(to));
    planned_ = converted_ = 0;
}

bool InputSlot::changed() const {
    const AttributeData& data = linked() ? *linked_ : own_;
    return wanted_ ? data.version() != planned_ : !same_size(data.value().size, planned_size_);
}

void InputSlot::plan(bool wanted, Resources& resources) {
    wanted_ = wanted;
    planned_ = source().version();
    planned_size_ = source().value().size;
    if (!wanted) return;
    if (converts_ && converted_ != planned_) {
        source().plan_on_device(resources);
        own_.plan_write(planned_size_);
    }
    if (memory_ == Memory::cuda) {
        delivered().plan_on_device(resources);
    } else {
        delivered().plan_on_host(resources);
    }
}

void InputSlot::convert_source(const glcu::ScopedMap& mapped) {
    if (!wanted_ || !converts_ || std::exchange(converted_, planned_) == planned_) return;
    if (count_of(planned_size_) == 0) return;
    const DataFormat& from = linked_->format();
    const DataFormat& to = own_.format();
    own_.mark_written(Memory::cuda);
    convert(stream_, {.from = sized_view(*linked_, mapped),
                      .to = sized_view(own_, mapped),
                      .converter = make_texel_converter(has_floats(from), from.order,
                                                        has_floats(to), to.order),
                      .volumes = to.type.kind == Kind::volume});
}

}  // namespace demo::cook
