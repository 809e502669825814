#include "core/abilities/edits.hpp"
#include "core/abilities/rpcs.hpp"

namespace laglab {
namespace {

std::vector<AbilityId> tagged_abilities(const core::Caller& by, TagId tag,
                                        const std::vector<TagId>& exceptions) {
    const Definitions& definitions = by.systems.machine.definitions;
    std::vector<AbilityId> found;
    for (std::size_t index = 0; index < definitions.abilities.size(); ++index) {
        const auto ability = static_cast<AbilityId>(index);
        const std::vector<TagId>& tags = definitions.abilities[ability].tags;
        if (definitions.first_match(tags, {tag}) && !definitions.first_match(tags, exceptions)) {
            found.push_back(ability);
        }
    }
    return found;
}

} // namespace

void Actions::set_granted(AbilityId ability, ActorId to, bool granted, std::optional<float> level) {
    if (const core::Caller by = caller(); by.has_side_effects) {
        core::set_granted(by.systems, by.systems.actors[to], ability, granted, by.origin, level);
    }
}

void Actions::set_has_set(AttributeSetId set, ActorId of, bool present) {
    if (const core::Caller by = caller(); by.has_side_effects) {
        core::set_has_set(by.systems, by.systems.actors[of], set, present, by.origin);
    }
}

void Actions::set_base(AttributeId attribute, ActorId of, float value) {
    if (const core::Caller by = caller(); by.has_side_effects) {
        core::set_base(by.systems, by.systems.actors[of], attribute, value, by.origin);
    }
}

void Actions::flush_dormancy(ActorId of) {
    if (const core::Caller by = caller(); by.has_side_effects) {
        core::flush_dormancy(by.systems, by.systems.actors[of], by.origin);
    }
}

void Actions::change_tag(TagId tag, int count, TagScope scope) {
    if (const core::Caller by = caller(); by.is_running) {
        core::change_tag(by.systems, by.actor, tag, count, scope, by.origin);
    }
}

void Actions::send_event(const GameplayEvent& event, ActorId to) {
    if (const core::Caller by = caller(); by.is_running) {
        by.systems.machine.send_event(to, event, by.origin.with(Cause::local));
    }
}

void Actions::set_property(PropertyId property, float value, ActorId of) {
    if (const core::Caller by = caller(); by.is_running) {
        core::set_property(by.systems.machine, by.systems.actors[of], property, value, by.origin);
    }
}

void Actions::rpc(RpcId rpc, float value, ActorId on) {
    if (const core::Caller by = caller(); by.is_running) {
        core::call_rpc({by.systems, by.host, by.systems.actors[on], by.origin}, rpc, value);
    }
}

bool Actions::activate(AbilityId ability) {
    const core::Caller by = caller();
    return by.is_running && by.host.activate(by.actor, ability, by.origin, {});
}

void Actions::cancel(AbilityId ability) {
    if (const core::Caller by = caller(); by.is_running) {
        by.host.cancel(by.actor, ability, by.origin);
    }
}

bool Actions::activate_by_tag(TagId tag) {
    const core::Caller by = caller();
    bool has_started = false;
    for (const AbilityId ability : tagged_abilities(by, tag, {})) {
        has_started |= by.is_running && by.actor.state().grants[index_of(ability)].holds() &&
                       by.host.activate(by.actor, ability, by.origin, {});
    }
    return has_started;
}

void Actions::cancel_by_tag(TagId tag, const std::vector<TagId>& exceptions) {
    // Asked once, since the caller may be among them.
    if (const core::Caller by = caller(); by.is_running) {
        for (const AbilityId ability : tagged_abilities(by, tag, exceptions)) {
            by.host.cancel(by.actor, ability, by.origin);
        }
    }
}

} // namespace laglab
