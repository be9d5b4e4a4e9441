#include "cook/manifest/parsing/readers.hpp"

#include <algorithm>

namespace demo::cook {
namespace {

/// Names that a member cannot have: the keywords of C and C++, the lower-case macros of their
/// standard libraries, and the generated header's own types.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl complex concept const const_cast consteval"
    " constexpr constinit continue decltype default delete do double dynamic_cast else enum errno"
    " explicit export extern false float for friend goto if imaginary inline int linux long mutable"
    " namespace new noexcept noreturn not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires restrict return short signed sizeof static static_assert"
    " static_cast stderr stdin stdout struct switch template this thread_local throw true try"
    " typedef typeid typename typeof union unix unsigned using virtual void volatile wchar_t while"
    " xor xor_eq Inputs Outputs ";

bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_letter(char letter) { return is_lower(letter) || (letter >= 'A' && letter <= 'Z'); }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace

std::string member_name(std::string_view name) {
    std::string member{name};
    std::ranges::replace(member, ':', '_');
    std::ranges::replace(member, '.', '_');
    const auto allowed = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    if (member.empty() || member.size() > 128 || is_digit(member.front()) ||
        !std::ranges::all_of(member, allowed)) {
        throw BadInput{
            "a name is up to 128 of A-Z, a-z, 0-9, '_', ':' and '.', and starts with no digit"};
    }
    if (member.front() == '_') return "m" + member;
    const bool like_macro = member.size() > 2 && std::ranges::none_of(member, is_lower);
    const bool reserved = like_macro || member.starts_with("Glcu") || member.starts_with("cuda") ||
                          member.starts_with("M_") ||
                          reserved_words.find(" " + member + " ") != std::string_view::npos;
    return reserved ? member + "_" : member;
}

}  // namespace demo::cook
