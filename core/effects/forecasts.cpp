#include "core/effects/forecasts.hpp"

#include <ranges>

namespace laglab::core {

void Forecasts::start(Actor& holder, const Application& application, const Origin& origin) {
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
    Forecast& forecast = forecasts_[id] = {&holder,
                                           entry->appearance,
                                           origin.with(Cause::predicted),
                                           later_by(machine_.now, std::max(duration, duration_min)),
                                           period,
                                           later_by(machine_.now, period)};
    set_timer(id);
    if (definition.period && definition.execute_on_apply) {
        tick(forecast);
    }
}

void Forecasts::expire_due() {
    const auto is_due = [&](const auto& entry) {
        return entry.second.period == forever && entry.second.expiry <= machine_.now;
    };
    while (!machine_.timers.is_stopped()) {
        const auto due = std::ranges::find_if(forecasts_, is_due);
        if (due == forecasts_.end()) {
            return;
        }
        on_timer(due->first);
    }
}

void Forecasts::set_timer(Id id) {
    Forecast& forecast = forecasts_.at(id);
    if (const Time due = std::min(forecast.expiry, forecast.next_tick); due != forever) {
        forecast.timer = machine_.timers.start(due, [this, id] { on_timer(id); });
    } else {
        forecasts_.erase(id);
    }
}

// As on the server, a tick that is due at the expiry runs first.
void Forecasts::on_timer(Id id) {
    Forecast& forecast = forecasts_.at(id);
    Actor& holder = *forecast.holder;
    if (holder.holder_of(forecast.appearance) == nullptr) {
        forecasts_.erase(id);
    } else if (forecast.next_tick <= forecast.expiry) {
        forecast.next_tick += forecast.period;
        set_timer(id);
        tick(forecast);
    } else {
        const Amendment expiry{Amendment::Kind::expiry, forecast.appearance, forecast.origin};
        forecasts_.erase(id);
        holder.amendments.push_back(expiry);
        views_.refresh(holder, expiry.origin);
    }
}

void Forecasts::tick(Forecast& forecast) {
    const Amendment tick{Amendment::Kind::tick, forecast.appearance, forecast.origin,
                         ++forecast.ticks};
    Actor& holder = *forecast.holder;
    const HeldEffect* held = holder.holder_of(forecast.appearance);
    if (held == nullptr || held->is_hidden || held->is_inhibited) {
        return;
    }
    const EffectDefinition& definition = machine_.definitions.effects[held->state.effect];
    holder.amendments.push_back(tick);
    views_.refresh(holder, tick.origin);
    for (const TagId cue : definition.cues) {
        cues_.predict(holder, cue, tick.origin);
    }
}

} // namespace laglab::core
