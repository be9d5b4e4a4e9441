#include "cook/manifest/parsing/readers.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <sstream>

namespace demo::cook {
namespace {

constexpr float default_rate = 60.0F;  ///< The sample rate of channels, in samples per second.

using Bytes = std::vector<std::byte>;

constexpr Type matrix_type{Kind::transform, Scalar::float32, 16, Role::matrix};

template <class T>
void append(Bytes& bytes, const T& value) {
    bytes.resize(bytes.size() + sizeof(T));
    std::memcpy(&bytes[bytes.size() - sizeof(T)], &value, sizeof(T));
}

template <class Integer>
void append_integer(Bytes& bytes, const Json& json) {
    using Limits = std::numeric_limits<Integer>;
    if (std::is_same_v<Integer, std::uint64_t> && json.is_number_unsigned()) {
        append(bytes, json.get<std::uint64_t>());
        return;
    }
    if (sizeof(Integer) == 8 && json.is_number_float() && std::abs(as_number(json)) > 0x1p53) {
        fail_expected(json, "a whole number of 64 bits, with no point or exponent");
    }
    const auto max = static_cast<std::int64_t>(std::min<std::uint64_t>(Limits::max(), INT64_MAX));
    append(bytes, static_cast<Integer>(as_integer(json, Limits::min(), max)));
}

/// Reads a floating-point number. JSON has no infinity or NaN, so those are written as strings.
double read_float(const Json& json) {
    const std::string keyword = as_keyword(json);
    const bool negative = keyword.starts_with('-');
    const std::string word = keyword.substr(negative || keyword.starts_with('+') ? 1 : 0);
    if (word == "inf" || word == "infinity") return negative ? -HUGE_VAL : HUGE_VAL;
    if (word == "nan" || word == "snan") return std::numeric_limits<double>::quiet_NaN();
    return as_number(json);
}

void append_float(Bytes& bytes, Scalar scalar, const Json& json) {
    const double number = read_float(json);
    const std::size_t index = bytes.size() / size_of(scalar);
    bytes.resize(bytes.size() + size_of(scalar));
    write_scalar(scalar, bytes, index, number);
    if (std::isfinite(number) && !std::isfinite(read_scalar(scalar, bytes, index))) {
        fail_expected(json, scalar == Scalar::float16 ? "a number that fits a half (up to 65504)"
                                                      : "a number that fits a float");
    }
}

void append_scalar(Bytes& bytes, Scalar scalar, const Json& json) {
    switch (scalar) {
        case Scalar::boolean: return append(bytes, as_bool(json));
        case Scalar::uint8: return append_integer<std::uint8_t>(bytes, json);
        case Scalar::int32: return append_integer<std::int32_t>(bytes, json);
        case Scalar::uint32: return append_integer<std::uint32_t>(bytes, json);
        case Scalar::int64: return append_integer<std::int64_t>(bytes, json);
        case Scalar::uint64: return append_integer<std::uint64_t>(bytes, json);
        default: return append_float(bytes, scalar, json);
    }
}

bool is_list_of(const Json& json, int count) {
    return json.is_array() && std::ssize(json) == count;
}

void append_element(Bytes& bytes, const Type& type, const Json& json) {
    const bool matrix = type.role == Role::matrix;
    const int side = matrix_side(type);
    if (type.components == 1) {
        append_scalar(bytes, type.scalar, json);
    } else if (is_list_of(json, type.components)) {
        for (const Json& item : as_array(json)) append_scalar(bytes, type.scalar, item);
    } else if (matrix && is_list_of(json, side)) {
        const Type row{Kind::value, type.scalar, side};
        with_context("each row", [&] {
            for (const Json& item : as_array(json)) append_element(bytes, row, item);
        });
    } else {
        fail_expected(json, "a list of " + std::to_string(type.components) + " numbers" +
                                (matrix ? " or of " + std::to_string(side) + " rows" : ""));
    }
}

long long append_elements(Bytes& bytes, const Type& type, const Json& json) {
    long long count = 0;
    for (const Json& element : as_array(json)) {
        with_context("element " + std::to_string(count++),
                     [&] { append_element(bytes, type, element); });
    }
    return count;
}

Value read_texture(const Type& type, const Json& json) {
    allow_only_keys(json, {"size", "texels"});
    require_key(json, "size");
    require_key(json, "texels");
    Value value;
    read_key(json, "size", [&](const Json& size) {
        value.size = read_size(size, type.kind == Kind::image ? 2 : 3, 1);
    });
    read_key(json, "texels", [&](const Json& texels) {
        const long long count = value.size.x * value.size.y * value.size.z;
        if (append_elements(value.bytes, type, texels) != count) {
            fail_expected(texels, "a list of " + std::to_string(count));
        }
    });
    return value;
}

Value read_channels(const Type& type, const Json& json) {
    allow_only_keys(json, {"rate", "tracks"});
    require_key(json, "tracks");
    Value value{.size = {0, 0, 1}, .rate = default_rate};
    read_key(json, "rate", [&](const Json& rate) {
        if (!(as_number(rate) >= 1e-9 && as_number(rate) <= 1e12))
            fail_expected(rate, "a positive rate");
        value.rate = static_cast<float>(as_number(rate));
    });
    read_key(json, "tracks", [&](const Json& tracks) {
        for (const auto& track : as_object(tracks)) {
            const Json& samples = track.second;
            with_context(quote(track.first), [&] {
                const long long length = append_elements(value.bytes, type, samples);
                if (value.size.y > 0 && length != value.size.x) {
                    fail_expected(samples, std::to_string(value.size.x) + " samples, as before");
                }
                value.size = {length, value.size.y + 1, 1};
            });
            value.names.push_back(track.first);
        }
    });
    return value;
}

Value read_camera(const Json& json) {
    allow_only_keys(json, {"view", "projection"});
    std::array<glm::mat4, 4> matrices{};
    matrices.fill(glm::mat4{1.0F});
    for (const std::size_t index : {0U, 1U}) {
        read_key(json, index == 0 ? "view" : "projection", [&](const Json& matrix) {
            std::memcpy(glm::value_ptr(matrices.at(index)),
                        read_value(matrix_type, matrix).bytes.data(), sizeof(glm::mat4));
            const glm::dmat4 precise{matrices.at(index)};
            if (!std::isnormal(glm::determinant(precise))) throw BadInput{"it has no inverse"};
            matrices.at(index + 2) = glm::mat4{glm::inverse(precise)};
        });
    }
    static_assert(sizeof(matrices) == sizeof(GlcuCamera));
    Value value;
    append(value.bytes, matrices);
    return value;
}

Value text_value(std::string_view text) {
    const auto bytes = std::as_bytes(std::span{text});
    return {.bytes = {bytes.begin(), bytes.end()}, .size = {std::ssize(text), 1, 1}};
}

Value read_tokens(const Json& json) {
    std::string joined;
    for (const Json& token : as_array(json)) {
        if (as_string(token).find('\0') != std::string::npos) {
            fail_expected(token, "a token with no zero byte");
        }
        joined.append(as_string(token)).push_back('\0');
    }
    return text_value(joined);
}

/// Parses a list of tokens from the command line, where they need no quotes: "a,b" or "[a, b]".
Json parse_tokens(std::string_view typed) {
    if (typed.starts_with('[') && typed.ends_with(']')) typed = typed.substr(1, typed.size() - 2);
    if (typed.find('"') != std::string_view::npos)
        return parse_json("[" + std::string{typed} + "]");
    Json tokens = Json::array();
    std::istringstream list{std::string{typed}};
    for (std::string token; std::getline(list >> std::ws, token, ',');) {
        tokens.push_back(token.erase(token.find_last_not_of(' ') + 1));
    }
    return tokens;
}

/// Rewrites numbers that people type but JSON forbids, such as .5, +1 and 2., as valid JSON.
std::string with_json_numbers(std::string_view typed) {
    const auto digit_at = [&](std::size_t at) {
        return at < typed.size() && typed[at] >= '0' && typed[at] <= '9';
    };
    if (typed.find('"') != std::string_view::npos) return std::string{typed};
    std::string text;
    for (std::size_t at = 0; at < typed.size(); ++at) {
        const bool after_digit = digit_at(at - 1);
        if (typed[at] == '+' && !after_digit) continue;
        if (typed[at] == '.' && !after_digit && digit_at(at + 1)) text += '0';
        text += typed[at];
        if (typed[at] == '.' && after_digit && !digit_at(at + 1)) text += '0';
    }
    return text;
}

Json parse_setting(const Type& type, std::string_view typed) {
    if (type.role == Role::tokens) return parse_tokens(typed);
    Json items;
    try {
        items = parse_json("[" + with_json_numbers(typed) + "]");
    } catch (const BadInput&) {
        return std::string{typed};  // read_value() will report what it expected instead.
    }
    if (type.kind != Kind::array) return items.size() == 1 ? items.front() : items;
    const bool bracketed = items.size() == 1 && items.front().is_array();
    const Json& whole = bracketed ? items.front() : items;
    const bool one_tuple = type.components > 1 && !whole.empty() && !whole.front().is_array();
    return one_tuple ? Json::array({whole}) : whole;
}

}  // namespace

GlcuSize read_size(const Json& json, std::size_t axes, std::int64_t min) {
    const std::int64_t max = axes == 1 ? INT32_MAX : 1 << 20;
    if (!json.is_array()) return {as_integer(json, min, INT32_MAX), 1, 1};
    if (json.empty() || json.size() > axes) {
        fail_expected(json,
                      axes == 1 ? "one number" : "up to " + std::to_string(axes) + " numbers");
    }
    const auto axis = [&](std::size_t at) {
        return at < json.size() ? as_integer(json[at], min, max) : 1;
    };
    return {axis(0), axis(1), axis(2)};
}

Value default_value(const Type& type, bool identity_matrix) {
    if (type.kind == Kind::channels) return {.size = {0, 0, 1}, .rate = default_rate};
    if (has_size(type)) return {.size = {0, type.kind == Kind::array ? 1 : 0, 1}};
    Value value{.bytes = Bytes(element_size(type))};
    if (type.kind == Kind::value && !(identity_matrix && type.role == Role::matrix)) return value;
    const auto side = static_cast<std::size_t>(matrix_side(type));  // A camera has four matrices.
    for (std::size_t at = 0; at < static_cast<std::size_t>(type.components); ++at) {
        write_scalar(type.scalar, value.bytes, at, at / side % side == at % side ? 1.0 : 0.0);
    }
    return value;
}

Value read_value(const Type& type, const Json& json) {
    if (type.role == Role::text) return text_value(as_string(json));
    if (type.role == Role::tokens) return read_tokens(json);
    if (is_texture(type)) return read_texture(type, json);
    if (type.kind == Kind::channels) return read_channels(type, json);
    if (type.kind == Kind::camera) return read_camera(json);
    Value value;
    if (type.kind == Kind::array) {
        value.size.x = append_elements(value.bytes, type, json);
    } else {
        append_element(value.bytes, type, json);
    }
    return value;
}

void check_limits(const Attribute& attribute, const Value& value) {
    const Type& type = attribute.type;
    for (std::size_t at = 0; at < value.bytes.size() / size_of(type.scalar); ++at) {
        const double number = read_scalar(type.scalar, value.bytes, at);
        const std::size_t component = at % static_cast<std::size_t>(type.components);
        const bool low = !attribute.minimum.empty() && !(number >= attribute.minimum[component]);
        const bool high = !attribute.maximum.empty() && !(number <= attribute.maximum[component]);
        if (!low && !high) continue;
        std::ostringstream message;
        message << number << (low ? " is below the minimum of " : " is above the maximum of ")
                << (low ? attribute.minimum : attribute.maximum)[component];
        throw BadInput{message.str()};
    }
}

Value parse_value(const Attribute& attribute, std::string_view text) {
    if (attribute.type.role == Role::text) return text_value(text);
    return with_context(attribute.name + " (" + attribute.type_name + ")", [&] {
        Value value = read_value(attribute.type, parse_setting(attribute.type, text));
        check_limits(attribute, value);
        return value;
    });
}

}  // namespace demo::cook
