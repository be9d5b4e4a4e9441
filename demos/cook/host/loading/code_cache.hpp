#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace demo::cook {

/// Compiled code on disk, one file a slot. An entry holds its whole key and a checksum, so neither
/// a collision nor a damaged file can give wrong code. A folder that cannot be used only costs
/// time, and several programs may share one.
class CodeCache {
public:
    /// With an empty path, nothing is kept.
    explicit CodeCache(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// In $GLCU_CACHE_DIR, $XDG_CACHE_HOME/glcu or ~/.cache/glcu.
    [[nodiscard]] static CodeCache for_current_user();

    [[nodiscard]] std::optional<std::string> find(std::string_view slot,
                                                  std::string_view key) const;

    /// Replaces what the slot held.
    void store(std::string_view slot, std::string_view key, std::string_view code) const;

private:
    [[nodiscard]] std::filesystem::path file_of(std::string_view slot) const;

    std::filesystem::path folder_;
};

}  // namespace demo::cook
