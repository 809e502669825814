#include "core/effects/client_effect_timers.hpp"

#include <ranges>

namespace laglab::core {

void ClientEffectTimers::start(Actor& holder, const Application& application,
                               const Origin& origin) {
    const EffectDefinition& definition = machine_.definitions.effects[application.effect];
    const auto entry =
        std::ranges::find_if(std::views::reverse(holder.overlay), [&](const HeldEffect& held) {
            return held.state.key == origin.key && held.state.effect == application.effect;
        });
    if (entry == holder.overlay.rend() || !definition.duration) {
        return;
    }
    const Duration duration = application.options.duration.value_or(*definition.duration);
    const Duration period = definition.period.value_or(forever);
    const Id id = ++started_;
    ClientEffectTimer& effect_timer =
        effect_timers_[id] = {&holder,
                              entry->handle,
                              origin.with(Cause::predicted),
                              later_by(machine_.now, std::max(duration, duration_min)),
                              period,
                              later_by(machine_.now, period)};
    set_timer(id);
    if (definition.period && definition.execute_on_apply) {
        tick(effect_timer);
    }
}

void ClientEffectTimers::expire_due() {
    const auto is_due = [&](const auto& entry) {
        return entry.second.period == forever && entry.second.expiry <= machine_.now;
    };
    while (!machine_.timers.is_stopped()) {
        const auto due = std::ranges::find_if(effect_timers_, is_due);
        if (due == effect_timers_.end()) {
            return;
        }
        on_timer(due->first);
    }
}

void ClientEffectTimers::set_timer(Id id) {
    ClientEffectTimer& effect_timer = effect_timers_.at(id);
    if (const Time due = std::min(effect_timer.expiry, effect_timer.next_tick); due != forever) {
        effect_timer.timer = machine_.timers.start(due, [this, id] { on_timer(id); });
    } else {
        effect_timers_.erase(id);
    }
}

// As on the server, a tick that is due at the expiry runs first.
void ClientEffectTimers::on_timer(Id id) {
    ClientEffectTimer& effect_timer = effect_timers_.at(id);
    Actor& holder = *effect_timer.holder;
    if (holder.holder_of(effect_timer.handle) == nullptr) {
        effect_timers_.erase(id);
    } else if (effect_timer.next_tick <= effect_timer.expiry) {
        effect_timer.next_tick += effect_timer.period;
        set_timer(id);
        tick(effect_timer);
    } else {
        const PredictedChange expiry{PredictedChange::Kind::expiry, effect_timer.handle,
                                     effect_timer.origin};
        effect_timers_.erase(id);
        holder.predicted_changes.push_back(expiry);
        views_.refresh(holder, expiry.origin);
    }
}

void ClientEffectTimers::tick(ClientEffectTimer& effect_timer) {
    const PredictedChange tick{PredictedChange::Kind::tick, effect_timer.handle,
                               effect_timer.origin, ++effect_timer.ticks};
    Actor& holder = *effect_timer.holder;
    const HeldEffect* held = holder.holder_of(effect_timer.handle);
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
