#pragma once

#include "readers/io/fields.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace demo::volume {

/// Finds the files that a header names, also when the names were written on another system.
class SiblingFiles {
public:
    explicit SiblingFiles(const std::filesystem::path& header) : folder_{header.parent_path()} {}

    /// Tries the name as it is, then with slashes for backslashes and as Windows-1252, and last
    /// as a name beside the header, in any case.
    std::optional<std::filesystem::path> find(const std::string& name);

private:
    std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& name);

    std::filesystem::path folder_;
    std::multimap<std::string, std::filesystem::path> by_lower_case_name_;
};

/// The value is "LIST", with or without the dimension of each file: the names follow.
bool is_file_list(std::string_view value);

/// The files that `key` stands for: one name, the header's remaining lines, or a pattern with
/// its first number, last number and step, such as "slice%03d.raw 1 40 1".
std::vector<std::filesystem::path> find_data_files(Fields& fields, std::string_view key);

}  // namespace demo::volume
