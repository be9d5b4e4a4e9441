#include "cook/host/program/session.hpp"

#include <iostream>

namespace demo::cook {

Session::Session(const Gpu& gpu, ChainConfig config, std::vector<OperatorFactory> factories)
    : gpu_{gpu},
      factories_{std::move(factories)},
      failures_(factories_.size()),
      cameras_{std::move(config.cameras)},
      chain_{gpu} {
    for (const OperatorFactory& factory : factories_) {
        chain_.append(factory.manifest(), factory.instantiate(gpu));
    }
    std::vector<AttributeData*> sources;
    sources.reserve(config.sources.size());
    for (Source& source : config.sources) {
        sources.push_back(&chain_.add_source(std::move(source.format), std::move(source.value)));
    }
    for (const auto& [input, source] : config.source_links) {
        input_slot(input).link(*sources[source]);
    }
    for (auto& [input, value] : config.assignments) input_slot(input).set(std::move(value));

    picture_ = show_last([](const DataFormat& format) { return is_texture(format.type); });
    points_ =
        show_last([](const DataFormat& format) { return format.storage == StorageKind::buffer; });
}

void Session::cook(double seconds, const Camera& camera, Size canvas_size) {
    constexpr double first_delta = 1.0 / 60.0;
    time_ = {seconds, time_.frame < 0 ? first_delta : seconds - time_.seconds, time_.frame + 1};
    const float aspect =
        static_cast<float>(canvas_size.width) / static_cast<float>(canvas_size.height);
    for (const Port port : cameras_) input_slot(port).set(camera_value(camera, aspect));
    chain_.cook(time_, {canvas_size.width, canvas_size.height, 1});
}

void Session::reload(Compiler& compiler) {
    for (std::size_t stage = 0; stage < factories_.size(); ++stage) {
        OperatorFactory& factory = factories_[stage];
        if (!factory.outdated()) continue;
        try {
            factory.rebuild(compiler);
            chain_.stages()[stage].replace(factory.instantiate(gpu_));
            failures_[stage].clear();
            std::cerr << "Reloaded " << factory.code().file.string() << '\n';
        } catch (const BadInput& error) {
            failures_[stage] = error.what();
            std::cerr << error.what() << "\nThe last good kernel keeps running.\n";
        }
    }
}

InputSlot& Session::input_slot(Port port) {
    return chain_.stages()[port.stage].input(port.attribute);
}

const AttributeData* Session::show_last(bool (*drawable)(const DataFormat&)) {
    std::deque<Stage>& stages = chain_.stages();
    for (std::size_t position = stages.size(); position-- > 0;) {
        Stage& stage = stages[position];
        for (std::size_t index = 0; const Attribute& output : stage.manifest().outputs) {
            AttributeData& data = stage.output(index++);
            if (!is_state(output) && drawable(data.format())) return &chain_.show(data);
        }
    }
    return nullptr;
}

}  // namespace demo::cook
