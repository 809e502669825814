#include "sim/model/names.hpp"
#include "sim/script/api_parts.hpp"

namespace laglab::sim {
namespace actions {
namespace {

int commit(Call& call) {
    return call.give(call.act().commit());
}

int apply(Call& call) {
    const EffectId effect = call.effect(1);
    // The actor may be left out before the options.
    const bool has_actor = !lua_istable(call.thread, 2);
    const ActorId target = has_actor ? call.actor(2) : call.world().actor();
    const EffectOptions options = read_effect_options(call, has_actor ? 3 : 2);
    if (!call.state.scenario.is_from_early_trace) {
        if (!has_actor && call.has(3)) {
            throw BadCall("the options come last, after the actor");
        }
        if (options.duration && !call.definitions.effects[effect].duration) {
            throw BadCall("'duration' does nothing to an instant effect");
        }
    }
    if (call.state.run->execution != nullptr) {
        call.execute().apply(effect, target, options);
    } else {
        call.act().apply(effect, target, options);
    }
    return 0;
}

int modify(Call& call) {
    const AttributeId attribute = call.attribute(1);
    const float magnitude = call.finite_float(2, "a magnitude");
    const std::size_t operation = call.has(3) ? call.choice(3, "operation", operation_names()) : 0;
    call.execute().modify(attribute, static_cast<Operation>(operation), magnitude);
    return 0;
}

int remove(Call& call) {
    const EffectId effect = call.effect(1);
    call.act().remove(effect, call.actor(2));
    return 0;
}

int cue(Call& call) {
    call.act().cue(call.tag(1));
    return 0;
}

template <int Count, TagScope Scope>
int change_tag(Call& call) {
    call.act().change_tag(call.tag(1), Count, Scope);
    return 0;
}

template <bool Granted>
int set_granted(Call& call) {
    const AbilityId ability = call.ability_id(1);
    call.act().set_granted(ability, call.actor(2), Granted);
    return 0;
}

template <bool Present>
int set_has_set(Call& call) {
    const AttributeSetId set = call.attribute_set(1);
    call.act().set_has_set(set, call.actor(2), Present);
    return 0;
}

int set_base(Call& call) {
    const AttributeId attribute = call.attribute(1);
    const float value = call.finite_float(2, "a number");
    call.act().set_base(attribute, call.actor(3), value);
    return 0;
}

int send_event(Call& call) {
    GameplayEvent event{call.tag(1), call.world().actor()};
    const ActorId to = call.actor(2);
    event.magnitude = call.has(3) ? call.finite_float(3, "a magnitude") : 0;
    if (call.state.run->execution != nullptr) {
        event.instigator = call.effect_context().source();
        call.execute().send_event(event, to);
    } else {
        call.act().send_event(event, to);
    }
    return 0;
}

template <bool OpensWindow>
int call_server(Call& call) {
    const TagId name = call.tag(1);
    call.act().call_server(name, call.has(2) ? call.finite_float(2, "a number") : 0, OpensWindow);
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

int jump_to_section(Call& call) {
    if (const auto playing = call.ability().playing()) {
        call.act().jump_to_section(call.section(1, playing->first));
    }
    return 0;
}

int set_play_rate(Call& call) {
    call.act().set_play_rate(read_play_rate(call, 1));
    return 0;
}

constexpr auto calls = std::to_array<ApiFunction>({
    {{"commit", commit, 0}},
    {{"apply", apply, 3}, NameKind::effect},
    {{"modify", modify, 3}, NameKind::attribute},
    {{"remove", remove, 2}, NameKind::effect},
    {{"cue", cue, 1}, NameKind::tag},
    {{"add_loose_tag", change_tag<1, TagScope::local>, 1}, NameKind::tag},
    {{"remove_loose_tag", change_tag<-1, TagScope::local>, 1}, NameKind::tag},
    {{"add_replicated_tag", change_tag<1, TagScope::replicated>, 1}, NameKind::tag},
    {{"remove_replicated_tag", change_tag<-1, TagScope::replicated>, 1}, NameKind::tag},
    {{"grant", set_granted<true>, 2}, NameKind::ability},
    {{"revoke", set_granted<false>, 2}, NameKind::ability},
    {{"add_set", set_has_set<true>, 2}, NameKind::attribute_set},
    {{"remove_set", set_has_set<false>, 2}, NameKind::attribute_set},
    {{"set_base", set_base, 3}, NameKind::attribute},
    {{"send_event", send_event, 3}, NameKind::tag},
    {{"call_server", call_server<false>, 2}, NameKind::tag},
    {{"call_server_in_window", call_server<true>, 2}, NameKind::tag},
    {{"activate", activate, 1}, NameKind::ability},
    {{"cancel", cancel, 1}, NameKind::ability},
    {{"end_ability", end_ability, 0}},
    {{"jump_to_section", jump_to_section, 1}},
    {{"set_play_rate", set_play_rate, 1}},
});

} // namespace
} // namespace actions

std::span<const ApiFunction> action_calls() {
    return actions::calls;
}

} // namespace laglab::sim
