#include "readers/io/data_files.hpp"

#include "common/text.hpp"
#include "readers/io/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>

namespace demo::volume {
namespace {

constexpr std::int64_t most_data_files = 100'000;

/// A series of numbered file names. They are formatted here, so that a pattern from a header never
/// reaches printf.
struct Series {
    std::string before;
    std::string after;
    std::size_t width = 0;
    char padding = ' ';
    std::int64_t first = 0;
    std::int64_t step = 1;
    std::int64_t count = 0;

    [[nodiscard]] std::string name(std::int64_t index) const {
        const std::int64_t number = first + (index * step);
        std::string text = std::to_string(number);
        const std::size_t missing = width - std::min(width, text.size());
        text.insert(number < 0 && padding == '0' ? 1 : 0, missing, padding);
        return before + text + after;
    }
};

std::optional<Series> parse_series(std::string_view value) {
    constexpr auto none = std::string_view::npos;
    const std::size_t percent = value.find('%');
    if (percent == none) return std::nullopt;
    const std::size_t letter = value.find_first_not_of(".0123456789", percent + 1);
    if (letter == none || std::string_view{"diu"}.find(value[letter]) == none) return std::nullopt;
    const std::string_view flags = value.substr(percent + 1, letter - percent - 1);
    const auto width = flags.empty() ? 0 : to_number<std::uint8_t>(flags.substr(flags[0] == '.'));

    std::string_view after = value.substr(letter + 1);
    std::vector<std::int64_t> numbers;
    for (std::size_t gap = 0; numbers.size() < 4 && (gap = after.find_last_of(blanks)) != none;) {
        const auto number = to_number<int>(after.substr(gap + 1));
        if (!number) break;
        numbers.insert(numbers.begin(), *number);
        after = after.substr(0, after.find_last_not_of(blanks, gap) + 1);
    }
    if (numbers.size() == 2) numbers.push_back(1);
    if (!width || numbers.size() < 3 || numbers[2] == 0) return std::nullopt;
    return Series{.before = std::string{value.substr(0, percent)},
                  .after = std::string{after},
                  .width = *width,
                  .padding = flags.starts_with('0') || flags.starts_with('.') ? '0' : ' ',
                  .first = numbers[0],
                  .step = numbers[2],
                  .count = ((numbers[1] - numbers[0]) / numbers[2]) + 1};
}

}  // namespace

std::optional<std::filesystem::path> SiblingFiles::find(const std::string& name) {
    std::string portable{trim(name, "\"'")};
    if (portable.empty() || name.find('\0') != std::string::npos) return std::nullopt;
    std::ranges::replace(portable, '\\', '/');
    const std::string recoded = decode_text(portable, {"windows-1252"}).value_or(portable);
    std::error_code ignored;
    for (const std::string& spelling : {name, portable, recoded}) {
        if (std::filesystem::exists(folder_ / spelling, ignored)) return folder_ / spelling;
    }
    // A relative folder is taken as intended. An absolute one probably comes from the machine that
    // wrote the header, so it is dropped.
    const std::filesystem::path path{portable};
    if (path.has_parent_path() && path.is_relative() && portable.find(":/") != 1 &&
        path.parent_path() != ".") {
        return std::nullopt;
    }
    return find_in_any_case(path.filename());
}

std::optional<std::filesystem::path> SiblingFiles::find_in_any_case(
    const std::filesystem::path& name) {
    if (by_lower_case_name_.empty()) {
        std::error_code ignored;
        for (const auto& entry : std::filesystem::directory_iterator{folder_ / ".", ignored}) {
            const std::filesystem::path found = entry.path().filename();
            by_lower_case_name_.emplace(lower_case(found.string()), folder_ / found);
        }
    }
    const auto [first, end] = by_lower_case_name_.equal_range(lower_case(name.string()));
    if (std::distance(first, end) != 1) return std::nullopt;
    return first->second;
}

bool is_file_list(std::string_view value) {
    const std::string lower = lower_case(value);
    return lower.starts_with("list") && trim(lower.substr(4), " \t0123456789d").empty();
}

std::vector<std::filesystem::path> find_data_files(Fields& fields, std::string_view key) {
    const std::filesystem::path& header = fields.file().path();
    SiblingFiles siblings{header};
    std::vector<std::filesystem::path> files;
    const auto add = [&](const std::string& name) {
        auto found = siblings.find(name);
        if (!found) refuse(header, "its data file '" + name + "' is missing");
        files.push_back(std::move(*found));
    };
    const std::string& value = fields.text(key);
    if (is_file_list(value)) {
        for (const std::string& name : fields.read_rest()) add(name);
    } else if (const std::optional<Series> series = parse_series(value)) {
        if (series->count < 1 || series->count > most_data_files) {
            fields.refuse_value(key, "a series of 1 to " + std::to_string(most_data_files));
        }
        for (std::int64_t index = 0; index < series->count; ++index) add(series->name(index));
    } else {
        add(value);
    }
    return files;
}

}  // namespace demo::volume
