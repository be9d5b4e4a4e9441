#include "common/embedded.hpp"

#include <cstddef>
#include <stdexcept>
#include <string>

namespace demo {
namespace {

struct File {
    /// Takes the length from the literal's size, because a PNG file contains zero bytes.
    template <std::size_t Size>
    constexpr File(std::string_view path, const char (&literal)[Size])
        : name{path}, bytes{literal, Size - 1} {}

    std::string_view name;
    std::string_view bytes;
};

constexpr File files[]{
#include "shaders_and_assets.inc"
};

}  // namespace

std::string_view embedded(std::string_view name) {
    for (const File& file : files) {
        if (file.name == name) return file.bytes;
    }
    throw std::logic_error{"no embedded file is named " + std::string{name}};
}

}  // namespace demo
