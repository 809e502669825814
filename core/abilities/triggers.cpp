#include "core/abilities/triggers.hpp"

namespace laglab::core {

Triggers::Triggers(const Systems& systems, Abilities& abilities)
    : systems_(systems), abilities_(abilities) {
    const auto& definitions = systems.machine.definitions.abilities;
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        for (const Trigger& trigger : definitions[static_cast<AbilityId>(index)].triggers) {
            by_tag_.emplace(trigger.tag, triggers_.size());
            triggers_.emplace_back(static_cast<AbilityId>(index), trigger);
        }
    }
}

void Triggers::start_passives(Actor& actor) {
    for (std::size_t index = 0; index < actor.state().grants.size(); ++index) {
        const auto ability = static_cast<AbilityId>(index);
        if (actor.state().grants[index].holds() && !abilities_.is_active(actor.id, ability)) {
            on_grant(actor, {ability, true, false}, {});
        }
    }
}

void Triggers::on_notification(ActorId actor, const Notification& notification,
                               const Origin& origin) {
    Actor& subject = systems_.actors[actor];
    // Each machine's trigger is its own, and no part of a chain that the other repeats.
    const bool is_own_doing = origin.cause == Cause::local || origin.cause == Cause::predicted ||
                              origin.cause == Cause::timer;
    const Origin here{.line = origin.line,
                      .triggered_by = is_own_doing ? origin.activation : ActivationId{}};
    if (const auto* grant = std::get_if<notification::GrantChanged>(&notification)) {
        on_grant(subject, *grant, here);
        return;
    }
    if (const auto* wanted = std::get_if<notification::ActivationWanted>(&notification)) {
        abilities_.activate(subject, wanted->ability, here, {});
        return;
    }
    abilities_.for_each_running(
        actor, [&](Activation& activation) { activation.on_notification(notification, origin); });
    const auto* event = std::get_if<GameplayEvent>(&notification);
    const auto* change = std::get_if<notification::TagChanged>(&notification);
    if (event == nullptr && change == nullptr) {
        return;
    }
    SmallSet<std::size_t> candidates;
    for (std::optional tag = event != nullptr ? event->tag : change->tag; tag;
         tag = systems_.machine.definitions.tags[*tag].parent) {
        for (auto [next, last] = by_tag_.equal_range(*tag); next != last; ++next) {
            candidates.add(next->second);
        }
    }
    for (const std::size_t position : candidates) {
        const auto& [ability, trigger] = triggers_[position];
        if (subject.state().grants[index_of(ability)].holds() &&
            abilities_.starts_here(subject, ability)) {
            fire(subject, ability, trigger, notification, here);
        }
    }
}

void Triggers::fire(Actor& actor, AbilityId ability, const Trigger& trigger,
                    const Notification& notification, const Origin& origin) {
    if (trigger.kind == Trigger::Kind::event) {
        const auto* event = std::get_if<GameplayEvent>(&notification);
        if (event != nullptr && systems_.machine.definitions.tag_matches(event->tag, trigger.tag)) {
            abilities_.activate(actor, ability, origin, {*event});
        }
        return;
    }
    const auto* change = std::get_if<notification::TagChanged>(&notification);
    if (change == nullptr || change->tag != trigger.tag) {
        return;
    }
    if (change->is_present) {
        abilities_.activate(actor, ability, origin, {});
    } else if (trigger.kind == Trigger::Kind::tag_present) {
        abilities_.cancel(actor, ability, origin);
    }
}

void Triggers::on_grant(Actor& actor, const notification::GrantChanged& change,
                        const Origin& origin) {
    if (change.is_granted) {
        if (systems_.machine.definitions.abilities[change.ability].activates_on_grant &&
            abilities_.starts_here(actor, change.ability)) {
            abilities_.activate(actor, change.ability, origin, {});
        }
        return;
    }
    abilities_.withdraw_starts(actor, change.ability);
    // The server's cancel reaches every run but one that is on the owner alone.
    const bool is_out_of_reach = !systems_.machine.is_server() &&
                                 systems_.machine.definitions.abilities[change.ability].policy ==
                                     ExecutionPolicy::local_only;
    if (change.cancels || is_out_of_reach) {
        abilities_.for_each_running(actor.id, [&](Activation& activation) {
            if (activation.ref().ability == change.ability) {
                activation.finish(AbilityEnding::cancelled, Cause::local, origin.line);
            }
        });
    }
    actor.variables.erase(change.ability);
    actor.on_server(
        [&](ReplicatedState& state) { ++state.grants.edit(index_of(change.ability)).revocations; });
}

} // namespace laglab::core
