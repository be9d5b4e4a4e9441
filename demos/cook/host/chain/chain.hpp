#pragma once

#include "cook/host/chain/stage.hpp"

#include <deque>

namespace demo::cook {

/// A sequence of operators that cook in order. The CUDA device of `gpu` and a GL context must be
/// current whenever it is used.
class Chain {
public:
    explicit Chain(const Gpu& gpu) : gpu_{gpu} {}
    Chain(const Chain&) = delete;
    Chain& operator=(const Chain&) = delete;

    /// Waits for the stream, because queued work may still use the operators' code and state.
    ~Chain();

    /// Adds an operator, and connects its inputs to earlier outputs as match_inputs() describes.
    Stage& append(Manifest manifest, std::unique_ptr<Operator> code);

    /// Adds external data, such as the contents of a file, that inputs can be linked to.
    AttributeData& add_source(DataFormat format, Value value);

    /// Makes `output` available for GL to draw after every cook(): an image or a volume as an RGBA
    /// texture, and an array of points as a buffer. Returns the data that owns that GL object.
    const AttributeData& show(AttributeData& output);

    /// Cooks the operators that are dirty, normally under a single map. Nothing is mapped if none
    /// is dirty. An extra map is needed when an operator's sizes or queries depend on a value that
    /// an earlier operator computes in this frame. It waits for the GPU only when the host has to
    /// read a value that the GPU computed.
    void cook(const GlcuTime& time, GlcuSize canvas_size);

    [[nodiscard]] std::deque<Stage>& stages() { return stages_; }

    /// The number of times that cook() has mapped GL objects.
    [[nodiscard]] std::uint64_t maps() const { return maps_; }

private:
    /// An extra input at the end of the chain, which converts an output for drawing.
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
