#include "tests/support/reading.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

void expect_complaints(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [text, complaint] : cases) {
        EXPECT_THAT(complaints_about(text), testing::StartsWith(complaint)) << text;
    }
}

TEST(AttributeTable, IsTheSameHoweverItWasSaved) {
    for (const std::string_view text : {
             "---,BaseValue,MinValue,MaxValue\nBody.Health,1250.5,-1,2000\n",
             "Name,BaseValue,MinValue,MaxValue,Info\r\n\"Body.Health\",\"1,250.5\",\"-1\",\"2,"
             "000\",\"a \"\"b\"\",\nc\"",
             "Stats, v2;;;\n\n;base value;MIN_VALUE;maxvalue;\n Body.Health ; 1.250,5 "
             ";\u22121;2.000;\n;;;;\n",
             "sep=|\n---|BaseValue|MinValue|MaxValue\nBody.Health|1 250,5|-1|2E+03\n",
             "MaxValue\tMinValue\tBaseValue\tAttribute\n2000\t-1\t1250,5\tBody.Health\n",
             "// "
             "exported\n[\n\t{\"MaxValue\":2000,\"Name\":\"Body.Health\",\"BaseValue\":\"1250.5\","
             "\"MinValue\":-1 /* low */, \"Info\": {\"a\": [1]}}\n]",
             "---;BaseValue;MinValue;MaxValue\nBody.Health;1\u00a0250,5;-1;2\u202f000\n",
             "---,BaseValue,MinValue,MaxValue,Uwagi\xea\nBody.Health,1250.5,-1,2000,5\" \xbfycia\n",
         }) {
        SCOPED_TRACE(text);
        EXPECT_EQ(complaints_about(text), "");
        const auto rows = read_as<sim::AttributeTable>(text).rows;
        ASSERT_EQ(rows.size(), 1);
        EXPECT_EQ(std::tie(rows[0].set, rows[0].attribute, rows[0].base, rows[0].min, rows[0].max),
                  std::tuple("Body", "Health", 1250.5F, -1.0F, 2000.0F));
    }
}

TEST(AttributeTable, WhatIsAmbiguousOrWrongIsNamedWithItsLine) {
    expect_complaints({
        {"---,BaseValue\nA.B,\"1,250\"\n", "f:2:5: '1,250' may be 1250 or 1.25"},
        {"---;BaseValue\nA.B;1.250\n", "f:2:5: '1.250' may be 1.25 or 1250"},
        {"---,BaseValue\nA.B,12,5\n",
         "f:2:8: this row has 3 cells, and the header on line 1 has 2"},
        {"---,BaseValue\nA.B,#REF!\n", "f:2:5: expected a number for the BaseValue of 'A.B'"},
        {"---,BaseValue\nA.B,nan\n", "f:2:5: expected a number"},
        {"---,BaseValue\nA.B,1\n\na.b,2\n", "f:4:1: 'a.b' is already given on line 2"},
        {"---,BaseValue\nHealth,1\n", "f:2:1: expected a row name such as"},
        {"---,BaseValue\nA.B,\"1\nA.C,\"2\"\n", "f:2:5: this quote is never closed"},
        {"---,MaxValue\nA.B,1\n", "f:1:1: an attribute table needs a column called BaseValue"},
        {"---,BaseValue\n", "f:1:1: this table has a header, but no rows"},
        {"---,BaseValue\nA.B,\n", "warning f:2:1: 'A.B' has no BaseValue"},
        {"Name,Damage,Range\nSword,10,2\nBow,5,30\n", "f:1:1: cannot tell what a file is"},
        {"---,BaseValue\nA.\xafycie,1\nA.\xa3ycie,2\n", "f:2:1: 'A.\ufffdycie' is not valid text"},
        {"---;BaseValue\nA.B;1\xa0"
         "250\n",
         "f:2:5: '1\ufffd250' is not valid text"},
        {"[\n {\"Name\": \"A.B\",\n  \"BaseValue\": true\n}]", "f:3:1: expected a number"},
        {"[\n {\"Name\": \"A.B\",\n  \"BaseValue\": 1,\n}]", "f:4:1: this is not valid JSON"},
        {"[{\"BaseValue\": 1,\n \"BaseValue\": 2}]", "f:2:1: 'BaseValue' appears twice"},
        {"[{\"BaseValue\": 1},\n 5]", "f:2:1: expected a row such as"},
        {"[]", "f:1:1: this table has no rows"},
        {" \n", "f:1:1: this file is empty"},
    });
}

TEST(CurveTable, IsTheSameHoweverItWasSaved) {
    for (const std::string_view text : {
             "---,0,2.5,10\nHero.Power,1,1.125,40\n",
             "Growth\n -6, 0, 2.5, 10\nHero.Power, 1, 1.125, 40",
             "Exported;2031\nStat:Level;0;2,5;10\nHero.Power;1;1,125;40\n",
             "10,2.5,0,---\n40,1.125,1,Hero.Power\n",
             R"([{"10": 40, "Name": "Hero.Power", "0": 1, "2.5": 1.125}])",
         }) {
        SCOPED_TRACE(text);
        EXPECT_EQ(complaints_about(text), "");
        const auto rows = read_as<sim::CurveTable>(text).rows;
        ASSERT_EQ(rows.size(), 1);
        EXPECT_EQ(rows[0].curve.name, "Hero.Power");
        EXPECT_THAT(rows[0].curve.points, ElementsAre(Pair(0, 1), Pair(2.5, 1.125), Pair(10, 40)));
    }
}

