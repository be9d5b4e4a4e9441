#include "cook/manifest/type.hpp"

#include "cook/manifest/messages.hpp"

#include <cuda_fp16.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>
#include <vector>

namespace demo::cook {
namespace {

using Types = std::map<std::string, Type, std::less<>>;

Types make_types() {
    using enum Scalar;
    Types types{{"image", {Kind::image, float32, 4}},
                {"volume", {Kind::volume, float32, 4}},
                {"channels", {Kind::channels}},
                {"transform", {Kind::transform, float32, 16, Role::matrix}},
                {"camera", {Kind::camera, float32, 64}}};
    for (const char* name : {"string", "token", "path"}) {
        types[name] = {Kind::array, uint8, 1, Role::text};
    }
    types["token[]"] = {Kind::array, uint8, 1, Role::tokens};
    const auto add = [&](const std::string& base, Scalar scalar, Role role,
                         std::initializer_list<int> sizes) {
        for (const int size : sizes) {
            const std::string name = size == 1 ? base : base + "[" + std::to_string(size) + "]";
            const int components = role == Role::matrix ? size * size : size;
            types[name] = {Kind::value, scalar, components, role};
            types[name + "[]"] = {Kind::array, scalar, components, role};
        }
    };
    add("bool", boolean, Role::none, {1});
    add("uchar", uint8, Role::none, {1});
    add("uint", uint32, Role::none, {1});
    add("execution", uint32, Role::none, {1});
    add("int64", int64, Role::none, {1});
    add("uint64", uint64, Role::none, {1});
    add("timecode", float64, Role::none, {1});
    add("int", int32, Role::none, {1, 2, 3, 4});
    add("frame", float64, Role::matrix, {4});
    add("transform", float64, Role::matrix, {4});
    for (const auto& [name, scalar] :
         {std::pair{"half", float16}, {"float", float32}, {"double", float64}}) {
        const std::string suffix{name[0]};
        add(name, scalar, Role::none, {1, 2, 3, 4});
        add("color" + suffix, scalar, Role::color, {3, 4});
        add("point" + suffix, scalar, Role::point, {3});
        add("vector" + suffix, scalar, Role::vector, {3});
        add("normal" + suffix, scalar, Role::normal, {3});
        add("texcoord" + suffix, scalar, Role::texcoord, {2, 3});
        add("quat" + suffix, scalar, Role::quaternion, {4});
        if (scalar != float16) add("matrix" + suffix, scalar, Role::matrix, {2, 3, 4});
    }
    return types;
}

/// Calls `use` with a value of the C++ type that stores `scalar`, so that it can deduce that type.
template <class Use>
auto with_type_of(Scalar scalar, const Use& use) {
    switch (scalar) {
        case Scalar::boolean:
        case Scalar::uint8: return use(std::uint8_t{});
        case Scalar::int32: return use(std::int32_t{});
        case Scalar::uint32: return use(std::uint32_t{});
        case Scalar::int64: return use(std::int64_t{});
        case Scalar::uint64: return use(std::uint64_t{});
        case Scalar::float16: return use(__half{});
        case Scalar::float32: return use(float{});
        default: return use(double{});
    }
}

template <class T>
T nearest(double number) {
    if constexpr (std::is_integral_v<T>) {
        using Limits = std::numeric_limits<T>;
        const double whole = std::isnan(number) ? 0.0 : std::round(number);
        if (whole >= static_cast<double>(Limits::max())) return Limits::max();
        return static_cast<T>(std::max(whole, static_cast<double>(Limits::min())));
    } else {
        return static_cast<T>(number);
    }
}

}  // namespace

Type parse_type(std::string_view text) {
    static const Types types = make_types();
    if (const auto found = types.find(text); found != types.end()) return found->second;
    for (const std::string_view name : {"any", "bundle", "target", "objectId", "objectId[]"}) {
        if (text == name) throw BadInput{quote(text) + " has no fixed layout for a kernel"};
    }
    std::vector<std::string_view> names;
    for (const auto& entry : types) names.emplace_back(entry.first);
    const std::string advice = suggestion(text, names);
    throw BadInput{
        "unknown type " + quote(text) +
        (advice.empty() ? "; types look like float, int[2], pointf[3][] or image" : advice)};
}

double read_scalar(Scalar scalar, std::span<const std::byte> bytes, std::size_t index) {
    return with_type_of(scalar, [&]<class T>(T stored) {
        std::memcpy(static_cast<void*>(&stored), &bytes[index * sizeof(T)], sizeof(T));
        if constexpr (std::is_same_v<T, __half>) {
            return static_cast<double>(__half2float(stored));
        } else {
            return static_cast<double>(stored);
        }
    });
}

void write_scalar(Scalar scalar, std::span<std::byte> bytes, std::size_t index, double number) {
    if (scalar == Scalar::boolean) number = number != 0.0 ? 1.0 : 0.0;
    with_type_of(scalar, [&]<class T>(T /*zero*/) {
        const T stored = nearest<T>(number);
        std::memcpy(&bytes[index * sizeof(T)], &stored, sizeof(T));
    });
}

}  // namespace demo::cook
