#pragma once

#include "readers/io/input_file.hpp"

#include <map>

namespace demo::volume {

/// The keys and values of a text header. Keys match regardless of case and spaces, and unknown keys
/// are ignored. Every failure throws a `BadInput` that names the key.
class Fields {
public:
    explicit Fields(Path path);

    /// The header's next line, trimmed, or nothing at the end of the file. A line may end in LF,
    /// CRLF or CR.
    std::optional<std::string> read_line();

    /// The next line that is not blank, or an empty string at the end of the file.
    std::string read_filled_line();

    void add(std::string_view key, std::string_view value);

    [[nodiscard]] bool has(std::string_view key) const;

    /// Returns the first of these synonyms that the header has, or the first one if it has none.
    [[nodiscard]] std::string_view any_of(std::initializer_list<std::string_view> keys) const;

    [[nodiscard]] const std::string& text(std::string_view key) const;
    [[nodiscard]] std::vector<double> numbers(std::string_view key, std::size_t count) const;
    [[nodiscard]] std::vector<std::int64_t> integers(std::string_view key, std::size_t count) const;
    [[nodiscard]] std::int64_t integer(std::string_view key, std::int64_t least,
                                       std::int64_t most = INT64_MAX) const;

    /// Returns the number of bytes to skip before the data, or 0 if the key is absent. Returns
    /// nothing for -1, which means that the data is at the end of the file.
    [[nodiscard]] std::optional<std::uint64_t> skip(std::string_view key) const;

    [[noreturn]] void refuse_value(std::string_view key, const std::string& expected) const;

    [[nodiscard]] const Path& path() const { return path_; }

    /// The offset in the file of the first line that has not been read.
    [[nodiscard]] std::uint64_t position() const { return mark_size_ + position_; }

    bool ignores_extra_numbers = false;

private:
    Path path_;
    std::string start_;  ///< The part of the file that the header must fit in.
    std::size_t mark_size_ = 0;
    std::size_t position_ = 0;
    std::size_t lines_ = 0;
    std::map<std::string, std::optional<std::string>> values_;  ///< Unset if given in two ways.
};

}  // namespace demo::volume
