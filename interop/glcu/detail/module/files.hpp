#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "glcu/detail/base/platform.hpp"
#include "glcu/detail/base/text.hpp"
#include "glcu/detail/module/strings.hpp"

namespace glcu::detail {

inline bool is_file(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

/// Reads a whole regular file. Pipes and devices are refused, because they may never end.
inline std::string read_file(const std::filesystem::path& path) {
    const auto refuse = [&](const Text& cause) {
        fail(Reason::unreadable_file, {"cannot read ", path.string(), ": ", cause});
    };
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error == std::errc::not_supported) refuse("it is not a regular file");
    if (error) refuse(error.message());
    if (size >> 31U != 0) refuse("it has 2 GiB or more, which is too much for code");

    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file{open_for_reading(path.c_str()), close};
    if (!file) refuse(std::generic_category().message(errno));
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) refuse(std::generic_category().message(errno));
    return bytes;
}

}  // namespace glcu::detail
