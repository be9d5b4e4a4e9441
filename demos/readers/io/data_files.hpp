#pragma once

#include "readers/io/fields.hpp"
#include "readers/io/layout.hpp"

namespace demo::volume {

/// Finds the files that a header names, also when the names were written on another system.
class SiblingFiles {
public:
    explicit SiblingFiles(Path header) : header_{std::move(header)} {}

    /// Tries the name unchanged, then with backslashes as slashes, then decoded as Windows-1252,
    /// then in any case in the header's folder. Then it tries all of that with ".gz" added.
    std::optional<Path> find(const std::string& name);

private:
    std::optional<Path> find_spelling(const std::string& name, const std::string& suffix);

    Path header_;
    std::multimap<std::string, Path> by_lower_case_name_;
};

/// Whether the value is "LIST", optionally with each file's dimension. The file names then follow
/// in the header.
bool is_file_list(std::string_view value);

/// Sets the layout's data files from the field `key`. Its value is one name, or LIST for the
/// header's remaining lines, or a pattern that may be followed by the first number, the last number
/// and the step, such as "slice%03d.raw 1 40 1".
void find_data_files(Fields& fields, std::string_view key, Layout& layout);

}  // namespace demo::volume
