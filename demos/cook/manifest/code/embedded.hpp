#pragma once

#include <span>
#include <string_view>

namespace demo::cook {

struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

/// The files that the build embeds: the operator headers, such as "glcu/operator.h", and the
/// templates for `cook new`, such as "template/operator.cu.in".
[[nodiscard]] std::span<const EmbeddedFile> embedded_files();

}  // namespace demo::cook
