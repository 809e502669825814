#include "tests/support/files.hpp"
#include "tests/support/reading.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using namespace std::string_literals;

sim::DecodedText decoded(std::string_view bytes) {
    return sim::decode(sim::Source{"f"}, bytes);
}

TEST(Decoding, EveryFormOfUnicodeGivesTheSameText) {
    for (const std::string& bytes :
         {"é 火\nb\n"s, "\ufeffé 火\r\nb\r\n"s, "e\u0301\u00a0火\rb\r\r\n"s,
          as_utf16(u"\ufeffé 火\r\nb\r\n"), as_utf16(u"\ufeffé 火\nb\n", true),
          as_utf16(u"é 火\nb\n"), as_utf16(u"é 火\nb\n", true)}) {
        EXPECT_EQ(decoded(bytes).text, "é 火\nb\n");
        EXPECT_FALSE(decoded(bytes).is_guess);
    }
}

TEST(Decoding, OneNameIsEnoughToGuessACodePage) {
    for (const auto& [bytes, text] : std::vector<std::pair<std::string, std::string>>{
             {"Set.D\351fense sp\351ciale,1", "Set.Défense spéciale,1"},
             {"Set.Gr\366\337e,1", "Set.Größe,1"},
             {"Set.\307\344\356\360\356\342\374\345,1", "Set.Здоровье,1"},
             {"Set.\207\244\256\340\256\242\354\245,1", "Set.Здоровье,1"},
             {"Set.\311\372\303\374\326\265,1", "Set.生命值,1"},
             {"Set.\305\351\244O\273P\305@\245\322,1", "Set.體力與護甲,1"},
             {"Set.\203X\203^\203~\203i,1", "Set.スタミナ,1"},
             {"Set.\303\274\267\302\310\270\272\271,1", "Set.체력회복,1"},
         }) {
        EXPECT_EQ(decoded(bytes).text, text);
        EXPECT_TRUE(decoded(bytes).is_guess);
    }
}

TEST(Decoding, AGuessThatANameDependsOnIsAWarning) {
    EXPECT_THAT(load_text("# caf\xe9\nplayers: {p1: {}}").warnings, testing::IsEmpty());
    const sim::Scenario scenario = load_text("players: {p1: {}}\nname: caf\xe9");
    EXPECT_EQ(scenario.name, "café");
    EXPECT_THAT(scenario.warnings,
                testing::ElementsAre(testing::HasSubstr(
                    ":2:7: warning: the file is not UTF-8, so it was read as windows-1252")));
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
