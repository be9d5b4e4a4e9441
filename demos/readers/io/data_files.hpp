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

    /// Tries the name unchanged, then with backslashes as slashes, then decoded as Windows-1252.
    /// The last resort is a case-insensitive search for the file name in the header's folder.
    std::optional<std::filesystem::path> find(const std::string& name);

private:
    std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& name);

    std::filesystem::path folder_;
    std::multimap<std::string, std::filesystem::path> by_lower_case_name_;
};

/// Whether the value is "LIST", optionally with each file's dimension. The file names then follow
/// in the header.
bool is_file_list(std::string_view value);

/// Returns the data files that the field `key` refers to. Its value is one name, or LIST for the
/// header's remaining lines, or a pattern with the first number, last number and step, such as
/// "slice%03d.raw 1 40 1".
std::vector<std::filesystem::path> find_data_files(Fields& fields, std::string_view key);

}  // namespace demo::volume
