#include "cook/manifest/parsing/readers.hpp"

#include <algorithm>

namespace demo::cook {
namespace {

constexpr std::string_view groups[]{"inputs", "outputs", "state", "state_get"};

void add_setting(std::string_view group, std::string name, const Json& json,
                 const Manifest& manifest, Test& test) {
    const bool input = group == "inputs";
    if (group.starts_with("state")) name = "state:" + name;
    const auto& attributes = input ? manifest.inputs : manifest.outputs;
    const std::size_t index = attribute_index(attributes, name, input ? "input" : "output");
    auto& settings = input ? test.inputs : test.outputs;
    within(std::string{input ? "inputs:" : "outputs:"} + name, [&] {
        if (std::ranges::find(settings, index, &Setting::attribute) != settings.end()) {
            throw BadInput{"it is given twice"};
        }
        settings.push_back({index, read_value(attributes[index].type, json)});
    });
}

/// Reads "inputs:NAME": VALUE and "inputs": {NAME: VALUE}, and their like for outputs.
void read_settings(const JsonField& field, const Manifest& manifest, Test& test) {
    const std::size_t colon = field.key.find(':');
    const std::string group = field.key.substr(0, colon);
    if (group == "setup" || group == "file" || group == "state_set") {
        throw BadInput{cite(group) + " is not supported: a test cooks one new instance"};
    }
    if (colon != std::string::npos) {
        index_of(group, groups, "prefix");
        add_setting(group, field.key.substr(colon + 1), field.value, manifest, test);
        return;
    }
    constexpr std::string_view keys[]{"inputs", "outputs",   "state", "state_get", "description",
                                      "time",   "tolerance", "cooks", "gpu",       "name"};
    if (index_of(group, keys, "key") >= std::size(groups)) return;
    if (!field.value.is<Json::Object>()) field.value.refuse("an object after " + cite(group));
    for (const JsonField& setting : field.value.object()) {
        const std::size_t start = setting.key.starts_with(group + ":") ? group.size() + 1 : 0;
        add_setting(group, setting.key.substr(start), setting.value, manifest, test);
    }
}

}  // namespace

Test read_test(const Json& json, const Manifest& manifest) {
    Test test;
    for (const JsonField& field : json.object()) read_settings(field, manifest, test);
    json.with("name", [&](const Json& text) { test.description = text.prose(); });
    json.with("description", [&](const Json& text) { test.description = text.prose(); });
    json.with("time", [&](const Json& time) { test.seconds = time.number(); });
    json.with("cooks",
              [&](const Json& cooks) { test.cooks = static_cast<int>(cooks.integer(1, 100'000)); });
    json.with("tolerance", [&](const Json& tolerance) {
        if (tolerance.number() < 0.0) tolerance.refuse("0 or more");
        test.tolerance = tolerance.number();
    });
    return test;
}

}  // namespace demo::cook
