#include "readers/io/fields.hpp"

#include <cmath>

namespace demo::volume {
namespace {

constexpr std::uint64_t largest_header = std::uint64_t{8} << 20U;
constexpr std::size_t most_header_lines = 200'000;
constexpr std::size_t longest_value = 4096;

std::string plain_key(std::string_view key) {
    std::string plain = lower_case(key);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '\t'; });
    return plain;
}

}  // namespace

Fields::Fields(Path path) : path_{std::move(path)} {
    InputFile file{path_, true};
    if (file.detect_packing() != Codec::raw) refuse(path_, "its header is packed; unpack it first");
    mark_size_ = file.position();
    start_ = file.read(std::min(file.remaining(), largest_header + 1));
}

std::optional<std::string> Fields::read_line() {
    if (position_ == start_.size()) return std::nullopt;
    const std::size_t end = std::min(start_.find_first_of("\r\n", position_), start_.size());
    std::string line;
    for (; position_ < end; ++position_) {
        line += start_[position_];
        // No-break spaces come from word processors and web pages.
        if (line.ends_with("\xC2\xA0")) line.replace(line.size() - 2, 2, " ");
    }
    position_ = std::min(end + (start_.compare(end, 2, "\r\n") == 0 ? 2 : 1), start_.size());
    if (++lines_ > most_header_lines || position_ > largest_header) {
        refuse(path_, "its header does not end within 8 MiB and 200000 lines");
    }
    return std::string{trim(line)};
}

std::string Fields::read_filled_line() {
    std::optional<std::string> line = read_line();
    while (line && line->empty()) line = read_line();
    return line.value_or("");
}

void Fields::add(std::string_view key, std::string_view value) {
    auto& held = values_.try_emplace(plain_key(key), trim(value)).first->second;
    if (held != trim(value)) held.reset();
}

bool Fields::has(std::string_view key) const { return values_.contains(plain_key(key)); }

std::string_view Fields::any_of(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
        if (has(key)) return key;
    }
    return *keys.begin();
}

const std::string& Fields::text(std::string_view key) const {
    const auto found = values_.find(plain_key(key));
    if (found == values_.end()) {
        refuse(path_, "its header is truncated or incomplete: it has no " + excerpt(key));
    }
    const std::optional<std::string>& value = found->second;
    if (!value) refuse(path_, "its header gives two values for " + excerpt(key));
    if (value->size() > longest_value) refuse(path_, excerpt(key) + " is too long");
    return *value;
}

std::vector<double> Fields::numbers(std::string_view key, std::size_t count) const {
    std::vector<double> values = to_numbers(split(text(key)));
    if (ignores_extra_numbers && values.size() > count) values.resize(count);
    if (values.size() != count) {
        refuse_value(
            key, count == 1 ? "a number" : std::to_string(count) + " numbers with spaces between");
    }
    return values;
}

std::vector<std::int64_t> Fields::integers(std::string_view key, std::size_t count) const {
    std::vector<std::int64_t> values;
    for (const double value : numbers(key, count)) {
        if (value != std::trunc(value)) refuse_value(key, "whole");
        if (std::abs(value) > 1e15) refuse_value(key, "within the limits");
        values.push_back(static_cast<std::int64_t>(value));
    }
    return values;
}

std::int64_t Fields::integer(std::string_view key, std::int64_t least, std::int64_t most) const {
    const std::int64_t value = integers(key, 1).front();
    if (value < least) refuse_value(key, "at least " + std::to_string(least));
    if (value > most) refuse_value(key, "at most " + std::to_string(most));
    return value;
}

std::optional<std::uint64_t> Fields::skip(std::string_view key) const {
    const std::int64_t count = has(key) ? integer(key, -1) : 0;
    if (count < 0) return std::nullopt;
    return count;
}

void Fields::refuse_value(std::string_view key, const std::string& expected) const {
    refuse(path_, std::string{key} + " is " + excerpt(text(key)) + ", and must be " + expected);
}

}  // namespace demo::volume
