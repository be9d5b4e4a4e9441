#include "common/text.hpp"
#include "cook/manifest/manifest.hpp"
#include "cook/manifest/parsing/json.hpp"

#include <algorithm>
#include <iterator>

namespace demo::cook {
namespace {

constexpr std::size_t max_json_depth = 64;

/// Builds the document from the parser's events. Json::parse() has no depth limit, accepts
/// duplicate keys, and takes time that is quadratic in the number of keys of an object.
class DocumentBuilder final : public Json::json_sax_t {
public:
    explicit DocumentBuilder(Json& root) : root_{&root} {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(std::int64_t value) override { return add(value); }
    bool number_unsigned(std::uint64_t value) override { return add(value); }
    bool number_float(double value, const std::string& /*text*/) override { return add(value); }
    bool string(std::string& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }

    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(std::move(open_.back().elements)); }

    bool start_object(std::size_t /*size*/) override { return open(); }
    bool key(std::string& name) override {
        open_.back().members.emplace_back(std::move(name), nullptr);
        return true;
    }
    bool end_object() override {
        auto& members = open_.back().members;
        std::erase_if(members, [](const auto& member) { return member.first.starts_with('$'); });
        std::vector<std::string_view> keys;
        keys.reserve(members.size());
        for (const auto& member : members) keys.emplace_back(member.first);
        std::ranges::sort(keys);
        if (const auto duplicate = std::ranges::adjacent_find(keys); duplicate != keys.end()) {
            throw BadInput{path() + "the key " + quote(*duplicate) + " appears twice"};
        }
        return close(
            Json::object_t(std::move_iterator{members.begin()}, std::move_iterator{members.end()}));
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::string_view message = error.what();  // "[json.exception.NAME] cause"
        throw BadInput{"not valid JSON: " + printable(message.substr(message.find(' ') + 1), 240)};
    }

private:
    /// An array or an object whose closing bracket is still to come. One vector stays empty.
    struct Container {
        Json::array_t elements;
        std::vector<std::pair<std::string, Json>> members;
    };

    /// The keys that lead to the innermost open container, each followed by ": ".
    [[nodiscard]] std::string path() const {
        std::string keys;
        for (const Container& outer : std::span{open_}.first(open_.size() - 1)) {
            if (!outer.members.empty()) keys += printable(outer.members.back().first, 80) + ": ";
        }
        return keys;
    }

    bool add(Json value) {
        if (open_.empty()) {
            *root_ = std::move(value);
        } else if (open_.back().members.empty()) {
            open_.back().elements.push_back(std::move(value));
        } else {
            open_.back().members.back().second = std::move(value);
        }
        return true;
    }

    bool open() {
        if (open_.size() == max_json_depth) {
            throw BadInput{"it is nested beyond " + std::to_string(max_json_depth) + " levels"};
        }
        open_.emplace_back();
        return true;
    }

    bool close(Json finished) {
        open_.pop_back();
        return add(std::move(finished));
    }

    Json* root_;
    std::vector<Container> open_;
};

Json parse_utf8(std::string_view text) {
    // The parser would treat a zero byte as the end of the input.
    if (text.find('\0') != std::string_view::npos) {
        throw BadInput{"not valid JSON: it has a zero byte; save it as UTF-8"};
    }
    Json root;
    DocumentBuilder builder{root};
    Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
    return root;
}

}  // namespace

Json parse_json(std::string_view text) {
    if (text.size() > max_text_megabytes << 20U) {
        throw BadInput{"it is larger than " + std::to_string(max_text_megabytes) + " MB"};
    }
    const std::optional<std::string> utf8 = decode_text(text);
    if (!utf8) throw BadInput{"it does not match its byte-order mark; save it as UTF-8"};
    return parse_utf8(*utf8);
}

}  // namespace demo::cook
