#include "cook/manifest/code/layout.hpp"

#include <algorithm>
#include <numeric>

namespace demo::cook {
namespace {

constexpr std::size_t round_up(std::size_t bytes, std::size_t alignment) {
    return (bytes + alignment - 1) / alignment * alignment;
}

Member unplaced_member(const Attribute& attribute, bool input) {
    const Type& type = attribute.type;
    if (is_texture(type)) return {.passing = Passing::image, .size = sizeof(GlcuImage)};
    if (type.kind == Kind::array) return {.passing = Passing::array, .size = sizeof(GlcuArray)};
    if (type.kind == Kind::channels) {
        return {.passing = Passing::channels, .size = sizeof(GlcuChannels)};
    }
    if (input && attribute.memory == Memory::cpu) return {.size = element_size(type)};
    return {.passing = Passing::pointer, .size = sizeof(void*)};
}

/// Lays out one struct, and appends to `signature` everything that compiled code depends on, which
/// excludes roles and defaults. Compiled operators store the signature's hash, so new enumerators
/// may only be added at the end of the enumerations used here.
StructLayout lay_out_struct(const std::vector<Attribute>& attributes, bool input,
                            std::string& signature) {
    std::vector<std::size_t> order(attributes.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t at) { return attributes[at].member; });

    StructLayout layout{.members = std::vector<Member>(attributes.size())};
    for (const std::size_t at : order) {
        const Attribute& attribute = attributes[at];
        const Type& type = attribute.type;
        Member& member = layout.members[at] = unplaced_member(attribute, input);
        member.offset =
            round_up(layout.size,
                     member.passing == Passing::by_value ? size_of(type.scalar) : struct_alignment);
        layout.size = member.offset + member.size;

        signature += attribute.member + " " + attribute.order;
        for (const int trait :
             {static_cast<int>(type.kind), static_cast<int>(type.scalar), type.components,
              static_cast<int>(attribute.memory), static_cast<int>(attribute.access)}) {
            signature += " " + std::to_string(trait);
        }
        signature += ",";
    }
    signature += ";";
    layout.size = round_up(layout.size, struct_alignment);
    return layout;
}

std::uint64_t fnv1a(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char letter : text)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
    return hash;
}

}  // namespace

Layout layout_of(const Manifest& manifest) {
    std::string signature = std::to_string(GLCU_OPERATOR_ABI) + ";";
    Layout layout{.inputs = lay_out_struct(manifest.inputs, true, signature),
                  .outputs = lay_out_struct(manifest.outputs, false, signature)};
    if (manifest.time_dependent) {
        layout.time_offset = layout.inputs.size;
        layout.inputs.size += sizeof(GlcuTime);
        signature += "time";
    }
    layout.inputs.size = std::max(layout.inputs.size, struct_alignment);
    layout.outputs.size = std::max(layout.outputs.size, struct_alignment);
    layout.stamp = fnv1a(signature);
    return layout;
}

}  // namespace demo::cook
