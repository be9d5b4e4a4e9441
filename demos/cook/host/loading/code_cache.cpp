#include "cook/host/loading/code_cache.hpp"

#include "common/errors.hpp"
#include "common/read_file.hpp"

#include <cstdlib>
#include <fstream>
#include <random>

namespace demo::cook {
namespace {

std::string digest(std::string_view bytes) {
    return std::to_string(std::hash<std::string_view>{}(bytes));
}

/// The first line of an entry. The key and the code follow it.
std::string entry_header(std::string_view key, std::string_view code) {
    return "glcu code " + std::to_string(key.size()) + " " + digest(code) + "\n";
}

}  // namespace

CodeCache CodeCache::for_current_user() {
    if (const char* folder = std::getenv("GLCU_CACHE_DIR")) return CodeCache{folder};
    for (const auto& [variable, below] :
         {std::pair{"XDG_CACHE_HOME", "glcu"}, std::pair{"HOME", ".cache/glcu"}}) {
        const char* root = std::getenv(variable);
        if (root != nullptr && *root == '/') return CodeCache{std::filesystem::path{root} / below};
    }
    return CodeCache{std::filesystem::path{}};
}

std::optional<std::string> CodeCache::find(std::string_view slot, std::string_view key) const {
    if (folder_.empty()) return std::nullopt;
    std::string entry;
    try {
        entry = read_file(file_of(slot));
    } catch (const BadInput&) {
        return std::nullopt;
    }
    const std::string_view body = std::string_view{entry}.substr(entry.find('\n') + 1);
    if (!body.starts_with(key)) return std::nullopt;
    const std::string_view code = body.substr(key.size());
    if (!entry.starts_with(entry_header(key, code))) return std::nullopt;
    return std::string{code};
}

void CodeCache::store(std::string_view slot, std::string_view key, std::string_view code) const {
    if (folder_.empty()) return;
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    const std::filesystem::path entry = file_of(slot);
    const std::filesystem::path temporary =
        entry.string() + "." + std::to_string(std::random_device{}());
    std::ofstream file{temporary, std::ios::binary};
    file << entry_header(key, code) << key << code;
    file.close();
    if (file) std::filesystem::rename(temporary, entry, error);
    std::filesystem::remove(temporary, error);
}

std::filesystem::path CodeCache::file_of(std::string_view slot) const {
    return folder_ / (digest(slot) + ".code");
}

}  // namespace demo::cook
