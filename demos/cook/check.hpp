#pragma once

#include <filesystem>
#include <ostream>

namespace demo::cook {

/// Validates a manifest, compiles its code if that is CUDA source, and prints a report to `out`. It
/// needs no GPU and runs none of the operator's code. `architecture` is the number in sm_90. Throws
/// BadInput.
void check_operator(const std::filesystem::path& file, int architecture, std::ostream& out);

}  // namespace demo::cook
