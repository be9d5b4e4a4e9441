#pragma once

#include "cook/host/chain/operator.hpp"

#include <memory>

namespace demo::cook {

/// Loads PTX, a cubin or a fatbin into the current CUDA context. Each instance has its own device
/// globals. Throws `BadInput`, naming `file`, if it lacks the kernel that the manifest describes.
std::unique_ptr<Operator> load_kernel(const Manifest& manifest, const std::filesystem::path& file,
                                      std::string_view image);

}  // namespace demo::cook
