#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace demo::cook {

/// A disk cache of compiled code, with one file per slot. Each entry stores its full key and a
/// checksum, so a hash collision or a damaged file never yields the wrong code. If the folder
/// cannot be used, every lookup is simply a miss. Several programs may share a folder.
class CodeCache {
public:
    /// An empty path disables the cache.
    explicit CodeCache(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// The cache in $GLCU_CACHE_DIR, or else in $XDG_CACHE_HOME/glcu or ~/.cache/glcu.
    [[nodiscard]] static CodeCache for_current_user();

    [[nodiscard]] std::optional<std::string> find(std::string_view slot,
                                                  std::string_view key) const;

    /// Replaces the slot's entry.
    void store(std::string_view slot, std::string_view key, std::string_view code) const;

private:
    [[nodiscard]] std::filesystem::path file_of(std::string_view slot) const;

    std::filesystem::path folder_;
};

}  // namespace demo::cook
