#include "cook/host/program/describe.hpp"

#include "cook/host/chain/sizes.hpp"

#include <algorithm>
#include <sstream>

namespace demo::cook {
namespace {

constexpr std::size_t max_fetched = 256;
constexpr std::size_t max_listed = 4;

void print_element(std::ostream& out, const Type& type, const Value& value, std::size_t element) {
    const auto components = static_cast<std::size_t>(type.components);
    if (components > 1) out << '[';
    for (std::size_t i = 0; i < components; ++i) {
        const double number = read_scalar(type.scalar, value.bytes, (element * components) + i);
        out << (i > 0 ? ", " : "");
        if (type.scalar == Scalar::boolean) {
            out << (number != 0.0 ? "true" : "false");
        } else {
            out << number;
        }
    }
    if (components > 1) out << ']';
}

std::string list_tokens(const std::string& joined) {
    std::string list;
    std::istringstream tokens{joined};
    for (std::string token; std::getline(tokens, token, '\0');) {
        list += (list.empty() ? "\"" : ", \"") + token + '"';
    }
    return "[" + list + "]";
}

}  // namespace

std::string describe(AttributeData& data) {
    const Type& type = data.format().type;
    const GlcuSize size = data.value().size;
    const std::size_t count = count_of(size);
    std::ostringstream out;
    out.precision(type.scalar == Scalar::float16 || type.scalar == Scalar::float32 ? 7 : 15);
    if (is_texture(type)) {
        out << size.x << 'x' << size.y;
        if (type.kind == Kind::volume) out << 'x' << size.z;
    } else if (type.kind == Kind::channels) {
        out << size.y << " tracks of " << size.x << " samples";
    } else if (type.kind != Kind::array) {
        print_element(out, type, data.fetch(), 0);
    } else if (count > max_fetched) {
        out << count << " elements";
    } else if (is_text(type)) {
        const std::string text(reinterpret_cast<const char*>(data.fetch().bytes.data()), count);
        out << (type.role == Role::tokens ? list_tokens(text) : text);
    } else {
        out << '[';
        for (std::size_t element = 0; element < std::min(count, max_listed); ++element) {
            print_element(out << (element > 0 ? ", " : ""), type, data.fetch(), element);
        }
        if (count > max_listed) out << ", and " << count - max_listed << " more";
        out << ']';
    }
    return out.str();
}

}  // namespace demo::cook
