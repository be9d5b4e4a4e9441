#include "cook/host/chain/input_slot.hpp"

#include "cook/host/chain/convert.hpp"
#include "cook/host/chain/sizes.hpp"

#include <utility>

namespace demo::cook {
namespace {

bool has_floats(const Form& form) { return form.type.scalar == Scalar::float32; }

GlcuImage sized_view(Datum& datum, const glcu::ScopedMap& mapped) {
    GlcuImage image = datum.on_device(mapped, nullptr);
    const int3 extent = extent_of(datum.value().size);
    return {image.handle, image.data, extent.x, extent.y, extent.z};
}

}  // namespace

Inlet::Inlet(const Gpu& gpu, const Attribute& attribute, Memory side)
    : stream_{gpu.stream},
      attribute_{&attribute},
      side_{side},
      own_{gpu, form_of(attribute), attribute.initial} {}

void Inlet::set(Value value) {
    if (std::exchange(linked_, nullptr) != nullptr) planned_ = 0;
    converts_ = false;
    own_.assign(std::move(value));
}

void Inlet::link(Datum& source) {
    const Form& from = source.form();
    const Form& to = own_.form();
    linked_ = &source;
    converts_ = is_texture(attribute_->type) && (from.place != to.place || from.order != to.order ||
                                                 has_floats(from) != has_floats(to));
    planned_ = converted_ = 0;
}

bool Inlet::changed() const {
    const Datum& datum = linked() ? *linked_ : own_;
    return wanted_ ? datum.version() != planned_ : !same_size(datum.value().size, planned_size_);
}

void Inlet::plan(bool wanted, Resources& resources) {
    wanted_ = wanted;
    planned_ = source().version();
    planned_size_ = source().value().size;
    if (!wanted) return;
    if (converts_ && converted_ != planned_) {
        source().plan_on_device(resources);
        own_.plan_write(planned_size_);
    }
    if (side_ == Memory::cuda) {
        delivered().plan_on_device(resources);
    } else {
        delivered().plan_on_host(resources);
    }
}

void Inlet::convert_source(const glcu::ScopedMap& mapped) {
    if (!wanted_ || !converts_ || std::exchange(converted_, planned_) == planned_) return;
    if (count_of(planned_size_) == 0) return;
    const Form& from = linked_->form();
    const Form& to = own_.form();
    own_.written(Memory::cuda);
    convert(stream_,
            {.from = sized_view(*linked_, mapped),
             .to = sized_view(own_, mapped),
             .recoding = make_recoding(has_floats(from), from.order, has_floats(to), to.order),
             .volumes = to.type.kind == Kind::volume});
}

}  // namespace demo::cook
