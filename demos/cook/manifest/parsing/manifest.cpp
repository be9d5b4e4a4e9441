#include "cook/manifest/manifest.hpp"

#include "common/read_file.hpp"
#include "cook/manifest/code/code.hpp"
#include "cook/manifest/parsing/readers.hpp"

#include <algorithm>

namespace demo::cook {
namespace {

/// Checks the version before the keys, because a newer file may have keys that this release does
/// not know.
void check_format(const Json& node) {
    read_key(node, "manifestVersion", [](const Json& version) {
        if (const auto number = as_integer(version, 1, INT32_MAX); number > manifest_version) {
            throw BadInput{std::to_string(number) + " needs a newer glcu; this one reads up to " +
                           std::to_string(manifest_version)};
        }
    });
    allow_only_keys(
        node, {"version", "description", "memoryType", "inputs", "outputs", "state", "tests",
               "uiName", "timeDependent", "code", "launch", "manifestVersion",
               // These OmniGraph keys are accepted, so that .ogn files load.
               "metadata", "categories", "categoryDefinitions", "cudaPointers", "exclude", "extras",
               "icon", "language", "scheduling", "singleton", "tags", "tokens", "typeDefinitions"});
}

void read_node(const Json& node, Manifest& manifest) {
    check_format(node);
    manifest.label = read_label(node, manifest.name);
    read_key(node, "description",
             [&](const Json& text) { manifest.description = as_paragraph(text); });
    read_key(node, "version", [&](const Json& version) {
        manifest.version = static_cast<int>(as_integer(version, 0, INT32_MAX));
    });
    read_key(node, "timeDependent",
             [&](const Json& flag) { manifest.time_dependent = as_bool(flag); });
    read_key(node, "code", [&](const Json& code) {
        std::string path = as_string(code);
        if (printable(path, 4096) != path) fail_expected(code, "a file name");
        std::ranges::replace(path, '\\', '/');
        manifest.code = path;
        if (!kind_of_code(manifest.code))
            fail_expected(code, "a .cu, .ptx, .cubin, .fatbin or .so file");
    });
    read_attributes(node, manifest);
    if (manifest.time_dependent && find_attribute(manifest.inputs, "time")) {
        throw BadInput{
            "inputs:time: a time-dependent operator gets its own 'time'; rename this one"};
    }
    manifest.launch = read_launch(node, manifest);
    if (const Json* tests = find_key(node, "tests")) {
        if (!tests->is_array()) fail_expected(*tests, "a list after 'tests'");
        for (const Json& test : *tests) {
            manifest.tests.push_back(
                with_context("test " + std::to_string(manifest.tests.size() + 1),
                             [&] { return read_test(test, manifest); }));
        }
    }
}

}  // namespace

Manifest parse_manifest(std::string_view text, const std::filesystem::path& file) {
    return with_context(file.string(), [&] {
        const Json root = parse_json(text);
        const Json::object_t& keys = as_object(root);
        if (keys.size() != 1) {
            throw BadInput{"expected one top-level key, the operator's name, but found " +
                           (keys.empty() ? "none"
                                         : quote(keys.begin()->first) + " and " +
                                               quote(std::next(keys.begin())->first))};
        }
        const auto& [name, node] = keys.front();
        if (name.empty() || printable(name, 256) != name) {
            throw BadInput{"the operator's name " + quote(name) + " is not one short line"};
        }
        if (!node.is_object()) fail_expected(node, "an object after the name " + quote(name));
        Manifest manifest{.file = file, .name = name};
        read_node(node, manifest);
        return manifest;
    });
}

Manifest load_manifest(const std::filesystem::path& file) {
    return parse_manifest(read_file(file, max_text_megabytes), file);
}

}  // namespace demo::cook
