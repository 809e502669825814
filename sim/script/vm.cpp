#include "sim/script/vm.hpp"

#include "sim/script/sandbox.hpp"

#include <cfloat>
#include <cmath>
#include <utility>

namespace laglab::sim {
namespace {

// A script, with its places in Lua's registry.
struct Compiled {
    LuaState* state;
    const Script* script;
    int chunk;
    int sandbox;
};

// A Lua thread with the script and a fresh environment on its stack, ready to be resumed.
class Thread {
public:
    explicit Thread(const Compiled& compiled)
        : state_(*compiled.state), held_(state_.acquire_thread()) {
        lua_rawgeti(get(), LUA_REGISTRYINDEX, compiled.chunk);
        lua_newtable(get());
        lua_rawgeti(get(), LUA_REGISTRYINDEX, compiled.sandbox);
        lua_setmetatable(get(), -2);
    }
    Thread(const Thread&) = delete;
    Thread& operator=(const Thread&) = delete;
    ~Thread() { state_.release_thread(held_); }

    [[nodiscard]] lua_State* get() const { return held_.thread; }

private:
    LuaState& state_;
    LuaState::HeldThread held_;
};

class LuaBody final : public AbilityBody {
public:
    LuaBody(const Compiled& compiled, Ability& ability)
        : state_(*compiled.state), thread_(compiled),
          // As in Unreal, the owner's random numbers are not the server's.
          run_{*compiled.script, ability,
               Random({state_.seed, index_of(ability.machine()), index_of(ability.id().starter),
                       ability.id().number}),
               &ability} {}

    Status resume() override {
        return state_.resume(thread_.get(), std::exchange(argument_count_, 0), run_)
                   ? Status::suspended
                   : Status::finished;
    }

private:
    LuaState& state_;
    Thread thread_;
    ScriptRun run_;
    int argument_count_ = 1; // The environment, on the first resume.
};

// Runs a script that is not an ability's body, to its end, and holds what it returned.
class HookCall {
public:
    HookCall(const Compiled& compiled, const World& world, float argument = 0,
             const EffectContext* effect = nullptr, Execution* execution = nullptr,
             Actions* actions = nullptr)
        : state_(*compiled.state), thread_(compiled),
          run_{*compiled.script,
               world,
               Random(
                   {state_.seed, index_of(world.machine()), ++state_.hook_calls[world.machine()]}),
               nullptr,
               effect,
               execution,
               actions} {
        lua_pushnumber(thread_.get(), argument);
        state_.resume(thread_.get(), 2, run_);
        lua_settop(thread_.get(), 1);
    }

    [[nodiscard]] bool is_false() const {
        return lua_isboolean(thread_.get(), 1) && lua_toboolean(thread_.get(), 1) == 0;
    }

    [[nodiscard]] bool boolean() const {
        if (!lua_isboolean(thread_.get(), 1)) {
            fail("true or false");
        }
        return !is_false();
    }

    // With a fallback, returning nothing is allowed.
    [[nodiscard]] float number(std::optional<float> fallback = std::nullopt) const {
        if (fallback && lua_isnil(thread_.get(), 1)) {
            return *fallback;
        }
        const double value = lua_tonumber(thread_.get(), 1);
        if (lua_type(thread_.get(), 1) != LUA_TNUMBER || std::isnan(value) ||
            std::abs(value) > FLT_MAX) {
            fail("a finite number");
        }
        return static_cast<float>(value);
    }

private:
    [[noreturn]] void fail(const std::string& expected) const {
        throw state_.error_at(run_, 0,
                              "this script must return " + expected + ", but it gave " +
                                  luaL_typename(thread_.get(), 1));
    }

    LuaState& state_;
    Thread thread_;
    ScriptRun run_;
};

void install(Behaviours& behaviours, const Compiled& code) {
    const std::uint16_t subject = code.script->subject;
    const AttributeId attribute{subject};
    const auto filter = [code](const World& world, float value) {
        return HookCall(code, world, value).number(value);
    };
    const auto handler = [code](Actions& actions, float value) {
        const HookCall call(code, actions, value, nullptr, nullptr, &actions);
    };
    switch (code.script->role) {
    case ScriptRole::rpc: behaviours.rpcs[RpcId{subject}] = handler; break;
    case ScriptRole::notify: behaviours.notifies[PropertyId{subject}] = handler; break;
    case ScriptRole::body:
        behaviours.abilities[AbilityId{subject}] = [code](Ability& ability) {
            return std::make_unique<LuaBody>(code, ability);
        };
        break;
    case ScriptRole::can_activate:
        behaviours.can_activate[AbilityId{subject}] = [code](const World& world) {
            return HookCall(code, world).boolean();
        };
        break;
    case ScriptRole::before_base_change:
        behaviours.attributes[attribute].before_base_change = filter;
        break;
    case ScriptRole::before_change: behaviours.attributes[attribute].before_change = filter; break;
    case ScriptRole::before_execute:
        behaviours.attributes[attribute].before_execute = [code](Execution& execution,
                                                                 float magnitude) {
            const HookCall call(code, execution, magnitude, &execution, &execution);
            return call.is_false() ? std::nullopt : std::optional(call.number(magnitude));
        };
        break;
    case ScriptRole::after_execute:
        behaviours.attributes[attribute].after_execute = [code](Execution& execution,
                                                                float magnitude) {
            const HookCall call(code, execution, magnitude, &execution, &execution);
        };
        break;
    case ScriptRole::magnitude:
        behaviours.magnitudes[{EffectId{subject}, code.script->modifier}] =
            [code](const EffectContext& effect) {
                return HookCall(code, effect, 0, &effect).number();
            };
        break;
    case ScriptRole::execution:
        behaviours.executions[EffectId{subject}] = [code](Execution& execution) {
            const HookCall call(code, execution, 0, &execution, &execution);
        };
        break;
    }
}

} // namespace

LuaVm::LuaVm(const Scenario& scenario) {
    if (scenario.scripts.empty()) {
        return;
    }
    state_ = std::make_unique<LuaState>(scenario);
    push_sandbox(*state_);
    const int sandbox = luaL_ref(state_->main, LUA_REGISTRYINDEX);
    for (const Script& script : scenario.scripts) {
        state_->compile(script);
        install(behaviours_,
                {state_.get(), &script, luaL_ref(state_->main, LUA_REGISTRYINDEX), sandbox});
    }
}

LuaVm::~LuaVm() = default;

void LuaVm::check_syntax(const Scenario& scenario) {
    const LuaState state(scenario);
    for (const Script& script : scenario.scripts) {
        state.compile(script);
        lua_pop(state.main, 1);
    }
}

const Behaviours& LuaVm::begin_run(std::uint64_t seed, ScriptPrinter printer) {
    behaviours_.seed = seed;
    if (state_) {
        state_->seed = seed;
        state_->hook_calls.clear();
        state_->printer = std::move(printer);
        state_->failure = nullptr;
    }
    return behaviours_;
}

} // namespace laglab::sim