TEST(CurveTable, OfOneLevelMayHaveATitleWithAComma) {
    EXPECT_THAT(read_as<sim::CurveTable>("Growth, 2031\nStat;1\nA;1,5\n").rows.at(0).curve.points,
                ElementsAre(Pair(1, 1.5)));
}

TEST(CurveTable, WhatIsAmbiguousOrWrongIsNamedWithItsLine) {
    const std::string short_row = "---,1,5,9\nA,10,20\n";
    EXPECT_THAT(read_as<sim::CurveTable>(short_row).rows.at(0).curve.points,
                ElementsAre(Pair(1, 10), Pair(5, 20)));
    expect_complaints({
        {short_row, "warning f:2:1: 'A' has 2 values for 3 levels"},
        {"---,1,2,Notes\nA,1,2,fine\n", "warning f:1:9: 'Notes' is not a level"},
        {"---,1,two,3\nA,1,2,3\n", "f:1:7: expected a number for a level"},
        {"---,1,1.0\nA,1,2\n", "f:1:7: level 1.0 appears twice"},
        {"Hero.Power,1,2\nHero.Speed,3,4\n", "f:1:1: 'Hero.Power' looks like a curve"},
        {"---,1,2\nA,1,2\nTotal,1,2\n", "warning f:3:1: 'Total' looks like a spreadsheet's sum"},
    });
}

TEST(Tables, HaveALimitOfCells) {
    std::string text = "---";
    for (int level = 0; level < 1000; ++level) {
        text += "," + std::to_string(level);
    }
    for (int row = 0; row < 500; ++row) {
        text += "\nA,1";
    }
    EXPECT_EQ(complaints_about(text), "f:1:1: a table may have at most 500,000 cells");
}

std::vector<std::string> names_in(const sim::TagList& list) {
    std::vector<std::string> names;
    std::ranges::transform(list.tags, std::back_inserter(names), &sim::ListedTag::name);
    return names;
}

TEST(TagList, FollowsUnrealsRulesForArraysInAnIniFile) {
    const auto list = read_as<sim::TagList>(R"ini([/Script/GameplayTags.GameplayTagsSettings]
InvalidTagCharacters="\"\',"
+GameplayTagList=(Tag="Cleared",DevComment="")
!GameplayTagList=ClearArray
GameplayTagList=(Tag="A.B.C",DevComment="眩晕, \"stun\" (1s)")
gameplaytaglist = ( tag = a.D )
.GameplayTagList=(Tag="A.B.C",DevComment="")
+GameplayTagList=(Tag="Removed")
;+GameplayTagList=(Tag="Commented")
-GameplayTagList=(Tag="Removed")
+GameplayTagRedirects=(OldTagName="Old",NewTagName="A.D")
)ini");
    EXPECT_THAT(names_in(list), ElementsAre("A.B.C", "A.D"));
    EXPECT_EQ(list.tags.at(0).comment, "眩晕, \"stun\" (1s)");
    EXPECT_EQ(list.entry_count, 3);
    EXPECT_EQ(list.count_with_parents, 4);
    ASSERT_EQ(list.redirects.size(), 1);
    EXPECT_EQ(list.redirects[0].from + ">" + list.redirects[0].to, "Old>A.D");
    expect_complaints({
        {"[X]\n+GameplayTagList=(Tag=\"A.B\n", "f:2:1: expected a value such as"},
        {"[X]\n+GameplayTagList=(Tag=\"A,B\")\n", "warning f:2:1: 'A,B' is left out"},
        {"[/Script/GameplayTags.X]\n+GameplayTagList=(Tag=\"\xe9\")\n",
         "f:2:1: '\ufffd' is not valid text"},
    });
}

TEST(TagList, InATableTheTagColumnCountsAndNotTheRowsName) {
    EXPECT_THAT(names_in(read_as<sim::TagList>("---,Tag,DevComment\n0,A.B,\nRow.Name,A.C,5\n")),
                ElementsAre("A.B", "A.C"));
    EXPECT_THAT(names_in(read_as<sim::TagList>(R"([{"Name": "0", "Tag": "A.B"}])")),
                ElementsAre("A.B"));
}

TEST(TagList, ACommentMayHoldAnything) {
    for (const std::string_view text : {
             "Name,Tag,DevComment\n1,A.B,No input; no movement\n2,A.C,1; 2; 3\tand so on\n",
             "Tag;DevComment\nA.B;a, b, c\nA.C;1,2,3\n",
             R"([{"Tag": "A.B", "DevComment": "\ud83d\udd25"}, {"Tag": "A.C"}])",
             "[{\"Tag\": \"A.B\", \"DevComment\": \"caf\xe9\"}, {\"Tag\": \"A.C\"}]",
             // In Shift JIS, with a backslash for a second byte.
             "+GameplayTagList=(Tag=\"A.B\",DevComment=\"\x95\\\")\n+GameplayTagList=(Tag=A.C)",
         }) {
        EXPECT_THAT(names_in(read_as<sim::TagList>(text)), ElementsAre("A.B", "A.C")) << text;
    }
}

} // namespace
} // namespace laglab::test
