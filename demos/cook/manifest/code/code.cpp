#include "cook/manifest/code/code.hpp"

#include "cook/manifest/code/embedded.hpp"
#include "cook/manifest/messages.hpp"

#include <system_error>

namespace demo::cook {
namespace {

constexpr std::pair<std::string_view, CodeKind> extensions[]{{".cu", CodeKind::source},
                                                             {".so", CodeKind::library},
                                                             {".fatbin", CodeKind::module},
                                                             {".cubin", CodeKind::module},
                                                             {".ptx", CodeKind::module}};

bool is_file(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

std::optional<CodeKind> kind_of_code(const std::filesystem::path& file) {
    for (const auto& [extension, kind] : extensions) {
        if (file.extension() == extension) return kind;
    }
    return std::nullopt;
}

std::optional<Code> look_for_code(const Manifest& manifest) {
    std::filesystem::path file = std::filesystem::absolute(manifest.file);
    if (!manifest.code.empty()) {
        file = file.parent_path() / manifest.code;
        if (!is_file(file)) return std::nullopt;
        return Code{kind_of_code(file).value(), file};
    }
    for (const auto& [extension, kind] : extensions) {
        if (is_file(file.replace_extension(extension))) return Code{kind, file};
    }
    return std::nullopt;
}

Code find_code(const Manifest& manifest) {
    if (const auto code = look_for_code(manifest)) return *code;
    throw BadInput{manifest.file.string() + ": " +
                   (manifest.code.empty()
                        ? "there is no " + manifest.file.stem().string() +
                              ".cu, .so, .fatbin, .cubin or .ptx beside it"
                        : "code: there is no file " + quote(manifest.code.string()))};
}

std::vector<Header> headers_for(const Manifest& manifest) {
    std::vector<Header> headers{{generated_header_name, generate_header(manifest)}};
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.name.starts_with("glcu/")) {
            headers.push_back({std::string{file.name}, std::string{file.text}});
        }
    }
    return headers;
}

}  // namespace demo::cook
