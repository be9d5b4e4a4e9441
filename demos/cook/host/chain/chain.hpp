#pragma once

#include "cook/host/chain/stage.hpp"

#include <deque>

namespace demo::cook {

/// Operators that cook in order. It needs the GPU's device and a GL context to be current.
class Chain {
public:
    explicit Chain(const Gpu& gpu) : gpu_{gpu} {}
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;

    /// Waits for the stream, whose work may still use the operators' code and state.
    ~Chain();

    /// Adds an operator, whose inputs the earlier ones feed as match_inputs() says.
    Stage& append(Manifest manifest, std::unique_ptr<Operator> code);

    /// Adds data, such as a file's, for inputs to be linked to.
    AttributeData& add_source(DataFormat format, Value value);

    /// From now on, cook() leaves an image or volume output in an RGBA texture, or an array of
    /// points in a buffer, for GL to draw. The result is that texture's or buffer's datum.
    const AttributeData& show(AttributeData& output);

    /// Cooks the operators that are dirty. It maps nothing if none is, and else once, unless an
    /// operator's sizes or queries depend on a value that an earlier one has just computed. It
    /// waits for the GPU only where the host needs such a value.
    void cook(const GlcuTime& time, GlcuSize canvas_size);

    [[nodiscard]] std::deque<Stage>& stages() { return stages_; }

    /// How often cook() has mapped anything.
    [[nodiscard]] std::uint64_t maps() const { return maps_; }

private:
    struct DisplayInput {
        DisplayInput(const Gpu& gpu, Attribute wanted);

        Attribute attribute;
        InputSlot input_slot;
    };

    void finish_planned();

    Gpu gpu_;
    std::deque<AttributeData> sources_;
    std::deque<Stage> stages_;
    std::deque<DisplayInput> display_inputs_;
    std::vector<Stage*> planned_stages_;
    std::vector<InputSlot*> planned_display_inputs_;
    Resources resources_;
    std::uint64_t maps_ = 0;
};

}  // namespace demo::cook
