// No part of a script is dropped in silence.
#include "sim/script/api.hpp"
#include "tests/support/files.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

namespace laglab::test {
namespace {

using testing::HasSubstr;

std::string trying_script(std::string_view script) {
    return fmt::format(R"(include: [kit:shooter]
abilities:
  Try:
    weapon: Rifle
    script: {}
players: {{p1: {{class: Soldier, abilities: [Try]}}}}
script: [{{at: 0, by: p1, tap: Try}}]
duration: 1s
properties: {{Clip: 0}}
rpcs: {{Call: {{to: all}}}}
)",
                       script);
}

std::string error_in(std::string_view code) {
    return error_of(trying_script(fmt::format("|\n      {}", code)));
}

// Every argument that each call takes.
const std::map<std::string_view, std::string_view> full_calls{
    {"activate", "'Sprint'"},
    {"actors_within", "1, 'p1'"},
    {"add_cue", "'A', 'p1', {}"},
    {"add_loose_tag", "'A'"},
    {"add_replicated_tag", "'A'"},
    {"add_set", "'Ammo', 'p1'"},
    {"ahead", "1"},
    {"aim", "'p1'"},
    {"apply", "'Stun', 'p1', {}"},
    {"apply_spec", "make_spec('Stun'), 'p1'"},
    {"apply_spec_to_targets", "make_spec('Stun'), {}"},
    {"attribute", "'Health', 'p1'"},
    {"attribute_above", "'Health', 1"},
    {"attribute_below", "'Health', 1"},
    {"attribute_change", "'Health'"},
    {"base_attribute", "'Health', 'p1'"},
    {"call_server", "'A', 1"},
    {"call_server_in_window", "'A', 1"},
    {"cancel", "'Sprint'"},
    {"check_cooldown", ""},
    {"check_cost", "{}"},
    {"commit", "{}"},
    {"commit_cooldown", "{}"},
    {"commit_cost", "{}"},
    {"confirm_or_cancel", ""},
    {"cue", "'A', 'p1', {}"},
    {"current_section", ""},
    {"delay", "1"},
    {"distance", "'p1', 'p1'"},
    {"effect_origin", ""},
    {"end_ability", ""},
    {"event", "'A'"},
    {"flush_dormancy", "'p1'"},
    {"property", "'Clip', 'p1'"},
    {"remaining", "'A', 'p1'"},
    {"rpc", "'Call', 1, 'p1'"},
    {"set_property", "'Clip', 1, 'p1'"},
    {"grant", "'Sprint', 'p1'"},
    {"has_fix", "'graceful-end'"},
    {"has_tag", "'A', 'p1'"},
    {"input_press", ""},
    {"input_release", "1"},
    {"is_alive", "'p1'"},
    {"is_ally", "'p1'"},
    {"is_local", ""},
    {"is_server", ""},
    {"jump_to_section", "'A'"},
    {"level", ""},
    {"make_spec", "'Stun', {}"},
    {"modify", "'Health', 1, 'add'"},
    {"montage", "'Reload', {}"},
    {"move_to", "'p1', 1, {}"},
    {"net_sync", "'both'"},
    {"now", ""},
    {"owner", ""},
    {"owner_call", "'A'"},
    {"position", "'p1'"},
    {"remove", "'Stun', 'p1', {}"},
    {"remove_by_tag", "'A', 'p1', {}"},
    {"remove_cue", "'A', 'p1'"},
    {"remove_loose_tag", "'A'"},
    {"remove_replicated_tag", "'A'"},
    {"remove_set", "'Ammo', 'p1'"},
    {"revoke", "'Sprint', 'p1'"},
    {"send_event", "'A', 'p1', 1"},
    {"set_base", "'Health', 1, 'p1'"},
    {"set_by_caller", "'A'"},
    {"set_play_rate", "1"},
    {"source", ""},
    {"spawn", "'Grenade', 'p1', {}"},
    {"stacks", "'Stun', 'p1'"},
    {"tag_added", "'A'"},
    {"tag_removed", "'A'"},
    {"target", ""},
    {"target_data", "function() local a, b = {}, 1 return a end"},
    {"trace_weapon", ""},
    {"trigger", ""},
};

TEST(LuaArguments, EveryCallTakesItsOwnAndRefusesOneMore) {
    for (const std::string_view name : sim::names_in(sim::api_calls())) {
        if (name == "await") {
            continue; // It takes any number of tasks, and reads each.
        }
        SCOPED_TRACE(name);
        const std::string_view all = full_calls.at(name);
        const std::string more = all.empty() ? "{}" : fmt::format("{}, {{}}", all);
        const std::string error = error_in(fmt::format("local _ = {}({})", name, all));
        EXPECT_TRUE(error.empty() || error.find("can only be called in") != std::string::npos)
            << error;
        const std::string complaint = fmt::format("{}: takes ", name);
        // As it is loaded, even if the run would never get there.
        EXPECT_THAT(error_in(fmt::format("if false then {}({}) end", name, more)),
                    HasSubstr(complaint));
        EXPECT_THAT(error_in(fmt::format("local call = {}; call({})", name, more)),
                    HasSubstr(complaint));
    }
}

TEST(LuaArguments, ThatAreNilOrComeFromAwaitAreAllowed) {
    EXPECT_EQ(error_in("commit(nil)"), "");
    EXPECT_EQ(error_in("call_server('A', await(input_release()))"), "");
    EXPECT_EQ(error_in("local function cue(a, b) end; cue(1, 2)"), "");
}

TEST(LuaArguments, ThatApplyWouldDropAreRefused) {
    EXPECT_THAT(error_in("apply('Stun', {}, 'p1')"), HasSubstr("the options come last"));
    EXPECT_THAT(error_in("apply('Wound', {duration = 1})"), HasSubstr("instant effect"));
}

TEST(FoldedScripts, AreRefusedIfACommentSwallowsCode) {
    for (const std::string_view script :
         {"\n      cue('A') -- the first\n      cue('B')", ">\n      cue('A') -- a\n      cue('B')",
          "\"cue('A') -- \\\"a\\\"\n      cue('B')\"", "'cue(''A'') -- a\n      cue(''B'')'",
          "\n      if true then -- a\n      cue('B') end"}) {
        EXPECT_THAT(error_of(trying_script(script)), HasSubstr("put the script under '|'"))
            << script;
    }
}

TEST(FoldedScripts, LoadIfNothingIsLost) {
    for (const std::string_view script :
         {"\n      cue('A')\n      cue('B') -- the last",
          ">\n      cue('A') -- a\n\n      cue('B')", "\n      print('--')\n      cue('B')",
          "\n      cue('A') --[[ a\n      b ]] cue('B')", "\n      cue('A') -- a\n      -- b"}) {
        EXPECT_EQ(error_of(trying_script(script)), "") << script;
    }
}

} // namespace
} // namespace laglab::test
