#pragma once

#include <span>
#include <string_view>

namespace demo::cook {

struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

/// The headers for device code ("glcu/operator.h") and the template ("template/operator.cu.in"), as
/// they were at build time.
[[nodiscard]] std::span<const EmbeddedFile> embedded_files();

}  // namespace demo::cook
