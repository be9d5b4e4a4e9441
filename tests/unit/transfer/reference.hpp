#pragma once

// What docs/transfer.md promises, computed in double precision with none of the library's code.

#include <span>
#include <string>

#include "unit/transfer/cases.hpp"

namespace glcu::test {

/// Returns an empty string if `result` is what the destination must hold after the transfer, and
/// otherwise describes the first wrong element. Each value must be the nearest that its type can
/// hold, give or take the rounding of float arithmetic. Every other byte must be unchanged.
std::string first_error(const TransferCase& transfer, std::span<const std::byte> result);

}  // namespace glcu::test
