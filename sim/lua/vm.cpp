#include "sim/lua/vm.hpp"

#include "sim/lua/sandbox.hpp"

#include <utility>

namespace laglab::sim {
namespace {

// Places in Lua's registry.
struct Compiled {
    int chunk;
    int sandbox;
};

class LuaBody final : public AbilityBody {
public:
    LuaBody(LuaState& state, Compiled compiled, const Script& script, Ability& ability)
        : state_(state), thread_(lua_newthread(state.main)),
          anchor_(luaL_ref(state.main, LUA_REGISTRYINDEX)),
          // As in Unreal, the owner's random numbers are not the server's.
          run_{script, ability,
               Random({state.seed, index_of(ability.machine()), index_of(ability.id().starter),
                       ability.id().number})} {
        lua_rawgeti(thread_, LUA_REGISTRYINDEX, compiled.chunk);
        lua_newtable(thread_);
        lua_rawgeti(thread_, LUA_REGISTRYINDEX, compiled.sandbox);
        lua_setmetatable(thread_, -2);
    }
    LuaBody(const LuaBody&) = delete;
    LuaBody& operator=(const LuaBody&) = delete;
    ~LuaBody() override { luaL_unref(state_.main, LUA_REGISTRYINDEX, anchor_); }

    Status resume() override {
        return state_.resume(thread_, std::exchange(argument_count_, 0), run_) ? Status::suspended
                                                                               : Status::finished;
    }

private:
    LuaState& state_;
    lua_State* thread_;
    int anchor_;
    ScriptRun run_;
    int argument_count_ = 1; // The environment, on the first resume.
};

} // namespace

LuaVm::LuaVm(const Scenario& scenario) {
    if (scenario.scripts.empty()) {
        return;
    }
    state_ = std::make_unique<LuaState>(scenario);
    push_sandbox(*state_);
    const int sandbox = luaL_ref(state_->main, LUA_REGISTRYINDEX);
    for (const AbilityScript& entry : scenario.scripts) {
        state_->compile(entry.script);
        const Compiled compiled{luaL_ref(state_->main, LUA_REGISTRYINDEX), sandbox};
        behaviours_.abilities[entry.ability] = [this, compiled, &entry](Ability& ability) {
            return std::make_unique<LuaBody>(*state_, compiled, entry.script, ability);
        };
    }
}

LuaVm::~LuaVm() = default;

void LuaVm::check_syntax(const Scenario& scenario) {
    const LuaState state(scenario);
    for (const AbilityScript& entry : scenario.scripts) {
        state.compile(entry.script);
        lua_pop(state.main, 1);
    }
}

const Behaviours& LuaVm::begin_run(std::uint64_t seed, ScriptPrinter printer) {
    if (state_) {
        state_->seed = seed;
        state_->printer = std::move(printer);
        state_->failure = nullptr;
    }
    return behaviours_;
}

} // namespace laglab::sim
