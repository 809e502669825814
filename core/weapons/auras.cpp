#include "core/weapons/auras.hpp"

#include <algorithm>

namespace laglab::core {

Auras::Auras(const Machine& machine, Actors& actors, const Space& space, ServerEffects& effects)
    : machine_(machine), actors_(actors), space_(space), effects_(effects),
      are_defined_(machine.is_server() &&
                   std::ranges::any_of(machine.definitions.effects, [](const auto& effect) {
                       return effect.aura.has_value();
                   })) {}

void Auras::end_frame() {
    if (!are_defined_) {
        return;
    }
    // What is removed here may end another aura, or free one, so the next frame looks again.
    are_active_ = !kept_.empty();
    const Coverage wanted = survey();
    for (auto entry = kept_.begin(); entry != kept_.end();) {
        if (wanted.contains(entry->first)) {
            ++entry;
        } else {
            effects_.active().remove(instances_of(*entry), {});
            entry = kept_.erase(entry);
        }
    }
    for (const Coverage::value_type& covered : wanted) {
        const Coverage::value_type& entry = *kept_.insert(covered).first;
        const auto [target, effect] = entry.first;
        if (instances_of(entry).empty() && !obstacle_to_effect(machine_, actors_[target], effect)) {
            effects_.apply({effect, entry.second}, actors_[target], {});
        }
    }
}

Auras::Coverage Auras::survey() {
    Coverage covered;
    for (const Actor& holder : actors_) {
        for (const ActiveEffect& held : holder.state().effects) {
            const std::optional<Aura>& aura = machine_.definitions.effects[held.state.effect].aura;
            if (held.is_empty() || held.is_inhibited || !aura || !holder.is_alive()) {
                continue;
            }
            are_active_ = true;
            for (const Actor& other : actors_) {
                if (space_.acts_on(aura->affects, holder, other) &&
                    distance(holder.position, other.position) <= aura->radius) {
                    covered.try_emplace({other.id, aura->effect}, holder.id);
                }
            }
        }
    }
    return covered;
}

std::vector<Serial> Auras::instances_of(const Coverage::value_type& entry) const {
    return effects_.active().select(actors_[entry.first.first], [&](const EffectState& state) {
        return state.effect == entry.first.second && state.source == entry.second;
    });
}

} // namespace laglab::core
