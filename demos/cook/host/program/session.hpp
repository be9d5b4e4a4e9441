#pragma once

#include "cook/host/chain/chain.hpp"
#include "cook/host/loading/operator_factory.hpp"
#include "cook/host/program/chain_config.hpp"

namespace demo::cook {

/// A recipe at work: its chain, fed with files, settings, the camera and the time.
class Session {
public:
    /// `blueprints` are those of the recipe's manifests.
    Session(const Gpu& gpu, ChainConfig config, std::vector<OperatorFactory> factories);

    void cook(double seconds, const Camera& camera, Size canvas_size);

    /// Swaps in each kernel whose files have changed. One that does not build or load leaves its
    /// last good version running, and its log in failure(). Says which on standard error.
    void reload(Compiler& compiler);

    /// Why the stage's files are not what runs. Empty if they are.
    [[nodiscard]] const std::string& failure(std::size_t stage) const { return failures_[stage]; }

    [[nodiscard]] Chain& chain() { return chain_; }

    /// The last image or volume that an operator writes, as an RGBA texture, or null.
    [[nodiscard]] const AttributeData* picture() const { return picture_; }

    /// The last array of points that an operator writes, as a buffer, or null.
    [[nodiscard]] const AttributeData* points() const { return points_; }

private:
    [[nodiscard]] InputSlot& input_slot(Port port);
    [[nodiscard]] const AttributeData* show_last(bool (*drawable)(const DataFormat&));

    Gpu gpu_;
    std::vector<OperatorFactory> factories_;
    std::vector<std::string> failures_;
    std::vector<Port> cameras_;
    Chain chain_;
    const AttributeData* picture_ = nullptr;
    const AttributeData* points_ = nullptr;
    GlcuTime time_{.frame = -1};
};

}  // namespace demo::cook
