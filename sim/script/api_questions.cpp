#include "sim/base/text/units.hpp"
#include "sim/script/api_parts.hpp"

namespace laglab::sim {
namespace questions {
namespace {

int give_actor(const Call& call, ActorId actor) {
    return call.give(std::string_view(call.definitions.actors[actor].name));
}

template <float (World::*Method)(AttributeId, ActorId) const>
int attribute(Call& call) {
    const AttributeId id = call.attribute(1);
    return call.give(double{(call.world().*Method)(id, call.actor(2))});
}

int has_tag(Call& call) {
    const TagId tag = call.tag(1);
    return call.give(call.world().has_tag(tag, call.actor(2)));
}

int has_fix(Call& call) {
    const std::size_t fix = call.choice(1, "fix", {fix_names.begin(), fix_names.end()});
    return call.give(call.definitions.rules.fixes.has(static_cast<Fix>(fix)));
}

int stacks(Call& call) {
    const EffectId effect = call.effect(1);
    lua_pushinteger(call.thread, call.world().stacks(effect, call.actor(2)));
    return 1;
}

int is_server(Call& call) {
    return call.give(call.world().is_server());
}

int is_local(Call& call) {
    return call.give(call.world().is_local());
}

int own_actor(Call& call) {
    return give_actor(call, call.world().actor());
}

int now(Call& call) {
    return call.give(to_seconds(call.world().now()));
}

int level(Call& call) {
    return call.give(double{call.world().level()});
}

int source(Call& call) {
    return give_actor(call, call.effect_context().source());
}

int set_by_caller(Call& call) {
    const std::optional<float> value = call.effect_context().set_by_caller(call.tag(1));
    lua_pushnil(call.thread);
    return value ? call.give(double{*value}) : 1;
}

int trigger(Call& call) {
    const std::optional<GameplayEvent> event = call.ability().trigger();
    lua_pushnil(call.thread);
    return event ? give_result(call, *event) : 1;
}

int current_section(Call& call) {
    lua_pushnil(call.thread);
    const auto playing = call.ability().playing();
    if (!playing || call.definitions.montages[playing->first].sections.empty()) {
        return 1;
    }
    const MontageDefinition& montage = call.definitions.montages[playing->first];
    return call.give(std::string_view(montage.sections[index_of(playing->second)].name));
}

constexpr auto calls = std::to_array<ApiFunction>({
    {{"attribute", attribute<&World::attribute>, 2}, NameKind::attribute},
    {{"base_attribute", attribute<&World::base_attribute>, 2}, NameKind::attribute},
    {{"has_tag", has_tag, 2}, NameKind::tag},
    {{"stacks", stacks, 2}, NameKind::effect},
    {{"has_fix", has_fix, 1}},
    {{"is_server", is_server, 0}},
    {{"is_local", is_local, 0}},
    {{"owner", own_actor, 0}},
    {{"target", own_actor, 0}},
    {{"now", now, 0}},
    {{"level", level, 0}},
    {{"source", source, 0}},
    {{"set_by_caller", set_by_caller, 1}, NameKind::tag},
    {{"trigger", trigger, 0}},
    {{"current_section", current_section, 0}},
});

} // namespace
} // namespace questions

std::span<const ApiFunction> question_calls() {
    return questions::calls;
}

} // namespace laglab::sim
