#include "core/effects/active_effects.hpp"

#include "core/base/nesting.hpp"
#include "core/effects/grants.hpp"

namespace laglab::core {
namespace {

// As many of the wanted stacks as the effect's own limit allows.
std::uint16_t stacks_allowed(const EffectDefinition& definition, int wanted, const Actor& holder) {
    const std::optional<Stacking>& stacking = definition.stacking;
    if (!stacking) {
        return 1;
    }
    if (stacking->limit) {
        return static_cast<std::uint16_t>(std::min<int>(wanted, *stacking->limit));
    }
    if (wanted > Stacking::stacks_max) {
        throw RuleError("'" + holder.definition.name + "' has more than " +
                        std::to_string(Stacking::stacks_max) + " stacks of '" + definition.name +
                        "'; give its 'stacking' a 'limit'");
    }
    return static_cast<std::uint16_t>(wanted);
}

} // namespace

const ActiveEffects::Instance* ActiveEffects::stack_for(const Actor& target,
                                                        const EffectSpec& spec) const {
    if (!machine_.definitions.effects[spec.effect].stacking) {
        return nullptr;
    }
    const EffectState applied{.effect = spec.effect, .source = spec.source};
    const auto slot = std::ranges::find_if(target.state().effects, [&](const ActiveEffect& other) {
        return !other.is_empty() && share_stack(machine_.definitions, applied, other.state);
    });
    return slot == target.state().effects.end() ? nullptr : find(slot->state.serial);
}

EffectHandle ActiveEffects::add(const EffectSpec& spec, Actor& target, const Origin& origin) {
    const EffectDefinition& definition = machine_.definitions.effects[spec.effect];
    const Instance* stack = stack_for(target, spec);
    Instance& instance =
        stack != nullptr ? instances_.at(stack->held().state.serial) : create(spec, target, origin);
    if (stack != nullptr) {
        restack(instance, spec, origin);
    }
    const bool starts_period =
        definition.period &&
        (stack == nullptr || (definition.stacking && definition.stacking->resets_period));
    if (starts_period) {
        instance.next_tick = machine_.now + spec.period.value_or(Duration{});
    }
    set_timer(instance);
    if (starts_period && definition.execute_on_apply) {
        tick_in_next_pass(instance);
    }
    const EffectHandle handle = instance.held().handle;
    if (stack == nullptr) {
        show_change(target, spec.effect, 1, origin);
    } else {
        views_.refresh(target, origin);
    }
    return handle;
}

void ActiveEffects::restore(const SavedEffect& saved, Duration remaining, Actor& target) {
    const EffectDefinition& definition = machine_.definitions.effects[saved.effect];
    EffectOptions options{saved.level, saved.set_by_caller};
    options.added_tags = saved.added_tags;
    const EffectSpec spec =
        magnitudes_.settle({saved.effect, saved.source.value_or(target.id), options}, target.id);
    // Clients take two instances that share a stack for one, so there must never be two.
    const Instance* stack = stack_for(target, spec);
    const bool is_new = stack == nullptr;
    Instance& instance =
        is_new ? create(spec, target, {}) : instances_.at(stack->held().state.serial);
    EffectState& state = instance.edit().state;
    state.stacks = stacks_allowed(definition, saved.stacks + (is_new ? 0 : state.stacks), target);
    if (const Time expiry = later_by(machine_.now, remaining); is_new || expiry > instance.expiry) {
        instance.expiry = expiry;
        state.start = saved.duration == forever ? saved.start : expiry - saved.duration;
    }
    if (instance.spec.period) {
        instance.next_tick = machine_.now + *instance.spec.period;
    }
    set_timer(instance);
    if (is_new) {
        show_change(target, saved.effect, 1, {});
    } else {
        views_.refresh(target, {});
    }
}

ActiveEffects::Instance& ActiveEffects::create(const EffectSpec& spec, Actor& target,
                                               const Origin& origin) {
    const std::uint16_t stacks =
        stacks_allowed(machine_.definitions.effects[spec.effect], spec.options.stacks, target);
    std::set<std::size_t>& free = free_slots_[target.id];
    const std::size_t slot =
        free.empty() ? target.state().effects.size() : free.extract(free.begin()).value();
    if (slot == effect_slots_max) {
        throw RuleError("'" + target.definition.name + "' has more than " +
                        std::to_string(effect_slots_max) + " active effects");
    }
    LAGLAB_ASSERT(machine_.is_server());
    const Serial serial = machine_.next_serial();
    Instance& instance = instances_[serial] = {&target, slot};
    LAGLAB_ASSERT(slot == target.state().effects.size() || instance.held().is_empty());
    instance.edit() = {
        {.serial = serial, .effect = spec.effect, .stacks = stacks, .start = machine_.now},
        target.new_handle()};
    take_values(instance, spec, origin);
    instance.expiry = later_by(machine_.now, instance.duration);
    if (std::ranges::any_of(machine_.definitions.effects[spec.effect].modifiers,
                            Magnitudes::is_live)) {
        live_.push_back(serial);
    }
    return instance;
}

void ActiveEffects::restack(Instance& instance, const EffectSpec& spec, const Origin& origin) {
    const EffectDefinition& definition = machine_.definitions.effects[spec.effect];
    const std::optional<Stacking>& stacking = definition.stacking;
    if (!stacking) {
        return;
    }
    take_values(instance, spec, origin);
    EffectState& state = instance.edit().state;
    state.stacks = stacks_allowed(definition, state.stacks + spec.options.stacks, *instance.holder);
    if (stacking->duration == Stacking::OnReapply::refresh) {
        state.start = machine_.now;
        instance.expiry = later_by(machine_.now, instance.duration);
    } else if (stacking->duration == Stacking::OnReapply::extend) {
        instance.expiry = later_by(instance.expiry, instance.duration);
    }
}

// A new application replaces whatever the stack had from the one before.
void ActiveEffects::take_values(Instance& instance, const EffectSpec& spec, const Origin& origin) {
    instance.spec = spec;
    instance.duration = spec.options.duration.value_or(
        machine_.definitions.effects[spec.effect].duration.value_or(forever));
    instance.duration = std::max(instance.duration, duration_min);
    ActiveEffect& held = instance.edit();
    held.line = origin.line;
    held.state.source = spec.source;
    held.state.key = origin.key;
    held.state.activation = origin.activation;
    held.state.added_tags = spec.options.added_tags;
    held.state.unmet = spec.unmet;
    held.state.magnitudes = magnitudes_.of(spec, instance.holder->id, &origin);
}

void ActiveEffects::extend(Serial serial, Duration extension, const Origin& origin) {
    const auto found = instances_.find(serial);
    if (found == instances_.end() || found->second.expiry == forever) {
        return;
    }
    Instance& instance = found->second;
    instance.expiry = std::max(later_by(instance.expiry, extension), machine_.now);
    if (instance.expiry == machine_.now) {
        expire(instance, origin);
    } else {
        set_timer(instance);
        views_.refresh(*instance.holder, origin);
    }
}

void ActiveEffects::remove(std::span<const Serial> serials, const Origin& origin) {
    // All go before anything reacts.
    std::vector<std::pair<Actor*, EffectId>> removed;
    for (const Serial serial : serials) {
        if (const auto entry = instances_.extract(serial)) {
            LAGLAB_ASSERT(entry.mapped().held().state.serial == serial);
            removed.emplace_back(entry.mapped().holder, entry.mapped().spec.effect);
            entry.mapped().edit() = {};
            entry.mapped().holder->is_update_forced = true;
            entry.mapped().holder->flush_dormancy();
            free_slots_[entry.mapped().holder->id].insert(entry.mapped().slot);
            std::erase(live_, serial);
        }
    }
    for (const auto& [holder, effect] : removed) {
        show_change(*holder, effect, -1, origin);
    }
}

void ActiveEffects::remove_stacks(std::span<const Serial> serials, std::uint16_t stacks,
                                  const Origin& origin) {
    std::vector<Serial> emptied;
    std::vector<Actor*> holders;
    for (const Serial serial : serials) {
        const Instance* instance = find(serial);
        if (instance == nullptr || instance->held().state.stacks <= stacks) {
            emptied.push_back(serial);
            continue;
        }
        EffectState& state = instance->edit().state;
        state.stacks = static_cast<std::uint16_t>(state.stacks - stacks);
        instance->holder->flush_dormancy();
        holders.push_back(instance->holder);
    }
    remove(emptied, origin);
    for (Actor* holder : holders) {
        views_.refresh(*holder, origin);
    }
}

// Shows that an effect has come (1) or gone (-1). Its grants are counted before the refresh, as the
// effect may be gone again after that.
void ActiveEffects::show_change(Actor& holder, EffectId effect, int change,
                                const Origin& origin) const {
    std::vector<std::pair<GrantedAbility, bool>> flipped;
    for (const GrantedAbility& granted : machine_.definitions.effects[effect].granted_abilities) {
        Grant& grant = holder.state(Authority()).grants.edit(index_of(granted.ability));
        const bool held_before = grant.holds();
        grant.by_effects += change;
        LAGLAB_ASSERT(grant.by_effects >= 0);
        grant.is_permanent |= granted.on_removal == GrantedAbility::OnRemoval::keep;
        if (grant.holds() != held_before) {
            flipped.emplace_back(granted, grant.holds());
        }
    }
    views_.refresh(holder, origin);
    for (const auto& [granted, holds] : flipped) {
        announce_grant(machine_, holder, granted.ability, holds,
                       granted.on_removal == GrantedAbility::OnRemoval::cancel, origin);
    }
}

const ActiveEffects::Instance* ActiveEffects::find(Serial serial) const {
    const auto found = instances_.find(serial);
    return found == instances_.end() ? nullptr : &found->second;
}

void ActiveEffects::set_timer(Instance& instance) {
    if (machine_.definitions.rules.sends_server_time &&
        instance.held().state.expiry != instance.expiry) {
        instance.edit().state.expiry = instance.expiry;
    }
    const Time due = std::min(instance.expiry, instance.next_tick);
    instance.timer =
        due == forever ? Timer()
                       : machine_.timers.start(due, [this, serial = instance.held().state.serial] {
                             on_timer(serial);
                         });
}

void ActiveEffects::on_timer(Serial serial) {
    Instance& instance = instances_.at(serial);
    LAGLAB_ASSERT(std::min(instance.expiry, instance.next_tick) <= machine_.now);
    const Origin origin{Cause::timer, {}, instance.held().state.activation, instance.held().line};
    const std::optional<Duration> period = instance.spec.period;
    // A tick that is due at the expiry runs first.
    if (period && instance.next_tick <= instance.expiry) {
        instance.next_tick += *period;
        set_timer(instance);
        tick(serial);
    } else {
        expire(instance, origin);
    }
}

void ActiveEffects::expire(Instance& instance, const Origin& origin) {
    using enum Stacking::OnExpiry;
    EffectState& state = instance.edit().state;
    const std::optional<Stacking>& stacking = machine_.definitions.effects[state.effect].stacking;
    const Stacking::OnExpiry policy = stacking ? stacking->expiry : clear;
    if (policy == clear || (policy == remove_one && state.stacks == 1)) {
        remove(std::array{state.serial}, origin);
        return;
    }
    if (policy == remove_one) {
        --state.stacks;
    }
    state.start = instance.expiry;
    instance.expiry = later_by(instance.expiry, instance.duration);
    set_timer(instance);
    views_.refresh(*instance.holder, origin);
}

void ActiveEffects::tick_in_next_pass(Instance& instance) {
    const auto run = [this, &instance] {
        instance.first_ticks.pop_front();
        tick(instance.held().state.serial);
    };
    instance.first_ticks.push_back(
        machine_.timers.start(machine_.timers.next_pass(machine_.now), run));
}

void ActiveEffects::tick(Serial serial) {
    const Instance* instance = find(serial);
    const ActiveEffect& held = instance->held();
    const Origin origin{Cause::timer, held.state.key, held.state.activation, held.line};
    // A periodic effect has kept its key only if that client predicts its ticks.
    if (instance->held().state.key) {
        ++instance->edit().state.ticks;
        instance->holder->has_unpublished_changes = true;
    }
    if (instance->held().is_inhibited) {
        return;
    }
    // Copies, because the tick may remove its own effect.
    const EffectSpec spec = instance->spec;
    std::vector<float> magnitudes = instance->held().state.magnitudes;
    magnitudes_.update(spec, instance->holder->id, true, magnitudes);
    executor_.execute(spec, magnitudes, instance->held().state.stacks, *instance->holder, origin);
}

void ActiveEffects::on_notification(ActorId /*actor*/, const Notification& notification,
                                    const Origin& origin) {
    if (const auto* resumed = std::get_if<notification::EffectResumed>(&notification)) {
        resume(resumed->serial);
    } else if (std::holds_alternative<notification::AttributeChanged>(notification) &&
               !live_.empty()) {
        follow_attributes(origin);
    }
}

void ActiveEffects::resume(Serial serial) {
    const auto found = instances_.find(serial);
    if (found == instances_.end()) {
        return;
    }
    const EffectDefinition& definition = machine_.definitions.effects[found->second.spec.effect];
    const std::optional<Duration> period = found->second.spec.period;
    if (period && definition.on_resume != EffectDefinition::OnResume::keep) {
        found->second.next_tick = machine_.now + *period;
        set_timer(found->second);
        if (definition.on_resume == EffectDefinition::OnResume::execute) {
            tick_in_next_pass(found->second);
        }
    }
}

void ActiveEffects::follow_attributes(const Origin& origin) {
    const Nesting nesting(live_depth_);
    if (nesting.exceeds(live_depth_max)) {
        return;
    }
    // All are updated before any refresh, so that a cycle costs one pass for each level of depth.
    std::vector<ActorId> changed;
    for (const Serial serial : live_) {
        const Instance& instance = instances_.at(serial);
        std::vector<float> magnitudes = instance.held().state.magnitudes;
        magnitudes_.update(instance.spec, instance.holder->id, false, magnitudes);
        if (magnitudes != instance.held().state.magnitudes) {
            instance.edit().state.magnitudes = std::move(magnitudes);
            if (std::ranges::count(changed, instance.holder->id) == 0) {
                changed.push_back(instance.holder->id);
            }
        }
    }
    for (const ActorId actor : changed) {
        views_.refresh(actors_[actor], origin);
    }
}

} // namespace laglab::core
