#include "cook/host/chain/sizes.hpp"

#include "common/errors.hpp"

#include <algorithm>
#include <limits>

namespace demo::cook {
namespace {

/// Interprets the value of an int, int[2] or int[3] as a size.
GlcuSize size_from_value(const Type& type, const Value& value) {
    const auto axis = [&](int index) {
        if (index >= type.components) return 1LL;
        constexpr double beyond_any_limit = 1e18;
        const double side = read_scalar(type.scalar, value.bytes, static_cast<std::size_t>(index));
        return static_cast<long long>(std::min(side, beyond_any_limit));
    };
    return {axis(0), axis(1), axis(2)};
}

}  // namespace

GlcuSize size_by_rule(const Manifest& manifest, const Attribute& output, const Value* input,
                      GlcuSize canvas_size) {
    const GlcuSize otherwise = output.type.kind == Kind::image ? canvas_size : GlcuSize{0, 1, 1};
    if (!output.size.input) return output.size.fixed.value_or(otherwise);
    const Type& type = manifest.inputs[*output.size.input].type;
    if (!has_size(type)) return size_from_value(type, *input);
    const auto count = static_cast<long long>(count_of(input->size));
    if (count == 0) return otherwise;
    return output.type.kind == Kind::array ? GlcuSize{count, 1, 1} : input->size;
}

GlcuSize checked_size(const Manifest& manifest, const Attribute& output, GlcuSize size) {
    const Kind kind = output.type.kind;
    if (kind != Kind::volume) size.z = 1;
    if (kind == Kind::array) size.y = 1;

    constexpr long long longest_array = 1LL << 40;
    constexpr long long longest_side = 65535;
    const long long max_x = kind == Kind::array      ? longest_array
                            : kind == Kind::channels ? std::numeric_limits<int>::max()
                                                     : longest_side;
    if (std::min({size.x, size.y, size.z}) < 0 || size.x > max_x ||
        std::max(size.y, size.z) > longest_side) {
        throw BadInput{manifest.file.string() + ": output '" + output.name +
                       "' cannot have the size " + std::to_string(size.x) + "x" +
                       std::to_string(size.y) + "x" + std::to_string(size.z)};
    }
    return size;
}

dim3 blocks_for(GlcuSize threads, const Launch& launch) {
    const auto blocks_along = [](long long count, long long block) {
        constexpr long long max = std::numeric_limits<unsigned>::max();
        return static_cast<unsigned>(std::clamp((count + block - 1) / block, 1LL, max));
    };
    return {blocks_along(threads.x, launch.block[0]), blocks_along(threads.y, launch.block[1]),
            blocks_along(threads.z, launch.block[2])};
}

}  // namespace demo::cook
