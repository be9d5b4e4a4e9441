#include "cook/host/chain/stage.hpp"

#include "cook/host/chain/members.hpp"
#include "cook/host/chain/sizes.hpp"

#include <algorithm>
#include <utility>

namespace demo::cook {
namespace {

GlcuImage locate(AttributeData& data, Memory memory, const glcu::ScopedMap& mapped,
                 const Attribute& attribute) {
    if (memory == Memory::cuda) return data.on_device(mapped, &attribute);
    return {.data = data.on_host(mapped).data()};
}

}  // namespace

Stage::Stage(const Gpu& gpu, Manifest manifest, std::unique_ptr<Operator> code)
    : manifest_{std::move(manifest)},
      layout_{layout_of(manifest_)},
      arguments_(layout_.inputs.size + layout_.outputs.size),
      call_{.abi = {sizeof(GlcuCall), gpu.device, gpu.stream, arguments_.data(),
                    &arguments_[layout_.inputs.size]},
            .arguments = arguments_,
            .threads = manifest_.launch.threads},
      code_{std::move(code)},
      traits_{code_->traits()} {
    for (std::size_t index = 0; const Attribute& input : manifest_.inputs) {
        inputs_.emplace_back(gpu, input, memory_of(input, layout_.inputs.members[index]));
        const bool sizes_an_output = std::ranges::any_of(
            manifest_.outputs, [&](const Attribute& output) { return output.size.input == index; });
        if (is_by_value(index) && (traits_.has_queries || sizes_an_output)) {
            planning_inputs_.push_back(index);
        }
        ++index;
    }
    for (const Attribute& output : manifest_.outputs) {
        outputs_.emplace_back(gpu, format_of(output), output.initial);
    }
}

void Stage::replace(std::unique_ptr<Operator> code) {
    code_ = std::move(code);
    mark_dirty();
}

bool Stage::is_dirty(GlcuSize canvas_size) const {
    return dirty_ || manifest_.time_dependent ||
           (follows_canvas_ && !same_size(canvas_size, canvas_size_)) ||
           std::ranges::any_of(inputs_, &InputSlot::changed);
}

bool Stage::waits_for_values() const {
    return std::ranges::any_of(planning_inputs_, [this](std::size_t index) {
        return inputs_[index].linked() && inputs_[index].changed();
    });
}

void Stage::plan(const GlcuTime& time, GlcuSize canvas_size, Resources& resources) {
    dirty_ = true;
    canvas_size_ = canvas_size;
    follows_canvas_ = false;
    std::ranges::fill(arguments_, std::byte{});
    if (layout_.time_offset)
        write_member(std::span{arguments_}.subspan(*layout_.time_offset), time);
    for (const std::size_t index : planning_inputs_) {
        std::ranges::copy(inputs_[index].source().fetch().bytes, input_bytes(index).begin());
    }
    plan_inputs(resources);
    for (std::size_t index = 0; index < outputs_.size(); ++index) plan_output(index, resources);

    const Launch& launch = manifest_.launch;
    if (launch.over_input) call_.threads = inputs_[*launch.over_input].source().value().size;
    if (launch.over_output) call_.threads = outputs_[*launch.over_output].value().size;
}

void Stage::plan_inputs(Resources& resources) {
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
        InputSlot& input = inputs_[index];
        const bool asked = traits_.has_queries && !is_by_value(index);
        input.plan(!asked || code_->wants(call_, manifest_.inputs[index]), resources);
        if (asked && input.wanted()) {
            write_descriptor(input_bytes(index), layout_.inputs.members[index].passing,
                             input.source(), {});
        }
    }
}

void Stage::plan_output(std::size_t index, Resources& resources) {
    const Attribute& attribute = manifest_.outputs[index];
    const SizeRule& rule = attribute.size;
    const Value* matching = rule.input ? &inputs_[*rule.input].source().value() : nullptr;
    GlcuSize size{1, 1, 1};
    if (has_size(attribute.type)) {
        size = size_by_rule(manifest_, attribute, matching, canvas_size_);
        follows_canvas_ |= !same_size(size, size_by_rule(manifest_, attribute, matching, {}));
        size = checked_size(manifest_, attribute, code_->output_size(call_, attribute, size));
    }

    AttributeData& output = outputs_[index];
    output.plan_write(size);
    if (attribute.type.kind == Kind::channels) output.name_tracks(matching);
    if (memory_of(attribute, layout_.outputs.members[index]) == Memory::cuda) {
        output.plan_on_device(resources);
    }
}

void Stage::execute(const glcu::ScopedMap& mapped) {
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
        InputSlot& input = inputs_[index];
        if (!input.wanted()) continue;
        input.convert_source(mapped);
        const Attribute& attribute = manifest_.inputs[index];
        const Member& member = layout_.inputs.members[index];
        AttributeData& data = input.delivered();
        if (is_by_value(index)) {
            std::ranges::copy(data.on_host(mapped), input_bytes(index).begin());
        } else {
            write_descriptor(input_bytes(index), member.passing, data,
                             locate(data, memory_of(attribute, member), mapped, attribute));
        }
    }
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
        const Attribute& attribute = manifest_.outputs[index];
        const Member& member = layout_.outputs.members[index];
        const Memory memory = memory_of(attribute, member);
        AttributeData& data = outputs_[index];
        write_descriptor(output_bytes(index), member.passing, data,
                         locate(data, memory, mapped, attribute));
        data.mark_written(memory);
    }
    code_->execute(call_);
    dirty_ = false;
    ++cooks_;
}

/// A kernel cannot access host memory, so all of its data that is not passed by value is on the
/// GPU.
Memory Stage::memory_of(const Attribute& attribute, const Member& member) const {
    return traits_.runs_on_host || member.passing == Passing::by_value ? attribute.memory
                                                                       : Memory::cuda;
}

bool Stage::is_by_value(std::size_t input) const {
    return layout_.inputs.members[input].passing == Passing::by_value;
}

std::span<std::byte> Stage::input_bytes(std::size_t index) {
    const Member& member = layout_.inputs.members[index];
    return std::span{arguments_}.subspan(member.offset, member.size);
}

std::span<std::byte> Stage::output_bytes(std::size_t index) {
    const Member& member = layout_.outputs.members[index];
    return std::span{arguments_}.subspan(layout_.inputs.size + member.offset, member.size);
}

}  // namespace demo::cook
