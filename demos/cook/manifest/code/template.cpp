#include "cook/manifest/code/code.hpp"
#include "cook/manifest/code/embedded.hpp"
#include "cook/manifest/messages.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace demo::cook {
namespace {

void write_from_template(const std::filesystem::path& file) {
    const std::string source = "template/operator" + file.extension().string() + ".in";
    std::string text{std::ranges::find(embedded_files(), source, &EmbeddedFile::name)->text};
    constexpr std::string_view placeholder = "@NAME@";
    if (const std::size_t at = text.find(placeholder); at != std::string::npos) {
        text.replace(at, placeholder.size(), file.stem().string());
    }
    std::ofstream stream{file, std::ios::binary};
    if (!(stream << text).flush()) {
        throw BadInput{file.string() + ": " + std::generic_category().message(errno)};
    }
}

}  // namespace

std::array<std::filesystem::path, 2> write_template(const std::filesystem::path& name) {
    const bool has_extension = name.extension() == ".json" || name.extension() == ".cu";
    const std::string stem = (has_extension ? name.stem() : name.filename()).string();
    const auto allowed = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
    };
    if (stem.empty() || stem.front() == '.' || !std::ranges::all_of(stem, allowed)) {
        throw BadInput{quote(stem) + " cannot name an operator; use letters, digits, '_' and '-'"};
    }
    const std::filesystem::path folder = name.parent_path();
    std::array files{folder / (stem + ".json"), folder / (stem + ".cu")};
    std::error_code ignored;  // Any real problem is reported when the files are written.
    for (const auto& file : files) {
        if (std::filesystem::exists(std::filesystem::symlink_status(file, ignored))) {
            throw BadInput{file.string() + " exists already"};
        }
    }
    std::filesystem::create_directories(folder, ignored);
    for (const auto& file : files) write_from_template(file);
    return files;
}

}  // namespace demo::cook
