#pragma once

// An operator's code: where it is, and what a .cu file needs in order to compile.

#include "cook/manifest/manifest.hpp"

namespace demo::cook {

enum class CodeKind {
    source,   ///< .cu
    module,   ///< .ptx, .cubin or .fatbin
    library,  ///< .so
};

struct Code {
    CodeKind kind = CodeKind::source;
    std::filesystem::path file;  ///< Absolute.
};

/// By the extension.
[[nodiscard]] std::optional<CodeKind> kind_of_code(const std::filesystem::path& file);

/// The file that "code" names, relative to the manifest. Without that key, the first that exists of
/// the manifest's own name with .cu, .so, .fatbin, .cubin and .ptx.
[[nodiscard]] std::optional<Code> look_for_code(const Manifest& manifest);

/// As look_for_code, but throws BadInput where there is none.
[[nodiscard]] Code find_code(const Manifest& manifest);

/// An operator's code has `#include "attributes.h"`.
constexpr const char* generated_header_name = "attributes.h";

/// The declarations of Inputs and Outputs for C, C++ and CUDA, checked against layout_of().
[[nodiscard]] std::string generate_header(const Manifest& manifest);

struct Header {
    std::string name;  ///< As in an #include.
    std::string text;
};

/// What a .cu file needs beyond the views that glcu::compile() offers: the generated header,
/// operator.h and operator_views.hpp.
[[nodiscard]] std::vector<Header> headers_for(const Manifest& manifest);

/// Writes a working operator as NAME.json and NAME.cu, and gives their paths. `name` may start with
/// a folder. Throws BadInput rather than replace a file.
std::array<std::filesystem::path, 2> write_template(const std::filesystem::path& name);

}  // namespace demo::cook
