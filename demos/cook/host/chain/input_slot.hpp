#pragma once

#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// One input. It holds a value of its own, or reads another's datum: in place where the forms
/// agree, and else through a conversion that is repeated only when that datum changes.
class InputSlot {
public:
    /// `attribute` outlives this. `side` is where the reader wants the data.
    InputSlot(const Gpu& gpu, const Attribute& attribute, Memory memory);

    void set(Value value);
    void link(AttributeData& source);

    [[nodiscard]] bool linked() const { return linked_ != nullptr; }
    [[nodiscard]] bool wanted() const { return wanted_; }
    [[nodiscard]] AttributeData& source() { return linked() ? *linked_ : own_; }

    /// What the reader gets.
    [[nodiscard]] AttributeData& delivered() { return converts_ ? own_ : source(); }

    /// Since the last plan. Of a declined input only the size counts, which outputs may take.
    [[nodiscard]] bool changed() const;

    /// Nothing is allocated, mapped or uploaded for an input that is not `wanted`.
    void plan(bool wanted, Resources& resources);

    /// Queues the conversion that the plan calls for, if any.
    void convert_source(const glcu::ScopedMap& mapped);

private:
    cudaStream_t stream_;
    const Attribute* attribute_;
    Memory memory_;
    AttributeData own_;
    AttributeData* linked_ = nullptr;
    bool converts_ = false;
    bool wanted_ = true;
    GlcuSize planned_size_{};
    // Versions of the source. 0 is none.
    std::uint64_t planned_ = 0;
    std::uint64_t converted_ = 0;
};

}  // namespace demo::cook
