#pragma once

#include "cook/host/chain/attribute_data.hpp"

namespace demo::cook {

/// Summarises an output in one line: the numbers of a single value, the first few elements of a
/// short array, or otherwise the size. Only small data is downloaded from the GPU.
[[nodiscard]] std::string describe(AttributeData& data);

}  // namespace demo::cook
