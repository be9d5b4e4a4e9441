#include "readers/decoder/stack.hpp"

#include <algorithm>
#include <set>

namespace demo::volume {
namespace {

constexpr std::string_view digits = "0123456789";

/// Whether the dots between digits are decimal points. They are not in a UID such as 1.2.840, nor
/// where 1.9 is followed by 1.10.
bool has_decimal_points(const std::vector<std::string>& names) {
    std::set<std::size_t> lengths;
    bool padded = false;
    for (const std::string& name : names) {
        const auto fraction = search(name, "[0-9]\\.([0-9]+)(\\.[0-9])?[^.]*$");
        if (fraction.empty()) continue;
        if (!fraction[2].empty()) return false;
        lengths.insert(fraction[1].size());
        padded = padded || (fraction[1].size() > 1 && fraction[1].ends_with('0'));
    }
    return !padded || lengths.size() == 1;
}

}  // namespace

void sort_by_numbers(std::vector<Path>& files) {
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(),
                           [](const Path& file) { return lower_case(file.stem().string()); });
    const bool decimal = has_decimal_points(names);
    const std::set<std::string> all{names.begin(), names.end()};
    // A hyphen is a minus sign if it follows no word, or if another name has a digit in its place.
    // It is a separator after a number, and in a series that counts from "-0".
    const auto is_minus = [&](const std::string& before) {
        const char last = before.empty() ? '_' : before.back();
        return digits.find(last) == std::string_view::npos && !all.contains(before + "-0") &&
               (last == '_' || last == '=' ||
                all.lower_bound(before + '0') != all.lower_bound(before + ':'));
    };
    using Key = std::vector<std::pair<std::string, long double>>;
    std::vector<std::pair<Key, Path>> sorted;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const std::string& name = names[index];
        const auto end_of_digits = [&](std::size_t at) {
            return std::min(name.find_first_not_of(digits, at), name.size());
        };
        Key key;
        for (std::size_t at = 0, end = 0; at < name.size(); at = end) {
            std::size_t start = std::min(name.find_first_of(digits, at), name.size());
            end = end_of_digits(start);
            if (decimal && name[end] == '.') end = end_of_digits(end + 1);
            if (start > at && start < end && name[start - 1] == '-' &&
                is_minus(name.substr(0, start - 1)))
                --start;
            key.emplace_back(
                name.substr(at, start - at),
                to_number<long double>(name.substr(start, end - start)).value_or(-HUGE_VALL));
        }
        sorted.emplace_back(std::move(key), files[index]);
    }
    std::ranges::sort(sorted);
    std::ranges::transform(sorted, files.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace demo::volume
