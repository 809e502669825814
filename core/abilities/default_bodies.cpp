#include "core/abilities/activation.hpp"

#include <laglab/core/coroutine.hpp>

namespace laglab::core {
namespace {

Coroutine play_montage(Ability& self, std::optional<MontageId> montage) {
    if (self.commit() && montage) {
        co_await self.montage(*montage);
    }
}

void apply_hit(Ability& self, const WeaponDefinition& weapon, const Target& hit) {
    EffectOptions options;
    if (weapon.damage_name) {
        options.set_by_caller.push_back({*weapon.damage_name, hit.damage});
    }
    for (const EffectId effect : weapon.effects) {
        if (hit.actor) {
            self.apply(effect, *hit.actor, options);
        }
    }
}

Coroutine fire_weapon(Ability& self, const WeaponDefinition& weapon,
                      std::optional<MontageId> montage) {
    const Task aimed =
        self.target_data(self.is_local() ? self.trace_weapon() : std::vector<Target>());
    const Awaited shot = co_await aimed;
    if (!self.commit()) {
        co_return;
    }
    if (weapon.cue) {
        self.cue(*weapon.cue);
    }
    if (montage) {
        self.montage(*montage);
    }
    for (const Target& hit : std::get<std::vector<Target>>(shot.result)) {
        apply_hit(self, weapon, hit);
    }
    co_await self.delay(weapon.interval);
}

} // namespace

std::unique_ptr<AbilityBody> default_body(Ability& ability, const Definitions& definitions,
                                          const AbilityDefinition& definition) {
    return (definition.weapon
                ? fire_weapon(ability, definitions.weapons[*definition.weapon], definition.montage)
                : play_montage(ability, definition.montage))
        .as_body_of(ability);
}

} // namespace laglab::core
