#include "sim/lua/api.hpp"

#include "sim/lua/values.hpp"
#include "sim/text/units.hpp"

#include <array>

namespace laglab::sim {
namespace {

int commit(Call& call) {
    return call.give(call.act().commit());
}

int apply(Call& call) {
    const EffectId effect = call.effect(1);
    call.act().apply(effect, call.actor(2));
    return 0;
}

int remove(Call& call) {
    const EffectId effect = call.effect(1);
    call.act().remove(effect, call.actor(2));
    return 0;
}

template <void (Ability::*Method)(TagId)>
int act_on_tag(Call& call) {
    (call.act().*Method)(call.tag(1));
    return 0;
}

int send_event(Call& call) {
    const TagId tag = call.tag(1);
    const float magnitude = call.has(3) ? call.finite_float(3, "a magnitude") : 0;
    call.act().send_event({tag, call.ability().actor(), magnitude}, call.actor(2));
    return 0;
}

int activate(Call& call) {
    return call.give(call.act().activate(call.ability_id(1)));
}

int cancel(Call& call) {
    if (call.has(1)) {
        call.act().cancel(call.ability_id(1));
    } else {
        call.act().cancel();
    }
    return 0;
}

int end_ability(Call& call) {
    call.act().end();
    return 0;
}

int attribute(Call& call) {
    const AttributeId id = call.attribute(1);
    return call.give(double{call.ability().attribute(id, call.actor(2))});
}

int has_tag(Call& call) {
    const TagId tag = call.tag(1);
    return call.give(call.ability().has_tag(tag, call.actor(2)));
}

int is_server(Call& call) {
    return call.give(call.ability().is_server());
}

int is_local(Call& call) {
    return call.give(call.ability().is_local());
}

int owner(Call& call) {
    return call.give(std::string_view(call.definitions.actors[call.ability().actor()].name));
}

int now(Call& call) {
    return call.give(to_seconds(call.ability().now()));
}

int await(Call& call) {
    std::vector<Task> tasks;
    for (int argument = 1; argument <= std::max(lua_gettop(call.thread), 1); ++argument) {
        tasks.push_back(read_task(call, argument));
    }
    if (lua_isyieldable(call.thread) == 0) {
        throw BadCall("a script cannot wait inside a function that Lua's own library is calling");
    }
    const std::optional<Awaited> awaited = call.act().try_await(tasks);
    if (!awaited) {
        return Call::suspend;
    }
    give_result(call, awaited->result);
    lua_pushinteger(call.thread, static_cast<lua_Integer>(awaited->position) + 1);
    return 2;
}

int delay(Call& call) {
    return give_task(call, call.act().delay(call.seconds(1)));
}

int montage(Call& call) {
    return give_task(call, call.act().montage(call.montage(1)));
}

int event(Call& call) {
    return give_task(call, call.act().event(call.tag(1)));
}

int net_sync(Call& call) {
    return give_task(call, call.act().net_sync());
}

int input_press(Call& call) {
    return give_task(call, call.act().input_press());
}

int input_release(Call& call) {
    const auto auto_after = call.has(1) ? std::optional(call.seconds(1)) : std::nullopt;
    return give_task(call, call.act().input_release(auto_after));
}

// The sandbox wraps this, to call the script's function on the owner first.
int target_data(Call& call) {
    std::vector<Target> targets;
    if (call.ability().is_local()) {
        targets = read_targets(call, 1);
    }
    return give_task(call, call.act().target_data(std::move(targets)));
}

struct ApiFunction {
    HostFunction function;
    NameKind takes = NameKind::none;
};

constexpr auto api = std::to_array<ApiFunction>({
    {{"commit", commit}},
    {{"apply", apply}, NameKind::effect},
    {{"remove", remove}, NameKind::effect},
    {{"cue", act_on_tag<&Ability::cue>}, NameKind::tag},
    {{"add_loose_tag", act_on_tag<&Ability::add_loose_tag>}, NameKind::tag},
    {{"remove_loose_tag", act_on_tag<&Ability::remove_loose_tag>}, NameKind::tag},
    {{"send_event", send_event}, NameKind::tag},
    {{"activate", activate}, NameKind::ability},
    {{"cancel", cancel}, NameKind::ability},
    {{"end_ability", end_ability}},
    {{"attribute", attribute}, NameKind::attribute},
    {{"has_tag", has_tag}, NameKind::tag},
    {{"is_server", is_server}},
    {{"is_local", is_local}},
    {{"owner", owner}},
    {{"now", now}},
    {{"await", await}},
    {{"delay", delay}},
    {{"montage", montage}, NameKind::montage},
    {{"event", event}, NameKind::tag},
    {{"net_sync", net_sync}},
    {{"input_press", input_press}},
    {{"input_release", input_release}},
    {{"target_data", target_data}},
});

} // namespace

NameKind name_taken_by(std::string_view function) {
    for (const ApiFunction& entry : api) {
        if (entry.function.name == function) {
            return entry.takes;
        }
    }
    return NameKind::none;
}

void add_api(lua_State* thread) {
    register_task_type(thread);
    for (const ApiFunction& entry : api) {
        push_function(thread, entry.function);
        lua_setfield(thread, -2, entry.function.name);
    }
}

} // namespace laglab::sim
