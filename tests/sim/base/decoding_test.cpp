#include "tests/support/files.hpp"
#include "tests/support/reading.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::string_literals;

using testing::HasSubstr;
using testing::StartsWith;

std::string decoded(std::string_view bytes, const sim::EncodingName& encoding = {}) {
    return sim::decode(sim::Source{"f"}, bytes, encoding).text;
}

TEST(Decoding, UnicodeIsKnownByItsBomOrAsUtf8WhateverIsNamed) {
    for (const std::string& bytes :
         {"é 火\nb\n"s, "\ufeffé 火\r\n\ufeffb\r\n"s, "é 火\rb\r\r\n"s,
          as_utf16(u"\ufeffé 火\r\nb\r\n"), as_utf16(u"\ufeffé 火\nb\n", true),
          as_utf16(u"\ufeff\0é\0 \0火\0\n\0b\0\n\0"s)}) {
        EXPECT_EQ(decoded(bytes), "é 火\nb\n");
        EXPECT_EQ(decoded(bytes, "cp1251"), "é 火\nb\n");
    }
}

TEST(Decoding, AnyOtherEncodingMustBeNamed) {
    for (const auto& [encoding, name, text] : std::vector<std::array<std::string, 3>>{
             {"cp1252", "Gr\366\337e", "Größe"},
             {"windows-1250", "\257ycie", "Życie"},
             {"cp866", "\207\244\256\340\256\242\354\245", "Здоровье"},
             {"gbk", "\311\372\303\374\326\265", "生命值"},
             {"big5", "\305\351\244O\273P\305@\245\322", "體力與護甲"},
             {"cp932", "\203X\203^\203~\203i", "スタミナ"},
             {"euc-kr", "\303\274\267\302\310\270\272\271", "체력회복"},
         }) {
        EXPECT_EQ(decoded(name, encoding), text);
        EXPECT_FALSE(sim::is_readable(decoded(name)));
    }
    EXPECT_EQ(decoded(as_utf16(u"ab"), "utf-16le"), "ab");
    EXPECT_THAT(complaints_about(as_utf16(u"ab")), HasSubstr("add --encoding utf-16le"));
    EXPECT_THAT(error_of("name: caf\xe9", {.encoding = "ansii"}),
                HasSubstr("unknown encoding 'ansii'"));
}

TEST(Decoding, BadBytesSpoilOnlyThemselves) {
    EXPECT_EQ(decoded("火\xe9\n火\xe7\x81"), "火\ufffd\n火\ufffd");
    EXPECT_EQ(decoded("\xff\xfe\x00\xd8\n\0a\0b"s), "\ufffd\na\ufffd");
    EXPECT_EQ(decoded(std::string(5000, '\xe9'), "cp1252").size(), 10000);
}

TEST(Decoding, CommentsMayBeInAnyCodePageButNamesMayNot) {
    const std::string start = "players: {p1: {}} # caf\xe9\nabilities:\n  A:\n    script: |\n"
                              "      -- caf\xe9\n      ";
    EXPECT_THAT(load_text(start + "commit()").warnings, testing::IsEmpty());
    for (const char* code : {"print('caf\xe9')", "print('caf\xe9\\n')", "print(\xe9)"}) {
        EXPECT_THAT(error_of(start + code),
                    testing::AllOf(StartsWith("6:1"), HasSubstr("is not valid text")));
    }
    const std::string named = "players: {p1: {}}\nname: caf\xe9";
    EXPECT_THAT(error_of(named), StartsWith("2:7: 'caf\ufffd' is not valid text; save the file"));
    EXPECT_EQ(load_text(named, {.encoding = "cp1252"}).name, "café");
}

TEST(Decoding, AccentsAndNoBreakSpacesAreLeftAsTheyAre) {
    TempFolder folder;
    folder.write("e\u0301.yaml", "abilities:\n  A:\n    script: print('a\u00a0b')");
    const sim::Scenario scenario =
        sim::load_scenario(folder.write("s.yaml", "include: e\u0301.yaml"));
    EXPECT_EQ(scenario.scripts.at(0).text, "print('a\u00a0b')");
}

TEST(Decoding, ANoBreakSpaceThatWouldChangeTheMeaningIsNamed) {
    for (const std::string_view second_line :
         {"npcs:\n_ a: {}", "npcs: {a:_{}}", "seed:_5\nname: a", "seed: 5_", "name: a_# b",
          "tags: [A,_B]", "tags:\n-_A", "tags: [A_B]", "network: {pings: 5_6}", "seed: 1_000",
          "abilities: {A: {script: 'local_a'}}"}) {
        EXPECT_THAT(error_of("players: {p1: {}}\n" + sim::replaced(second_line, "_", "\u00a0")),
                    HasSubstr("no-break space"))
            << second_line;
    }
}

TEST(Decoding, AScenarioMayHaveSpacedUnitsAndChineseNames) {
    const sim::Scenario scenario = load_text(
        as_utf16(u"\ufeffplayers: {玩家: {}}\r\nnetwork: {rtt: 100\u00a0ms, loss: 2 %}\r\n"));
    EXPECT_EQ(scenario.clients.at(0).player, "玩家");
    EXPECT_EQ(scenario.clients.at(0).link.up.delay, Duration{50'000});
    EXPECT_EQ(scenario.clients.at(0).link.up.loss, 0.02);
}

TEST(Decoding, WhatIsNotTextSaysHowToExportIt) {
    EXPECT_THAT(complaints_about("PK\x03\x04xl/"), testing::HasSubstr("save the sheet as CSV"));
    EXPECT_THAT(complaints_about("\xc1\x83\x2a\x9e"), testing::HasSubstr("an Unreal asset"));
    EXPECT_THAT(complaints_about("12\n34\0\n"s), testing::StartsWith("f:2:1: this line has a NUL"));
}

} // namespace
} // namespace laglab::test
