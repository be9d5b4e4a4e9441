#pragma once

#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// One line on an output: the numbers of a value, the first few of an array, or else the size.
/// It fetches only a small datum from the GPU.
[[nodiscard]] std::string describe(AttributeData& data);

}  // namespace demo::cook
