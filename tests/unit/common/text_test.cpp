#include "common/text.hpp"

#include <gtest/gtest.h>

namespace demo::test {
namespace {

using namespace std::string_view_literals;

TEST(Text, FollowsItsByteOrderMark) {
    for (const std::string_view bytes :
         {"é😀"sv, "\xEF\xBB\xBFé😀"sv, "\xFF\xFE\xE9\0\x3D\xD8\0\xDE"sv,
          "\xFE\xFF\0\xE9\xD8\x3D\xDE\0"sv, "\xFF\xFE\0\0\xE9\0\0\0\0\xF6\1\0"sv}) {
        EXPECT_EQ(decode_text(bytes), "é😀");
    }
    EXPECT_EQ(decode_text(""), "");
    EXPECT_EQ(decode_text("\xFF\xFE"), "");
}

TEST(Text, KeepsBinaryDataAfterAUtf8Header) {
    EXPECT_EQ(decode_text("\xEF\xBB\xBF:\n\xFF\0\x80"sv), ":\n\xFF\0\x80"sv);
}

TEST(Text, TakesANamedEncoding) { EXPECT_EQ(decode_text("\x80\xE9", {"windows-1252"}), "€é"); }

TEST(Text, RefusesWhatContradictsItsMark) {
    EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8:\0"sv), std::nullopt) << "half of a surrogate pair";
    EXPECT_EQ(decode_text("\xFF\xFE:\0:"sv), std::nullopt) << "half of a code unit";
}

}  // namespace
}  // namespace demo::test
