#pragma once

#include <string_view>

namespace demo {

/// The bytes that a shader or asset had at build time, by its path in the source tree, such as
/// "shaders/volume.comp". Throws `std::logic_error` for any other name.
std::string_view embedded(std::string_view name);

}  // namespace demo
