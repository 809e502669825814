#include "core/abilities/activation.hpp"
#include "core/abilities/edits.hpp"
#include "core/abilities/requirements.hpp"

namespace laglab::core {

bool Activation::commit() {
    if (has_ended_) {
        return false;
    }
    const Machine& machine = systems_.machine;
    const Origin here = origin();
    if (const auto obstacle = obstacle_to_commit(systems_, actor_, definition_, here);
        obstacle && !machine.skips_checks) {
        machine.emit(here,
                     obstacle_event(EventKind::commit_failed, actor_.id, ref().ability, *obstacle));
        return false;
    }
    machine.emit(here, {.kind = EventKind::ability_committed,
                        .actor = actor_.id,
                        .subject = index_of(ref().ability),
                        .related = waits_});
    if (!has_side_effects()) {
        return true;
    }
    if (!is_server() && !systems_.keys.is_pending(here.key)) {
        if (definition_.cooldown || definition_.cost) {
            machine.leave_to_server(here, Unpredicted::commit_outside_window, actor_.id,
                                    ref().ability);
        }
        return true;
    }
    systems_.cooldowns.start(actor_, definition_, here);
    if (definition_.cost) {
        pay(*definition_.cost);
    }
    if (is_server() && signals_.has_hit()) {
        const Window unpredicted(systems_.keys, {});
        for (const EffectId cost : definition_.hit_costs) {
            pay(cost);
        }
    }
    return true;
}

void Activation::pay(EffectId cost) {
    if (!systems_.machine.definitions.rules.ignores_costs) {
        systems_.effects.apply({cost, actor_.id}, actor_, origin());
    }
}

void Activation::apply(EffectId effect, ActorId to, const EffectOptions& options) {
    if (has_side_effects()) {
        systems_.effects.apply({effect, actor_.id, options}, systems_.actors[to], origin());
    }
}

void Activation::cue(TagId cue) {
    if (has_side_effects()) {
        systems_.cues.execute(actor_, cue, origin());
    }
}

void Activation::remove(EffectId effect, ActorId from) {
    if (has_side_effects()) {
        systems_.effects.remove(effect, systems_.actors[from], origin());
    }
}

void Activation::set_granted(AbilityId ability, ActorId to, bool granted) {
    if (has_side_effects()) {
        core::set_granted(systems_, systems_.actors[to], ability, granted, origin());
    }
}

void Activation::set_has_set(AttributeSetId set, ActorId of, bool present) {
    if (has_side_effects()) {
        core::set_has_set(systems_, systems_.actors[of], set, present, origin());
    }
}

void Activation::set_base(AttributeId attribute, ActorId of, float value) {
    if (has_side_effects()) {
        core::set_base(systems_, systems_.actors[of], attribute, value, origin());
    }
}

void Activation::change_tag(TagId tag, int count, TagScope scope) {
    if (!has_ended_) {
        core::change_tag(systems_, actor_, tag, count, scope, origin());
    }
}

void Activation::send_event(const GameplayEvent& event, ActorId to) {
    if (!has_ended_) {
        systems_.machine.send_event(to, event, origin().with(Cause::local));
    }
}

void Activation::call_server(TagId name, float value, bool opens_window) {
    if (has_ended_ || !actor_.is_local) {
        return;
    }
    ActivationSignal call{
        .signal = Signal::call, .subject = index_of(name), .value = finite(value)};
    if (is_server()) {
        signals_.receive(call);
        return;
    }
    const Origin here = origin();
    const PredictionKey key = signals_.tell_server(call, opens_window ? &here : nullptr);
    if (key && window_ != nullptr) {
        window_->switch_to(key);
    }
}

std::vector<Target> Activation::trace_weapon() {
    if (!definition_.weapon) {
        throw RuleError("'" + definition_.name + "' has no 'weapon' to trace with");
    }
    return systems_.arena.weapon_tracer.trace(actor_, *definition_.weapon);
}

void Activation::spawn(ProjectileId projectile, const std::optional<Target>& toward) {
    if (!has_ended_) {
        systems_.arena.projectiles.spawn(actor_, projectile, toward, origin(),
                                         identity_.runs_on_both);
    }
}

bool Activation::activate(AbilityId ability) {
    return !has_ended_ && host_.activate(actor_, ability, origin(), {});
}

void Activation::cancel(AbilityId ability) {
    if (!has_ended_) {
        host_.cancel(actor_, ability, origin());
    }
}

Task Activation::montage(MontageId montage, const MontageOptions& options) {
    MontageOptions chosen = options;
    if (!chosen.section && montage == definition_.montage) {
        chosen.section = launch_.section;
    }
    return local_.montage(montage, chosen, origin(), [this] { combo_.on_progress(); });
}

std::optional<std::pair<MontageId, SectionId>> Activation::playing() const {
    const Montages::Playing* found = systems_.montages.find(actor_.id, id());
    return found == nullptr ? std::nullopt
                            : std::optional(std::pair(found->montage, found->section));
}

void Activation::jump_to_section(SectionId section) {
    if (playing()) {
        ActivationSignal jump{.signal = Signal::jump, .subject = index_of(section)};
        signals_.tell_server(jump, nullptr);
        systems_.montages.jump(actor_, id(), section, Cause::local);
    }
}

void Activation::set_play_rate(float rate) {
    if (playing()) {
        ActivationSignal change{.signal = Signal::rate, .value = finite(rate)};
        signals_.tell_server(change, nullptr);
        systems_.montages.set_rate(actor_, id(), rate);
    }
}

} // namespace laglab::core
