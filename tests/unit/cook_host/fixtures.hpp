#pragma once

// Manifests and values for the tests of the operator host.

#include "cook/host/chain/attribute_data.hpp"

#include <cstring>

namespace demo::cook::test {

/// The path of a file among the example operators, which are built and bundled beside the programs.
inline std::filesystem::path example(const std::string& file) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() /
           "share/glcu/operators" / file;
}

inline Manifest example_manifest(const std::string& name) {
    return load_manifest(example(name + ".json"));
}

/// The text of a manifest that has `members` inside the operator's object.
inline std::string manifest_text(const std::string& members) {
    return R"({"Probe": {"version": 1, "description": "For a test.", )" + members + "}}";
}

inline Manifest manifest_of(const std::string& members) {
    return parse_manifest(manifest_text(members), "probe.json");
}

template <class T>
Value value_of(const std::vector<T>& elements, GlcuSize size = {1, 1, 1}) {
    const auto bytes = std::as_bytes(std::span{elements});
    return {{bytes.begin(), bytes.end()}, size};
}

template <class T>
std::vector<T> elements_of(AttributeData& data) {
    const std::vector<std::byte>& bytes = data.fetch().bytes;
    std::vector<T> elements(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(elements.data(), bytes.data(), bytes.size());
    return elements;
}

/// The message of the `Error` that `call` throws, or "nothing" if it does not throw.
template <class Error, class Call>
std::string thrown_by(const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing";
}

}  // namespace demo::cook::test
