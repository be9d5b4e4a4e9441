#include "cook/manifest/manifest.hpp"

#include "common/read_file.hpp"
#include "cook/manifest/code/code.hpp"
#include "cook/manifest/parsing/readers.hpp"

#include <algorithm>

namespace demo::cook {
namespace {

/// Comes before all other checks: a newer file may have keys that this release does not know.
void check_format(const Json& node) {
    node.with("manifestVersion", [](const Json& version) {
        if (const auto number = version.integer(1, INT32_MAX); number > manifest_version) {
            throw BadInput{std::to_string(number) + " needs a newer glcu; this one reads up to " +
                           std::to_string(manifest_version)};
        }
    });
    node.allow_only({"version", "description", "memoryType", "inputs", "outputs", "state", "tests",
                     "uiName", "timeDependent", "code", "launch", "manifestVersion",
                     // These mean something to OmniGraph alone.
                     "metadata", "categories", "categoryDefinitions", "cudaPointers", "exclude",
                     "extras", "icon", "language", "scheduling", "singleton", "tags", "tokens",
                     "typeDefinitions"});
}

void read_node(const Json& node, Manifest& manifest) {
    check_format(node);
    manifest.label = read_label(node, manifest.name);
    node.with("description", [&](const Json& text) { manifest.description = text.prose(); });
    node.with("version", [&](const Json& version) {
        manifest.version = static_cast<int>(version.integer(0, INT32_MAX));
    });
    node.with("timeDependent", [&](const Json& flag) { manifest.time_dependent = flag.boolean(); });
    node.with("code", [&](const Json& code) {
        std::string path = code.text();
        if (printable(path, 4096) != path) code.refuse("a file name");
        std::ranges::replace(path, '\\', '/');
        manifest.code = path;
        if (!kind_of_code(manifest.code)) code.refuse("a .cu, .ptx, .cubin, .fatbin or .so file");
    });
    read_attributes(node, manifest);
    if (manifest.time_dependent && find_attribute(manifest.inputs, "time")) {
        throw BadInput{
            "inputs:time: a time-dependent operator gets its own 'time'; rename this one"};
    }
    manifest.launch = read_launch(node, manifest);
    if (const Json* tests = node.find("tests")) {
        if (!tests->is<Json::List>()) tests->refuse("a list after 'tests'");
        for (const Json& test : tests->list()) {
            manifest.tests.push_back(within("test " + std::to_string(manifest.tests.size() + 1),
                                            [&] { return read_test(test, manifest); }));
        }
    }
}

}  // namespace

Manifest parse_manifest(std::string_view text, const std::filesystem::path& file) {
    return within(file.string(), [&] {
        const Json root = parse_json(text);
        const Json::Object& keys = root.object();
        if (keys.size() != 1) {
            throw BadInput{
                "expected one top-level key, the operator's name, but found " +
                (keys.empty() ? "none" : cite(keys[0].key) + " and " + cite(keys[1].key))};
        }
        const auto& [name, node] = keys.front();
        if (name.empty() || printable(name, 256) != name) {
            throw BadInput{"the operator's name " + cite(name) + " is not one short line"};
        }
        if (!node.is<Json::Object>()) node.refuse("an object after the name " + cite(name));
        Manifest manifest{.file = file, .name = name};
        read_node(node, manifest);
        return manifest;
    });
}

Manifest load_manifest(const std::filesystem::path& file) {
    return parse_manifest(read_file(file, max_text_megabytes), file);
}

}  // namespace demo::cook
