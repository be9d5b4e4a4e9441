#pragma once

// Header-only, so that tools that link no OpenGL can use it.

#include "common/errors.hpp"

#include <array>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

namespace demo {

/// Returns the extension with its dot, such as ".jpg" for PHOTO.JPG.
[[nodiscard]] inline std::string lower_case_extension(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

/// Reads a whole file or pipe. Throws `BadInput`, with the path and the cause, if it cannot be read
/// or is larger than `max_megabytes`.
[[nodiscard]] inline std::string read_file(const std::filesystem::path& path,
                                           std::uintmax_t max_megabytes = 4096) {
    const auto fail = [&](const std::string& cause) {
        throw BadInput{"cannot read " + path.string() + ": " + cause};
    };
    const auto check_size = [&](std::uintmax_t size) {
        if (size > max_megabytes << 20U) {
            fail("it is larger than " + std::to_string(max_megabytes) + " MB");
        }
    };

    std::string bytes;
    std::error_code unknown_size;
    if (const auto size = std::filesystem::file_size(path, unknown_size); !unknown_size) {
        check_size(size);
        bytes.reserve(size);
    }
    std::ifstream file{path, std::ios::binary};
    std::array<char, 65536> chunk{};
    while (file) {
        file.read(chunk.data(), chunk.size());
        const auto count = static_cast<std::size_t>(file.gcount());
        check_size(bytes.size() + count);
        bytes.append(chunk.data(), count);
    }
    if (!file.eof()) fail(std::generic_category().message(errno));
    return bytes;
}

}  // namespace demo
