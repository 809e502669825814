// One call from a script into C++.
#pragma once

#include "sim/script/api.hpp"
#include "sim/script/state.hpp"

#include <cfloat>

namespace laglab::sim {

// The script called wrongly. It becomes an ordinary Lua error.
class BadCall : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// "takes at most 2 arguments, but got 3".
std::string too_many_arguments(int most, int given);

// Pushes it as a Lua function. It must outlive the state.
void push_function(lua_State* thread, const HostFunction& function);

// Arguments are numbered from 1. Each reader throws BadCall.
class Call {
public:
    // The function is called again, with the same arguments, when the script is resumed.
    static constexpr int suspend = -1;

    explicit Call(lua_State* calling)
        : thread(calling), state(LuaState::of(calling)), definitions(state.scenario.definitions) {}

    lua_State* thread;
    LuaState& state;
    const Definitions& definitions;

    [[nodiscard]] const World& world() const { return state.run->world; }
    // Each of these throws BadCall in a script of another role.
    [[nodiscard]] const Ability& ability() const;
    [[nodiscard]] const EffectContext& effect_context() const;
    // For a change: it is charged to the budget, and an ability's events carry the script's line.
    [[nodiscard]] Actions& actions() const;
    [[nodiscard]] Ability& act() const;
    [[nodiscard]] Execution& execute() const;

    [[nodiscard]] bool has(int argument) const { return !lua_isnoneornil(thread, argument); }
    [[nodiscard]] double number(int argument, std::string_view what = "a number") const;
    [[nodiscard]] float finite_float(int argument, std::string_view what, float min = -FLT_MAX,
                                     float max = FLT_MAX) const;
    [[nodiscard]] Duration seconds(int argument) const;
    [[nodiscard]] std::string_view text(int argument, std::string_view what) const;
    [[nodiscard]] TagId tag(int argument) const;
    [[nodiscard]] AttributeId attribute(int argument) const;
    [[nodiscard]] SectionId section(int argument, MontageId montage) const;
    // The position of the argument among the words.
    [[nodiscard]] std::size_t choice(int argument, std::string_view what, const Words& words) const;
    // The script's own actor, if the argument is missing.
    [[nodiscard]] ActorId actor(int argument) const;
    // "expected WHAT, but got nil".
    [[noreturn]] void expected(int argument, std::string_view what) const;
    void expect(bool holds, int argument, std::string_view what) const {
        if (!holds) {
            expected(argument, what);
        }
    }

    template <class Table>
    [[nodiscard]] auto id_in(const Table& table, int argument, std::string_view noun,
                             std::string_view what) const {
        const std::string_view name = text(argument, what);
        const auto id = table.find(name);
        if (!id) {
            throw BadCall(unknown_in(table, noun, name));
        }
        return *id;
    }
};

} // namespace laglab::sim
