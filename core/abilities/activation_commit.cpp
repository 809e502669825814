// What `Ability` does with its cost and its cooldown.
#include "core/abilities/activation.hpp"
#include "core/abilities/requirements.hpp"

namespace laglab {

bool Ability::commit(const CommitOptions& options) {
    return commit_parts(options, true, true);
}

bool Ability::commit_cost(const CommitOptions& options) {
    return commit_parts(options, false, true);
}

bool Ability::commit_cooldown(const CommitOptions& options) {
    return commit_parts(options, true, false);
}

bool Ability::check_cost(const CommitOptions& options) const {
    const core::Activation& self = activation();
    return self.systems_.machine.skips_checks ||
           !core::obstacle_in_costs(self.systems_, self.actor_, self.definition_,
                                    {level(), options.set_by_caller});
}

bool Ability::check_cooldown() const {
    const core::Activation& self = activation();
    return self.systems_.machine.skips_checks ||
           !core::obstacle_in_cooldown(self.systems_, self.actor_, self.definition_, self.origin());
}

bool Ability::commit_parts(const CommitOptions& options, bool has_cooldown, bool has_cost) {
    core::Activation& self = activation();
    if (self.has_ended_) {
        return false;
    }
    const core::Systems& systems = self.systems_;
    const core::Machine& machine = systems.machine;
    const AbilityDefinition& definition = self.definition_;
    const core::Origin here = self.origin();
    const EffectOptions values{level(), options.set_by_caller};
    std::optional<core::Obstacle> obstacle =
        has_cooldown ? core::obstacle_in_cooldown(systems, self.actor_, definition, here)
                     : std::nullopt;
    if (!obstacle && has_cost) {
        obstacle = core::obstacle_in_costs(systems, self.actor_, definition, values);
    }
    if (obstacle && !machine.skips_checks) {
        machine.emit(here, core::obstacle_event(EventKind::commit_failed, self.actor_.id,
                                                self.ref().ability, *obstacle));
        return false;
    }
    machine.emit(here, {.kind = EventKind::ability_committed,
                        .actor = self.actor_.id,
                        .subject = index_of(self.ref().ability),
                        .related = self.waits_});
    if (!self.has_side_effects()) {
        return true;
    }
    if (!is_server() && !systems.keys.is_pending(here.key)) {
        if ((has_cooldown && definition.cooldown) || (has_cost && definition.cost)) {
            machine.leave_to_server(here, Unpredicted::commit_outside_window, self.actor_.id,
                                    self.ref().ability);
        }
        return true;
    }
    if (has_cooldown) {
        EffectOptions tagged = values;
        tagged.added_tags = options.cooldown_tags.value_or(definition.cooldown_tags);
        systems.cooldowns.start(self.actor_, definition, tagged, here);
    }
    if (!has_cost || machine.definitions.rules.ignores_costs) {
        return true;
    }
    const auto pay = [&](EffectId cost) {
        systems.effects.apply({cost, self.actor_.id, values}, self.actor_, self.origin());
    };
    if (definition.cost) {
        pay(*definition.cost);
    }
    if (is_server() && self.signals_.has_hit()) {
        const core::PredictionWindow unpredicted(systems.keys, {});
        std::ranges::for_each(definition.hit_costs, pay);
    }
    return true;
}

} // namespace laglab
