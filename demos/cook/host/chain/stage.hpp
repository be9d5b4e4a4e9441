#pragma once

#include "cook/host/chain/input_slot.hpp"
#include "cook/host/chain/operator.hpp"
#include "cook/manifest/code/layout.hpp"

namespace demo::cook {

/// One operator in a chain, together with its inputs and outputs.
class Stage {
public:
    Stage(const Gpu& gpu, Manifest manifest, std::unique_ptr<Operator> code);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() = default;

    [[nodiscard]] const Manifest& manifest() const { return manifest_; }
    [[nodiscard]] InputSlot& input(std::size_t index) { return inputs_.at(index); }
    [[nodiscard]] AttributeData& output(std::size_t index) { return outputs_.at(index); }

    /// The number of times that the operator has cooked.
    [[nodiscard]] std::uint64_t cooks() const { return cooks_; }

    /// Forces the operator to cook in the next frame.
    void mark_dirty() { dirty_ = true; }

    /// Replaces the code with new code of the same kind. Input values and state are kept.
    void replace(std::unique_ptr<Operator> code);

    /// Whether cooking again could produce different outputs.
    [[nodiscard]] bool is_dirty(GlcuSize canvas_size) const;

    /// Whether plan() needs a value that an earlier operator has yet to compute in this frame.
    [[nodiscard]] bool waits_for_values() const;

    /// Asks the operator which inputs it wants, sizes its outputs, and adds the GL objects that
    /// must be mapped to `resources`.
    void plan(const GlcuTime& time, GlcuSize canvas_size, Resources& resources);

    /// Runs the operator. `mapped` must hold the resources that plan() added.
    void execute(const glcu::ScopedMap& mapped);

private:
    [[nodiscard]] Memory memory_of(const Attribute& attribute, const Member& member) const;
    [[nodiscard]] bool is_by_value(std::size_t input) const;
    [[nodiscard]] std::span<std::byte> input_bytes(std::size_t index);
    [[nodiscard]] std::span<std::byte> output_bytes(std::size_t index);
    void plan_inputs(Resources& resources);
    void plan_output(std::size_t index, Resources& resources);

    Manifest manifest_;
    Layout layout_;
    std::vector<InputSlot> inputs_;
    std::vector<AttributeData> outputs_;
    std::vector<std::byte> arguments_;
    Call call_;
    std::unique_ptr<Operator> code_;
    Operator::Traits traits_;
    /// The indices of the by-value inputs that plan() needs, for queries or for size rules.
    std::vector<std::size_t> planning_inputs_;
    GlcuSize canvas_size_{};
    bool follows_canvas_ = false;
    bool dirty_ = true;
    std::uint64_t cooks_ = 0;
};

}  // namespace demo::cook
