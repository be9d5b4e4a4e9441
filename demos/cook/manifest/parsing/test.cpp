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
    with_context(std::string{input ? "inputs:" : "outputs:"} + name, [&] {
        if (std::ranges::find(settings, index, &Setting::attribute) != settings.end()) {
            throw BadInput{"it is given twice"};
        }
        settings.push_back({index, read_value(attributes[index].type, json)});
    });
}

/// Reads one key of a test. Values are given as "inputs:NAME": VALUE or as "inputs": {NAME: VALUE},
/// and in the same ways for outputs and state.
void read_settings(const std::string& key, const Json& json, const Manifest& manifest, Test& test) {
    const std::size_t colon = key.find(':');
    const std::string group = key.substr(0, colon);
    if (colon != std::string::npos) {
        index_of(group, groups, "prefix");
        add_setting(group, key.substr(colon + 1), json, manifest, test);
        return;
    }
    constexpr std::string_view keys[]{"inputs", "outputs",   "state", "state_get", "description",
                                      "time",   "tolerance", "cooks", "gpu",       "name"};
    if (index_of(group, keys, "key") >= std::size(groups)) return;
    if (!json.is_object()) fail_expected(json, "an object after " + quote(group));
    for (const auto& [name, value] : as_object(json)) {
        const std::size_t start = name.starts_with(group + ":") ? group.size() + 1 : 0;
        add_setting(group, name.substr(start), value, manifest, test);
    }
}

/// Some OmniGraph tests need more than one new instance of the operator.
std::string skip_reason(const Json& test) {
    for (const auto& member : as_object(test)) {
        const std::string group = member.first.substr(0, member.first.find(':'));
        if (group == "setup" || group == "file") return quote(group) + " needs an OmniGraph scene";
        if (group == "state_set") return "'state_set' is not supported";
    }
    return {};
}

}  // namespace

Test read_test(const Json& json, const Manifest& manifest) {
    Test test;
    read_key(json, "name", [&](const Json& text) { test.description = as_paragraph(text); });
    read_key(json, "description", [&](const Json& text) { test.description = as_paragraph(text); });
    // The other keys of such a test can name the nodes of its graph, so they are not read.
    test.skip_reason = skip_reason(json);
    if (!test.skip_reason.empty()) return test;
    for (const auto& [key, value] : as_object(json)) read_settings(key, value, manifest, test);
    read_key(json, "time", [&](const Json& time) { test.seconds = as_number(time); });
    read_key(json, "cooks", [&](const Json& cooks) {
        test.cooks = static_cast<int>(as_integer(cooks, 1, 100'000));
    });
    read_key(json, "tolerance", [&](const Json& tolerance) {
        if (as_number(tolerance) < 0.0) fail_expected(tolerance, "0 or more");
        test.tolerance = as_number(tolerance);
    });
    return test;
}

}  // namespace demo::cook
