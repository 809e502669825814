#include "core/effects/client_effect_timers.hpp"

#include <ranges>

namespace laglab::core {

void ClientEffectTimers::start(Actor& holder, const EffectSpec& spec, const Origin& origin) {
    const EffectDefinition& definition = machine_.definitions.effects[spec.effect];
    const auto entry =
        std::ranges::find_if(std::views::reverse(holder.overlay), [&](const ActiveEffect& held) {
            return held.state.key == origin.key && held.state.effect == spec.effect;
        });
    if (entry == holder.overlay.rend() || !definition.duration) {
        return;
    }
    entry->keeps_own_clock = true;
    const Duration period = definition.period.value_or(forever);
    const Id id = ++started_;
    Running& effect =
        running_[id] = {&holder,           entry->handle, origin.with(Cause::predicted),
                        entry->own_expiry, period,        later_by(machine_.now, period)};
    if (definition.period && definition.execute_on_apply) {
        effect.first_tick = machine_.timers.start(machine_.timers.next_pass(machine_.now),
                                                  [this, &effect] { tick(effect); });
    }
    set_timer(id);
}

void ClientEffectTimers::expire_predictions_at(Time due) {
    if (due < next_expiry_) {
        next_expiry_ = due;
        expiry_timer_ = machine_.timers.start(due, [this] { expire_predictions(); });
    }
}

// What becomes of a stack that is not cleared at its expiry is left to the server.
Time ClientEffectTimers::end_of(const ActiveEffect& entry) const {
    const std::optional<Stacking>& stacking =
        machine_.definitions.effects[entry.state.effect].stacking;
    const bool stays =
        entry.keeps_own_clock || (stacking && stacking->expiry != Stacking::OnExpiry::clear);
    return stays ? forever : entry.own_expiry;
}

void ClientEffectTimers::expire_predictions() {
    next_expiry_ = forever;
    const auto is_over = [&](const ActiveEffect& entry) { return end_of(entry) <= machine_.now; };
    for (Actor& actor : actors_) {
        if (const auto over = std::ranges::find_if(actor.overlay, is_over);
            over != actor.overlay.end()) {
            const Origin origin{Cause::timer, over->state.key, over->state.activation, over->line};
            std::erase_if(actor.overlay, is_over);
            views_.refresh(actor, origin);
        }
        for (const ActiveEffect& entry : actor.overlay) {
            expire_predictions_at(end_of(entry));
        }
    }
}

void ClientEffectTimers::expire_due() {
    const auto is_due = [&](const auto& entry) {
        return entry.second.period == forever && entry.second.expiry <= machine_.now;
    };
    while (!machine_.timers.is_stopped()) {
        const auto due = std::ranges::find_if(running_, is_due);
        if (due == running_.end()) {
            return;
        }
        on_timer(due->first);
    }
}

void ClientEffectTimers::set_timer(Id id) {
    Running& effect = running_.at(id);
    if (const Time due = std::min(effect.expiry, effect.next_tick); due != forever) {
        effect.timer = machine_.timers.start(due, [this, id] { on_timer(id); });
    } else {
        running_.erase(id);
    }
}

// As on the server, a tick that is due at the expiry runs first.
void ClientEffectTimers::on_timer(Id id) {
    Running& effect = running_.at(id);
    Actor& holder = *effect.holder;
    if (holder.holder_of(effect.handle) == nullptr) {
        running_.erase(id);
    } else if (effect.next_tick <= effect.expiry) {
        effect.next_tick += effect.period;
        set_timer(id);
        tick(effect);
    } else {
        const PredictedChange expiry{PredictedChange::Kind::expiry, effect.handle, effect.origin};
        running_.erase(id);
        holder.predicted_changes.push_back(expiry);
        views_.refresh(holder, expiry.origin);
    }
}

void ClientEffectTimers::tick(Running& effect) {
    const PredictedChange tick{PredictedChange::Kind::tick, effect.handle, effect.origin,
                               ++effect.ticks};
    Actor& holder = *effect.holder;
    const ActiveEffect* held = holder.holder_of(effect.handle);
    if (held == nullptr || held->is_hidden || held->is_inhibited) {
        return;
    }
    const EffectDefinition& definition = machine_.definitions.effects[held->state.effect];
    holder.predicted_changes.push_back(tick);
    views_.refresh(holder, tick.origin);
    for (const TagId cue : definition.cues) {
        cues_.predict(holder, cue, tick.origin);
    }
}

} // namespace laglab::core
