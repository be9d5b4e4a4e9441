#include "readers/io/data_files.hpp"

#include "common/text.hpp"

#include <algorithm>

namespace demo::volume {
namespace {

constexpr std::int64_t most_data_files = 100'000;

/// Returns the names that a pattern stands for, or none if the value is not a pattern. They are
/// formatted here, so that a pattern from a header never reaches printf.
std::vector<std::string> series_names(const Fields& fields, std::string_view key, Layout& layout) {
    const auto parts = search(fields.text(key), "^([^%]*)%([.0]?)([0-9]{0,2})[diu](.*)$");
    if (parts.empty()) return {};
    const std::string range = search(parts[4], "([ \t]+[-+]?[0-9]{1,10}){0,4}$").front();
    const std::vector<std::int64_t> numbers = to_numbers<std::int64_t>(split(range));
    const std::int64_t first = numbers.empty() ? 1 : numbers[0];
    const std::int64_t step = numbers.size() > 2 ? numbers[2] : 1;
    const std::int64_t count = numbers.size() < 2
                                   ? layout.axes.back().size
                                   : (step == 0 ? 0 : ((numbers[1] - first) / step) + 1);
    if (numbers.size() > 3) layout.file_axes = static_cast<std::size_t>(numbers[3]);
    if (count < 1 || count > most_data_files) {
        fields.refuse_value(key, "a series of 1 to " + std::to_string(most_data_files));
    }
    const std::size_t width = to_number<std::size_t>(parts[3]).value_or(0);
    const char padding = parts[2].empty() ? ' ' : '0';
    std::vector<std::string> names;
    for (std::int64_t number = first; std::ssize(names) < count; number += step) {
        std::string text = std::to_string(number);
        text.insert(number < 0 && padding == '0' ? 1 : 0, width - std::min(width, text.size()),
                    padding);
        names.push_back(parts[1] + text + parts[4].substr(0, parts[4].size() - range.size()));
    }
    return names;
}

}  // namespace

std::optional<Path> SiblingFiles::find(const std::string& name) {
    const std::optional<Path> plain = find_spelling(name, "");
    return plain ? plain : find_spelling(name, ".gz");
}

std::optional<Path> SiblingFiles::find_spelling(const std::string& name,
                                                const std::string& suffix) {
    std::string portable = std::string{trim(name, "\"'")} + suffix;
    if (portable == suffix || name.find('\0') != std::string::npos) return std::nullopt;
    std::ranges::replace(portable, '\\', '/');
    const Path folder = header_.parent_path();
    std::error_code ignored;
    for (const std::string& spelling :
         {name + suffix, portable, decode_text(portable, {"windows-1252"}).value_or(portable)}) {
        if (std::filesystem::exists(folder / spelling, ignored)) return folder / spelling;
    }
    // A relative folder is taken as intended. An absolute one probably comes from the machine that
    // wrote the header, so it is dropped.
    const Path path{portable};
    if (path.has_parent_path() && path.is_relative() && portable.find(":/") != 1 &&
        path.parent_path() != ".") {
        return std::nullopt;
    }
    if (by_lower_case_name_.empty()) {
        for (const auto& entry : std::filesystem::directory_iterator{folder / ".", ignored}) {
            const Path found = entry.path().filename();
            by_lower_case_name_.emplace(lower_case(found.string()), folder / found);
        }
    }
    const auto [first, end] = by_lower_case_name_.equal_range(lower_case(path.filename().string()));
    if (std::distance(first, end) != 1) return std::nullopt;
    return first->second;
}

bool is_file_list(std::string_view value) {
    const std::string lower = lower_case(value);
    return lower.starts_with("list") && trim(lower.substr(4), " \t0123456789d").empty();
}

void find_data_files(Fields& fields, std::string_view key, Layout& layout) {
    const std::string& value = fields.text(key);
    SiblingFiles siblings{layout.header};
    layout.file_axes = layout.axes.size() - 1;
    std::vector<std::string> names;
    if (is_file_list(value)) {
        layout.file_axes =
            to_number<std::size_t>(trim(lower_case(value), "listd \t")).value_or(layout.file_axes);
        while (auto line = fields.read_line()) {
            if (!line->empty()) names.push_back(std::move(*line));
        }
        if (names.empty()) refuse(layout.header, "it lists 0 data files");
    } else if (!siblings.find(value)) {
        names = series_names(fields, key, layout);
    }
    if (names.empty()) names = {value};
    for (const std::string& name : names) {
        auto found = siblings.find(name);
        if (!found) refuse(layout.header, "its data file '" + name + "' is missing");
        layout.files.push_back(std::move(*found));
    }
}

}  // namespace demo::volume
