// Compares the Lua type stubs with the calls that scripts really have.
#include "sim/base/files/files.hpp"
#include "sim/base/text/words.hpp"
#include "sim/script/api.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

namespace laglab::test {
namespace {

// A parameter or a field.
struct Typed {
    std::string name;
    std::string type;
    bool is_optional = false;
};

struct Stub {
    std::vector<Typed> parameters{};
    std::vector<std::string> results{};
};

class LuaStubs : public testing::Test {
public:
    std::map<std::string, Stub> functions;
    std::map<std::string, std::vector<Typed>> classes;
    std::map<std::string, std::vector<std::string>> choices;

    LuaStubs() {
        const std::string text = sim::read_file(project_path("tools/editor/api.lua"));
        Stub next;
        std::string type; // The latest class or alias.
        for (const std::string_view line : sim::split(text, '\n')) {
            const sim::Words words = sim::split(line, ' ');
            if (line.starts_with("---@class ") || line.starts_with("---@alias ")) {
                type = words[1];
            } else if (line.starts_with("---| ")) {
                choices[type].emplace_back(words[1].substr(1, words[1].size() - 2));
            } else if (line.starts_with("---@field ")) {
                classes[type].push_back(typed(words));
            } else if (line.starts_with("---@param ")) {
                next.parameters.push_back(typed(words));
            } else if (line.starts_with("---@return ")) {
                next.results.emplace_back(words[1]);
            } else if (line.starts_with("function ")) {
                functions[std::string(words[1].substr(0, words[1].find('(')))] =
                    std::exchange(next, {});
            }
        }
    }

    // Lua for a value of that type. A name is one that `error_in` defines.
    [[nodiscard]] std::string sample_of(const Typed& typed) const {
        static const std::map<std::string, std::string> samples{
            {"number", "1"},
            {"integer", "1"},
            {"boolean", "true"},
            {"string", "'Thing'"},
            {"Actor", "'p1'"},
            {"Place", "{x = 1, y = 2}"},
            {"Position", "{1, 2}"},
            {"Task", "delay(0)"},
            {"table<string,", "{Thing = 1}"},
            {"fun():", "function() return {{actor = 'p1'}} end"}};
        if (choices.contains(typed.type)) {
            return "'" + choices.at(typed.type).front() + "'";
        }
        if (samples.contains(typed.type)) {
            return samples.at(typed.type);
        }
        std::string table;
        for (const Typed& field : classes.at(typed.type)) {
            table += field.name + " = " + sample_of(field) + ", ";
        }
        return "{" + table + "}";
    }

    // With the samples, or `other` at one position.
    [[nodiscard]] std::string call_of(const std::string& name, bool has_optionals,
                                      std::size_t position = SIZE_MAX,
                                      const std::string& other = {}) const {
        std::string arguments;
        for (std::size_t index = 0; const Typed& parameter : functions.at(name).parameters) {
            if (has_optionals || !parameter.is_optional) {
                arguments +=
                    (index == 0 ? "" : ", ") + (index == position ? other : sample_of(parameter));
            }
            ++index;
        }
        return name + "(" + arguments + ")";
    }

    // Runs it where that function may be called, on a listen server.
    static std::string error_in(const std::string& function, const std::string& lua) {
        const bool is_of_effect =
            function == "modify" || function == "source" || function == "set_by_caller";
        return error_of(R"(
attributes: {Thing: {Thing: 1}}
tags: [Thing]
curves: {Thing: {0: 1}}
montages: {Thing: {length: 1s, sections: {Thing: 0}}}
weapons: {Thing: {}}
projectiles: {Thing: {speed: 1}}
players: {p1: {host: true, abilities: [Try]}}
script: [{at: 0, by: p1, tap: Try}]
duration: 40ms
effects: {Thing: {duration: 1s}, Try: {execution: ")" +
                        (is_of_effect ? lua : "return") + R"("}}
abilities: {Thing: {}, Try: {weapon: Thing, script: ")" +
                        (is_of_effect ? "apply('Try')" : "montage('Thing') " + lua) + "\"}}");
    }

private:
    static Typed typed(const sim::Words& words) {
        const bool is_optional = words[1].ends_with('?') || words[1] == "...";
        return {std::string(words[1].substr(0, words[1].find('?'))), std::string(words[2]),
                is_optional};
    }
};

TEST_F(LuaStubs, HaveEveryCallAndNoOther) {
    const sim::Words calls = sim::api_names();
    for (const std::string_view name : calls) {
        EXPECT_TRUE(functions.contains(std::string(name)))
            << "Add " << name << " to tools/editor/api.lua.";
    }
    for (const auto& [name, stub] : functions) {
        EXPECT_EQ(std::ranges::count(calls, name), 1) << "Scripts have no call " << name << ".";
    }
}

TEST_F(LuaStubs, EachCallTakesAndGivesWhatItsStubSays) {
    const std::map<std::string, std::string> lua_types{
        {"boolean", "boolean"}, {"number", "number"}, {"integer", "number"}, {"string", "string"},
        {"Actor", "string"},    {"Task", "userdata"}, {"any", "boolean"}};
    for (const auto& [name, stub] : functions) {
        std::string checks = "assert(got.n == " + std::to_string(stub.results.size()) + ", got.n)";
        for (std::size_t index = 0; index < stub.results.size(); ++index) {
            const std::string& result = stub.results[index];
            const std::string type = result.substr(0, result.find('?'));
            checks += " local is = type(got[" + std::to_string(index + 1) + "]) assert(is == '" +
                      (lua_types.contains(type) ? lua_types.at(type) : "table") +
                      (result.ends_with('?') ? "' or is == 'nil', is)" : "', is)");
        }
        for (const bool has_optionals : {true, false}) {
            const std::string call = call_of(name, has_optionals);
            EXPECT_EQ(error_in(name, std::string("local got = table.pack(")
                                         .append(call)
                                         .append(") ")
                                         .append(checks)),
                      "")
                << call;
        }
    }
}

TEST_F(LuaStubs, EachParameterIsRead) {
    for (const auto& [name, stub] : functions) {
        for (std::size_t index = 0; index < stub.parameters.size(); ++index) {
            const std::string call = call_of(name, true, index, "true");
            EXPECT_THAT(error_in(name, call), testing::HasSubstr("but got boolean")) << call;
        }
    }
}

TEST_F(LuaStubs, OptionsAndWordsAreThoseThatTheCallsList) {
    for (const auto& [name, stub] : functions) {
        for (std::size_t index = 0; index < stub.parameters.size(); ++index) {
            const std::string& type = stub.parameters[index].type;
            sim::Words words;
            if (type.ends_with("Options")) {
                std::ranges::transform(classes.at(type), std::back_inserter(words), &Typed::name);
            } else if (choices.contains(type)) {
                words.assign(choices.at(type).begin(), choices.at(type).end());
            } else {
                continue;
            }
            EXPECT_THAT(error_in(name, call_of(name, true, index, "true")),
                        testing::HasSubstr(" " + sim::join(words) + ", but got"));
        }
    }
}

} // namespace
} // namespace laglab::test
