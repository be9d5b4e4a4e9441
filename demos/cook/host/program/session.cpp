#include "cook/host/program/session.hpp"

#include <iostream>

namespace demo::cook {

Session::Session(const Gpu& gpu, Recipe recipe, std::vector<Blueprint> blueprints)
    : gpu_{gpu},
      blueprints_{std::move(blueprints)},
      failures_(blueprints_.size()),
      cameras_{std::move(recipe.cameras)},
      chain_{gpu} {
    for (const Blueprint& blueprint : blueprints_) {
        chain_.append(blueprint.manifest(), blueprint.instantiate(gpu));
    }
    std::vector<Datum*> sources;
    sources.reserve(recipe.sources.size());
    for (Source& source : recipe.sources) {
        sources.push_back(&chain_.add_source(std::move(source.form), std::move(source.value)));
    }
    for (const auto& [input, source] : recipe.supplies) inlet(input).link(*sources[source]);
    for (auto& [input, value] : recipe.assignments) inlet(input).set(std::move(value));

    picture_ = show_last([](const Form& form) { return is_texture(form.type); });
    points_ = show_last([](const Form& form) { return form.place == Place::buffer; });
}

void Session::cook(double seconds, const Camera& camera, Size picture) {
    constexpr double first_delta = 1.0 / 60.0;
    time_ = {seconds, time_.frame < 0 ? first_delta : seconds - time_.seconds, time_.frame + 1};
    const float aspect = static_cast<float>(picture.width) / static_cast<float>(picture.height);
    for (const Port port : cameras_) inlet(port).set(camera_value(camera, aspect));
    chain_.cook(time_, {picture.width, picture.height, 1});
}

void Session::reload(Compiler& compiler) {
    for (std::size_t stage = 0; stage < blueprints_.size(); ++stage) {
        Blueprint& blueprint = blueprints_[stage];
        if (!blueprint.outdated()) continue;
        try {
            blueprint.rebuild(compiler);
            chain_.stages()[stage].replace(blueprint.instantiate(gpu_));
            failures_[stage].clear();
            std::cerr << "Reloaded " << blueprint.code().file.string() << '\n';
        } catch (const BadInput& error) {
            failures_[stage] = error.what();
            std::cerr << error.what() << "\nThe last good kernel keeps running.\n";
        }
    }
}

Inlet& Session::inlet(Port port) { return chain_.stages()[port.stage].input(port.attribute); }

const Datum* Session::show_last(bool (*drawable)(const Form&)) {
    std::deque<Stage>& stages = chain_.stages();
    for (std::size_t place = stages.size(); place-- > 0;) {
        Stage& stage = stages[place];
        for (std::size_t index = 0; const Attribute& output : stage.manifest().outputs) {
            Datum& datum = stage.output(index++);
            if (!is_state(output) && drawable(datum.form())) return &chain_.show(datum);
        }
    }
    return nullptr;
}

}  // namespace demo::cook
