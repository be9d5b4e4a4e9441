#include "cook/host/chain/chain.hpp"

#include "cook/host/chain/wiring.hpp"

#include <utility>

namespace demo::cook {

Chain::Viewer::Viewer(const Gpu& gpu, Attribute wanted)
    : attribute{std::move(wanted)}, inlet{gpu, attribute, Memory::cuda} {}

Chain::~Chain() { cudaStreamSynchronize(gpu_.stream); }

Stage& Chain::append(Manifest manifest, std::unique_ptr<Operator> code) {
    std::vector<const Manifest*> before;
    before.reserve(stages_.size());
    for (const Stage& stage : stages_) before.push_back(&stage.manifest());
    const Feeds feeds = match_inputs(before, manifest);

    Stage& stage = stages_.emplace_back(gpu_, std::move(manifest), std::move(code));
    for (std::size_t input = 0; input < feeds.size(); ++input) {
        if (const auto& feed = feeds[input]) {
            stage.input(input).link(stages_[feed->stage].output(feed->attribute));
        }
    }
    return stage;
}

Datum& Chain::add_source(Form form, Value value) {
    return sources_.emplace_back(gpu_, std::move(form), std::move(value));
}

const Datum& Chain::show(Datum& output) {
    Attribute wanted{.type = output.form().type, .memory = Memory::cuda};
    wanted.initial.size.x = 0;
    if (is_texture(wanted.type)) {
        wanted.type.components = 4;
        wanted.order = "rgba";
    }
    Inlet& inlet = viewers_.emplace_back(gpu_, std::move(wanted)).inlet;
    inlet.link(output);
    return inlet.delivered();
}

void Chain::cook(const GlcuTime& time, GlcuSize picture) {
    planned_stages_.clear();
    planned_viewers_.clear();
    resources_.clear();
    for (Stage& stage : stages_) {
        if (!stage.is_dirty(picture)) continue;
        if (stage.waits_for_values()) finish_planned();
        stage.plan(time, picture, resources_);
        planned_stages_.push_back(&stage);
    }
    for (Viewer& viewer : viewers_) {
        if (!viewer.inlet.changed()) continue;
        viewer.inlet.plan(true, resources_);
        planned_viewers_.push_back(&viewer.inlet);
    }
    finish_planned();
}

void Chain::finish_planned() {
    glcu::ScopedMap mapped{gpu_.stream, resources_};
    for (Stage* stage : planned_stages_) stage->execute(mapped);
    for (Inlet* viewer : planned_viewers_) {
        viewer->convert_source(mapped);
        static_cast<void>(viewer->delivered().on_device(mapped, nullptr));  // Uploads `cpu` data.
    }
    mapped.unmap();

    if (!resources_.empty()) ++maps_;
    planned_stages_.clear();
    resources_.clear();
}

}  // namespace demo::cook
