// A libFuzzer target for cook's manifests. An input is a manifest, optionally followed by the line
// "--" and a text that is tried as the value of each input, as `--set` would give it.

#include "common/errors.hpp"
#include "cook/manifest/code/code.hpp"
#include "fuzz/require.hpp"

#include <cstdint>

namespace demo::cook {
namespace {

using test::require;

template <class Call>
void succeed_or_refuse(const Call& call) {
    try {
        call();
    } catch (const BadInput& error) {
        require(std::string_view{error.what()}.find('\n') == std::string_view::npos,
                "a refusal is one line");
    }
}

void check_value(const Type& type, const Value& value) {
    const auto count = static_cast<std::size_t>(value.size.x * value.size.y * value.size.z);
    require(value.bytes.size() == count * element_size(type), "a value's bytes fit its size");
    require(!mismatch(type, value, value, std::nullopt), "a value matches itself");
}

void try_manifest(std::string_view text, std::string_view setting) {
    const Manifest manifest = parse_manifest(text, "a.ogn");
    require(!generate_header(manifest).empty(), "a manifest that loads has a header");
    for (const Attribute& output : manifest.outputs) check_value(output.type, output.initial);
    for (const Attribute& input : manifest.inputs) {
        check_value(input.type, input.initial);
        succeed_or_refuse([&] { check_value(input.type, parse_value(input, setting)); });
    }
    for (const Test& test : manifest.tests) {
        for (const auto& [at, value] : test.inputs) check_value(manifest.inputs.at(at).type, value);
        for (const auto& [at, value] : test.outputs) {
            check_value(manifest.outputs.at(at).type, value);
        }
    }
}

void try_input(std::string_view input) {
    constexpr std::string_view divider = "\n--\n";
    const std::size_t end = input.find(divider);
    const auto setting = end == std::string_view::npos ? "" : input.substr(end + divider.size());
    succeed_or_refuse([&] { try_manifest(input.substr(0, end), setting); });
}

}  // namespace
}  // namespace demo::cook

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
    demo::cook::try_input({reinterpret_cast<const char*>(bytes), count});
    return 0;
}
