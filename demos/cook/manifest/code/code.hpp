#pragma once

// Finds an operator's code, and provides the headers that it compiles with.

#include "cook/manifest/manifest.hpp"

namespace demo::cook {

enum class CodeKind {
    source,   ///< .cu
    module,   ///< .ptx, .cubin or .fatbin
    library,  ///< .so
};

struct Code {
    CodeKind kind = CodeKind::source;
    std::filesystem::path file;  ///< An absolute path.
};

/// Returns the kind of code that the file's extension stands for, if any.
[[nodiscard]] std::optional<CodeKind> kind_of_code(const std::filesystem::path& file);

/// Returns the file that the "code" key names, relative to the manifest. Without that key, it tries
/// the manifest's own name with .cu, .so, .fatbin, .cubin and .ptx, in that order.
[[nodiscard]] std::optional<Code> look_for_code(const Manifest& manifest);

/// Like look_for_code(), but throws BadInput if the file does not exist.
[[nodiscard]] Code find_code(const Manifest& manifest);

/// The name under which an operator's code includes the generated header.
constexpr const char* generated_header_name = "attributes.h";

/// Generates the header that declares Inputs and Outputs for C, C++ and CUDA. Its static assertions
/// check every offset against layout_of().
[[nodiscard]] std::string generate_header(const Manifest& manifest);

struct Header {
    std::string name;  ///< The name that an #include uses.
    std::string text;
};

/// Returns the headers that a .cu file needs in addition to those that glcu::compile() provides:
/// the generated header, operator.h and operator_views.hpp.
[[nodiscard]] std::vector<Header> headers_for(const Manifest& manifest);

/// Writes a working operator as NAME.json and NAME.cu, and returns their paths. `name` may start
/// with a folder. Throws BadInput if either file already exists.
std::array<std::filesystem::path, 2> write_template(const std::filesystem::path& name);

}  // namespace demo::cook
