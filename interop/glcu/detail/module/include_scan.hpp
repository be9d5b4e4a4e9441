#pragma once

// NVRTC does not report which files it read, so they are found by following #include lines.

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "glcu/detail/module/files.hpp"

namespace glcu::detail {

/// The file name in an #include line, with its opening < or ". Empty for any other line.
inline std::string_view included_name(std::string_view line) {
    const auto skip_blanks = [&] {
        line.remove_prefix(std::min<size_t>(line.find_first_not_of(" \t"), line.size()));
    };
    for (const std::string_view word : {"#", "include"}) {
        skip_blanks();
        if (!has_prefix(line, word)) return {};
        line.remove_prefix(word.size());
    }
    skip_blanks();
    if (!has_prefix(line, "<") && !has_prefix(line, "\"")) return {};
    const size_t end = line.find(line.front() == '<' ? '>' : '"', 1);
    return end == std::string_view::npos ? std::string_view{} : line.substr(0, end);
}

struct IncludeScan {
    std::vector<std::filesystem::path> folders;
    std::map<std::string, std::string_view> in_memory;
    std::vector<std::filesystem::path> found;

    /// Adds the files that `text` includes to `found`. `file` is the path of `text`.
    void scan(std::string_view text, const std::filesystem::path& file) {
        while (!text.empty()) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min<size_t>(line.size() + 1, text.size()));
            const std::string_view name = included_name(line);
            if (!name.empty()) follow(std::string{name.substr(1)}, name.front() == '"', file);
        }
    }

private:
    void follow(const std::string& name, bool quoted, const std::filesystem::path& from) {
        if (const auto header = in_memory.find(name); header != in_memory.end()) {
            // Emptying the header stops the recursion if headers include each other.
            scan(std::exchange(header->second, {}), name);
            return;
        }
        if (quoted && visit(from.parent_path() / name)) return;
        for (const std::filesystem::path& folder : folders) {
            if (visit(folder / name)) return;
        }
    }

    /// Scans the file unless that was done before. Returns whether it exists.
    bool visit(const std::filesystem::path& file) {
        std::error_code error;
        const std::filesystem::path real = std::filesystem::canonical(file, error);
        if (error || !is_file(real)) return false;
        for (const std::filesystem::path& known : found) {
            if (known == real) return true;
        }
        found.push_back(real);
        scan(without_byte_order_mark(read_file(real)), file);
        return true;
    }
};

}  // namespace glcu::detail
