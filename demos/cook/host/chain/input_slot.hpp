#pragma once

#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// One input. It holds a value of its own, or reads another's datum: in place where the forms
/// agree, and else through a conversion that is repeated only when that datum changes.
class Inlet {
public:
    /// `attribute` outlives this. `side` is where the reader wants the data.
    Inlet(const Gpu& gpu, const Attribute& attribute, Memory side);

    void set(Value value);
    void link(Datum& source);

    [[nodiscard]] bool linked() const { return linked_ != nullptr; }
    [[nodiscard]] bool wanted() const { return wanted_; }
    [[nodiscard]] Datum& source() { return linked() ? *linked_ : own_; }

    /// What the reader gets.
    [[nodiscard]] Datum& delivered() { return converts_ ? own_ : source(); }

    /// Since the last plan. Of a declined input only the size counts, which outputs may take.
    [[nodiscard]] bool changed() const;

    /// Nothing is allocated, mapped or uploaded for an input that is not `wanted`.
    void plan(bool wanted, Resources& resources);

    /// Queues the conversion that the plan calls for, if any.
    void convert_source(const glcu::ScopedMap& mapped);

private:
    cudaStream_t stream_;
    const Attribute* attribute_;
    Memory side_;
    Datum own_;
    Datum* linked_ = nullptr;
    bool converts_ = false;
    bool wanted_ = true;
    GlcuSize planned_size_{};
    // Versions of the source. 0 is none.
    std::uint64_t planned_ = 0;
    std::uint64_t converted_ = 0;
};

}  // namespace demo::cook
