#pragma once

#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// One input of an operator. It either holds its own value or is linked to other data. Linked data
/// is read in place if the formats match. Otherwise it is converted, once each time it changes.
class InputSlot {
public:
    /// `attribute` must outlive the slot. `memory` is where the operator needs the data.
    InputSlot(const Gpu& gpu, const Attribute& attribute, Memory memory);

    void set(Value value);
    void link(AttributeData& source);

    [[nodiscard]] bool linked() const { return linked_ != nullptr; }
    [[nodiscard]] bool wanted() const { return wanted_; }
    [[nodiscard]] AttributeData& source() { return linked() ? *linked_ : own_; }

    /// The data that the operator receives: the source itself, or the converted copy.
    [[nodiscard]] AttributeData& delivered() { return converts_ ? own_ : source(); }

    /// Whether the source has changed since the last plan(). For a declined input only a change of
    /// size counts, because outputs may inherit that size.
    [[nodiscard]] bool changed() const;

    /// Prepares the input for a cook. If it is not `wanted`, nothing is allocated, mapped or
    /// uploaded.
    void plan(bool wanted, Resources& resources);

    /// Queues the conversion kernel, if plan() found that one is needed.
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
    // The versions of the source that were last planned and last converted, or 0 for none.
    std::uint64_t planned_ = 0;
    std::uint64_t converted_ = 0;
};

}  // namespace demo::cook
