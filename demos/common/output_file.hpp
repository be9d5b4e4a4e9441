#pragma once

// Header-only, so that tools that link no OpenGL can use it.

#include "common/errors.hpp"

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace demo {

/// Throws `BadInput` if `path` is a folder, if its folder is missing, or if it is one of `inputs`.
/// It compares the files and not their names, so links and other spellings of a path are caught.
inline void check_output(const std::filesystem::path& path,
                         const std::vector<std::filesystem::path>& inputs = {}) {
    std::error_code ignored;
    const std::string start = "cannot write " + path.string() + ": ";
    if (std::filesystem::is_directory(path, ignored)) throw BadInput{start + "it is a folder"};
    if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored)) {
        throw BadInput{start + "there is no folder " + path.parent_path().string()};
    }
    for (const std::filesystem::path& input : inputs) {
        if (std::filesystem::equivalent(path, input, ignored)) {
            throw BadInput{start + "that would overwrite the input " + input.string()};
        }
    }
}

}  // namespace demo
