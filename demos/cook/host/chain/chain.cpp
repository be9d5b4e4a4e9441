#include "cook/host/chain/chain.hpp"

#include "cook/host/chain/wiring.hpp"

#include <utility>

namespace demo::cook {

Chain::DisplayInput::DisplayInput(const Gpu& gpu, Attribute wanted)
    : attribute{std::move(wanted)}, input_slot{gpu, attribute, Memory::cuda} {}

Chain::~Chain() { cudaStreamSynchronize(gpu_.stream); }

Stage& Chain::append(Manifest manifest, std::unique_ptr<Operator> code) {
    std::vector<const Manifest*> before;
    before.reserve(stages_.size());
    for (const Stage& stage : stages_) before.push_back(&stage.manifest());
    const Connections connections = match_inputs(before, manifest);

    Stage& stage = stages_.emplace_back(gpu_, std::move(manifest), std::move(code));
    for (std::size_t input = 0; input < connections.size(); ++input) {
        if (const auto& connection = connections[input]) {
            stage.input(input).link(stages_[connection->stage].output(connection->attribute));
        }
    }
    return stage;
}

AttributeData& Chain::add_source(DataFormat format, Value value) {
    return sources_.emplace_back(gpu_, std::move(format), std::move(value));
}

const AttributeData& Chain::show(AttributeData& output) {
    Attribute wanted{.type = output.format().type, .memory = Memory::cuda};
    wanted.initial.size.x = 0;
    if (is_texture(wanted.type)) {
        wanted.type.components = 4;
        wanted.order = "rgba";
    }
    InputSlot& input_slot = display_inputs_.emplace_back(gpu_, std::move(wanted)).input_slot;
    input_slot.link(output);
    return input_slot.delivered();
}

void Chain::cook(const GlcuTime& time, GlcuSize canvas_size) {
    planned_stages_.clear();
    planned_display_inputs_.clear();
    resources_.clear();
    for (Stage& stage : stages_) {
        if (!stage.is_dirty(canvas_size)) continue;
        if (stage.waits_for_values()) finish_planned();
        stage.plan(time, canvas_size, resources_);
        planned_stages_.push_back(&stage);
    }
    for (DisplayInput& display_input : display_inputs_) {
        if (!display_input.input_slot.changed()) continue;
        display_input.input_slot.plan(true, resources_);
        planned_display_inputs_.push_back(&display_input.input_slot);
    }
    finish_planned();
}

void Chain::finish_planned() {
    glcu::ScopedMap mapped{gpu_.stream, resources_};
    for (Stage* stage : planned_stages_) stage->execute(mapped);
    for (InputSlot* display_input : planned_display_inputs_) {
        display_input->convert_source(mapped);
        static_cast<void>(
            display_input->delivered().on_device(mapped, nullptr));  // Uploads `cpu` data.
    }
    mapped.unmap();

    if (!resources_.empty()) ++maps_;
    planned_stages_.clear();
    resources_.clear();
}

}  // namespace demo::cook
