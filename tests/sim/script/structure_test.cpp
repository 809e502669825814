// Callbacks, end handlers, variables and libraries, where scenarios cannot show them.
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

// The script stands on line 7, and the library on line 2.
std::string with_library(const std::string& script, const std::string& library = "return") {
    return "libraries:\n  Base: {script: '" + library + R"('}
properties: {Mark: {replicate: none}}
players: {p1: {abilities: [Try]}}
script: [{at: 0, by: p1, tap: Try}]
abilities:
  Try: {script: ')" +
           script + "'}\n";
}

TEST(ScriptStructure, AMistakeIsNamedAtItsLine) {
    for (const auto& [yaml, line, error] : std::vector<std::array<std::string, 3>>{
             {with_library("on(delay(0.1), function() await(delay(1)) end)"), "7:", "cannot wait"},
             {with_library("on_end(function() await(delay(1)) end)"), "7:", "cannot wait"},
             {with_library("on(on(delay(1), print), print)"), "7:", "takes one callback"},
             {with_library("on_end(function() error(\"late\") end)"), "7:", "late"},
             {with_library("require(\"Bsae\")"), "7:", "did you mean 'Base'?"},
             {with_library("require(\"Base\")", "require(\"Base\")"), "2:", "requires itself"},
             {with_library("require(\"Base\") f()", "function f() error(\"deep\") end"),
              "2:", "deep"},
             {with_library("return", "if then"), "2:", "Lua syntax"},
             {with_library("local function f() on(delay(0), f) end f()"),
              "7:", "without ever waiting"},
             {with_library("local function f() on(tag_removed(\"A\"), f) end f()"),
              "7:", "inside one another"}}) {
        EXPECT_THAT(error_of(yaml),
                    testing::AllOf(testing::StartsWith(line), testing::HasSubstr(error)))
            << yaml;
    }
}

TEST(ScriptStructure, EachLeavesItsMarkOnBothMachines) {
    const std::string mark =
        "local function mark(n) set_property(\"Mark\", property(\"Mark\") * 10 + n) end ";
    for (const auto& [script, marks] : std::vector<std::pair<std::string, std::string>>{
             {"on_end(function() mark(1) end_ability() mark(2) end) on_end(function() mark(3) end)",
              "123"},
             {"on(delay(0.1), function() mark(1) end) await(delay(0.2)) mark(2) end_ability()",
              "12"},
             {"end_task(on(delay(0.1), function() mark(9) end)) on(delay(0.2), end_ability) "
              "mark(1)",
              "1"},
             {"on(tag_removed(\"A\"), function() mark(1) end_ability() mark(9) end) mark(9)", "1"},
             {"on_end(function() on(delay(0), function() mark(9) end) mark(1) end)", "1"},
             {"mark(require(\"Base\")) mark(require(\"Base\"))", "11"}}) {
        EXPECT_EQ(failures_of(with_library(mark + script, "n = (n or 0) + 1 return n") +
                                  "expect: [{view: p1, property: Mark, is: " + marks +
                                  "}, {view: server, property: Mark, is: " + marks + "}]",
                              {.settings = {"abilities.Try.respect_client_end=false"}}),
                  "")
            << script;
    }
}

TEST(ScriptStructure, ACancelReachesTheCallbackOfAMontageUnlessItIsBlendingOut) {
    for (const auto& [time, marks] : {std::pair("0.1", "1"), std::pair("0.9", "0")}) {
        const std::string script =
            std::string("on(montage(\"M\"), function(how) if how == \"cancelled\" then "
                        "set_property(\"Mark\", 1) end end) on(delay(") +
            time + "), cancel)";
        EXPECT_EQ(failures_of(with_library(script) +
                              "montages: {M: {length: 1s, blend_out: 250ms}}\nexpect: [{view: p1, "
                              "property: Mark, is: " +
                              marks + "}]"),
                  "");
    }
}

TEST(ScriptStructure, WhatALibraryDefinesIsNoUnknownFunction) {
    EXPECT_THAT(load_text(with_library("require(\"Base\") function own() end f()",
                                       "function f() own() end"))
                    .warnings,
                testing::IsEmpty());
    EXPECT_THAT(load_text(with_library("f()", "function f() end")).warnings,
                testing::ElementsAre(testing::HasSubstr("unknown function 'f'")));
}

} // namespace
} // namespace laglab::test
