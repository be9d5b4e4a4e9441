#include "cook/manifest/parsing/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

namespace demo::cook {
namespace {

/// Builds the tree from the parser's events, so that too deep a file stops at the first excess.
class Builder final : public nlohmann::json::json_sax_t {
public:
    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override {
        return std::in_range<std::int64_t>(value) ? add(static_cast<std::int64_t>(value))
                                                  : add(value);
    }
    bool number_float(double value, const std::string& /*text*/) override { return add(value); }
    bool string(std::string& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }

    bool start_array(std::size_t /*size*/) override { return open<Json::List>(); }
    bool end_array() override { return close(); }
    bool start_object(std::size_t /*size*/) override { return open<Json::Object>(); }
    bool key(std::string& name) override {
        fields().emplace_back().key = std::move(name);
        return true;
    }
    bool end_object() override {
        std::erase_if(fields(), [](const JsonField& field) { return field.key.starts_with('$'); });
        std::vector<std::string_view> keys;
        for (const JsonField& field : fields()) keys.emplace_back(field.key);
        std::ranges::sort(keys);
        if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
            throw BadInput{path() + "the key " + cite(*twice) + " appears twice"};
        }
        return close();
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string_view message = error.what();  // "[json.exception.NAME] cause"
        throw BadInput{"not valid JSON: " + printable(message.substr(message.find(' ') + 1), 240)};
    }

    Json take() { return std::move(root_); }

private:
    Json::Object& fields() { return std::get<Json::Object>(open_.back().data); }

    /// The keys that lead to the innermost open value.
    [[nodiscard]] std::string path() const {
        std::string keys;
        for (const Json& outer : std::span{open_}.first(open_.size() - 1)) {
            if (outer.is<Json::Object>()) keys += printable(outer.object().back().key, 80) + ": ";
        }
        return keys;
    }

    /// Where the next value goes.
    Json& slot() {
        if (open_.empty()) return root_;
        auto* list = std::get_if<Json::List>(&open_.back().data);
        return list != nullptr ? list->emplace_back() : fields().back().value;
    }

    template <class T>
    bool add(T value) {
        slot().data.emplace<T>(std::move(value));
        return true;
    }

    template <class Container>
    bool open() {
        if (open_.size() == most_json_levels) {
            throw BadInput{"it is nested beyond " + std::to_string(most_json_levels) + " levels"};
        }
        open_.emplace_back().data.emplace<Container>();
        return true;
    }

    bool close() {
        Json finished = std::move(open_.back());
        open_.pop_back();
        slot() = std::move(finished);
        return true;
    }

    std::vector<Json> open_;
    Json root_;
};

/// Windows PowerShell writes UTF-16 when output is sent to a file.
std::string from_utf16(std::string_view bytes) {
    const std::size_t low = bytes.starts_with('\xFF') ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + low]) +
                                       static_cast<unsigned char>(bytes[at + 1 - low]) * 256);
    }
    try {
        const std::u8string text = std::filesystem::path{units}.u8string();
        return {text.begin(), text.end()};
    } catch (const std::filesystem::filesystem_error&) {
        throw BadInput{"it starts as UTF-16 but is not; save it as UTF-8"};
    }
}

Json parse_utf8(std::string_view text) {
    // The parser would take a zero byte for the end.
    if (text.find('\0') != std::string_view::npos) {
        throw BadInput{"not valid JSON: it has a zero byte; save it as UTF-8"};
    }
    Builder builder;
    nlohmann::json::sax_parse(text, &builder, nlohmann::json::input_format_t::json,
                              /*strict=*/true, /*ignore_comments=*/true);
    return builder.take();
}

}  // namespace

Json parse_json(std::string_view text) {
    if (text.size() > most_json_bytes) throw BadInput{"it is larger than 16 MB"};
    const bool utf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    return utf16 ? parse_utf8(from_utf16(text)) : parse_utf8(text);
}

}  // namespace demo::cook
