#include "core/replication/final_state.hpp"

#include "core/arena/vectors.hpp"

namespace laglab::core {
namespace {

template <class Id>
void report_counts(const Machine& machine, EventKind kind, const Actor& actor,
                   const std::vector<int>& counts) {
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (counts[index] != 0) {
            machine.emit({}, kind, actor.id, static_cast<Id>(index),
                         static_cast<float>(counts[index]));
        }
    }
}

void report_arena(const Machine& machine, const Actor& actor) {
    const auto report = [&](EventKind kind, const auto& values) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (values.at(index) != 0) {
                machine.emit({}, {.kind = kind,
                                  .actor = actor.id,
                                  .subject = static_cast<std::uint16_t>(index),
                                  .value = static_cast<float>(values.at(index))});
            }
        }
    };
    report(EventKind::final_position, coordinates(actor.position));
    report(EventKind::final_avatar,
           std::array{actor.state().avatar.life, actor.state().avatar.is_dead ? 1U : 0U});
    std::vector<int> flying(machine.definitions.projectiles.size());
    for (const ProjectileState& state : actor.state().projectiles) {
        if (state.serial != Serial::none) {
            ++flying[index_of(state.projectile)];
        }
    }
    report(EventKind::final_projectile, flying);
}

} // namespace

void report_final_state(const Machine& machine, const Actor& actor) {
    const Definitions& definitions = machine.definitions;
    for (std::size_t index = 0; index < actor.state().attributes.size(); ++index) {
        const auto attribute = static_cast<AttributeId>(index);
        if (actor.state().attributes[index].is_present && !definitions.attributes[attribute].meta) {
            machine.emit({}, EventKind::final_base, actor.id, attribute, actor.base(attribute));
            machine.emit({}, EventKind::final_attribute, actor.id, attribute,
                         actor.attribute(attribute));
        }
    }

    std::vector<int> tags = actor.view.granted_tags;
    for (std::size_t index = 0; index < tags.size(); ++index) {
        tags[index] += actor.state().tags[index].loose;
    }
    report_counts<TagId>(machine, EventKind::final_tag, actor, tags);
    report_counts<EffectId>(machine, EventKind::final_effect, actor, actor.view.stacks);

    std::vector<int> cues(definitions.tags.size());
    for (const auto& [handle, playing] : actor.view.playing) {
        for (const TagId cue : definitions.effects[playing.effect].cues) {
            ++cues[index_of(cue)];
        }
    }
    report_counts<TagId>(machine, EventKind::final_cue, actor, cues);

    if (actor.state().montage.status == MontageState::Status::playing) {
        machine.emit({}, EventKind::final_montage, actor.id, actor.state().montage.montage, 1);
    }
    for (std::size_t index = 0; index < actor.state().grants.size(); ++index) {
        if (actor.state().grants[index].holds() && (machine.is_server() || actor.is_local)) {
            machine.emit({}, EventKind::final_ability, actor.id, static_cast<AbilityId>(index), 1);
        }
    }
    report_arena(machine, actor);
    for (const HeldEffect& entry : actor.overlay) {
        machine.emit({Cause::predicted, entry.state.key, entry.state.activation, entry.line},
                     EventKind::final_prediction, actor.id, entry.state.effect);
    }
    for (const PredictedChange& predicted : actor.predicted_changes) {
        if (const HeldEffect* held = actor.holder_of(predicted.handle)) {
            const bool awaits_key = predicted.kind == PredictedChange::Kind::removal;
            machine.emit(awaits_key ? predicted.origin : predicted.origin.without_key(),
                         EventKind::final_prediction, actor.id, held->state.effect);
        }
    }
}

} // namespace laglab::core
