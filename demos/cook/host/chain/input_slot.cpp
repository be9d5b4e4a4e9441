#include "cook/host/chain/input_slot.hpp"

#include "cook/host/chain/convert.hpp"
#include "cook/host/chain/sizes.hpp"

#include <utility>

namespace demo::cook {
namespace {

bool has_floats(const DataFormat& format) { return format.type.scalar == Scalar::float32; }

Texels texels_on_device(AttributeData& data, const glcu::ScopedMap& mapped) {
    const GlcuImage image = data.on_device(mapped, nullptr);
    const DataFormat& format = data.format();
    if (format.storage == StorageKind::texture) return data.surface(mapped);
    return glcu::interleaved(
        image.data, has_floats(format) ? glcu::ElementType::float32 : glcu::ElementType::uint8,
        extent_of(data.value().size), static_cast<int>(format.order.size()));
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
    convert(stream_, {.from = texels_on_device(*linked_, mapped),
                      .to = texels_on_device(own_, mapped),
                      .options = conversion_options(from.order, to.order)});
}

}  // namespace demo::cook
