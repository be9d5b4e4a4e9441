#pragma once

#include "cook/host/chain/chain.hpp"
#include "cook/host/loading/operator_factory.hpp"
#include "cook/host/program/chain_config.hpp"

namespace demo::cook {

/// A running chain, which gets its inputs from files, settings, the camera and the clock.
class Session {
public:
    /// `factories` has one entry for each of `config.manifests`.
    Session(const Gpu& gpu, ChainConfig config, std::vector<OperatorFactory> factories);

    void cook(double seconds, const Camera& camera, Size canvas_size);

    /// Reloads each kernel whose files have changed, and reports it on standard error. If a kernel
    /// fails to build or load, its last working version keeps running and failure() has the log.
    void reload(Compiler& compiler);

    /// The error from the stage's last reload, or an empty string if that succeeded.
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
