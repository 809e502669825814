#include "core/replication/final_state.hpp"

#include "core/arena/vectors.hpp"
#include "core/replication/snapshot.hpp"

namespace laglab::core {
namespace {

// Emits each value that is not 0, with its index as the subject.
void report_values(const Machine& machine, EventKind kind, const Actor& actor, const auto& values) {
    for (std::uint16_t index = 0; const auto value : values) {
        if (value != 0) {
            machine.emit({}, {.kind = kind,
                              .actor = actor.id,
                              .subject = index,
                              .value = static_cast<float>(value)});
        }
        ++index;
    }
}

void report_arena(const Machine& machine, const Actor& actor) {
    const AvatarState& avatar = actor.state().avatar;
    report_values(machine, EventKind::final_position, actor, coordinates(actor.position));
    report_values(machine, EventKind::final_avatar, actor,
                  std::array{avatar.life, avatar.is_dead ? 1U : 0U});
    std::vector<int> flying(machine.definitions.projectiles.size());
    for (const ProjectileState& state : actor.state().projectiles) {
        if (state.serial != Serial::none) {
            ++flying[index_of(state.projectile)];
        }
    }
    report_values(machine, EventKind::final_projectile, actor, flying);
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
        if (definitions.recipients_of(static_cast<TagId>(index)) == Recipients::all) {
            tags[index] += actor.state().tags[index].loose;
        }
    }
    report_values(machine, EventKind::final_tag, actor, tags);
    report_values(machine, EventKind::final_effect, actor, actor.view.stacks);

    std::vector<int> cues(definitions.tags.size());
    for (const auto& [handle, playing] : actor.view.playing) {
        for (const TagId cue : definitions.effects[playing.effect].cues) {
            ++cues[index_of(cue)];
        }
    }
    for (const LastingCue& lasting : actor.lasting_cues) {
        if (!lasting.options.replicates) {
            // Marked, since no other machine need agree.
            machine.emit({}, {.kind = EventKind::final_cue,
                              .actor = actor.id,
                              .subject = index_of(lasting.cue),
                              .related = 1,
                              .value = 1});
        } else if (!lasting.is_hidden && !lasting.is_stranded) {
            ++cues[index_of(lasting.cue)];
        }
    }
    report_values(machine, EventKind::final_cue, actor, cues);

    for (const MontageState& state : actor.state().montages) {
        if (state.status == MontageState::Status::playing) {
            machine.emit({}, EventKind::final_montage, actor.id, state.montage, 1);
        }
    }
    for (std::size_t index = 0; index < actor.state().grants.size(); ++index) {
        if (actor.state().grants[index].holds() && (machine.is_server() || actor.is_local)) {
            machine.emit({}, EventKind::final_ability, actor.id, static_cast<AbilityId>(index), 1);
        }
    }
    for (std::size_t index = 0; index < actor.properties.size(); ++index) {
        const bool waits = is_paused(definitions, actor, static_cast<PropertyId>(index));
        machine.emit({}, {.kind = EventKind::final_property,
                          .actor = actor.id,
                          .subject = static_cast<std::uint16_t>(index),
                          .related = waits ? 1U : 0U,
                          .value = actor.properties[index]});
    }
    if (actor.state().avatar.is_culled) {
        machine.emit({}, {.kind = EventKind::final_culled, .actor = actor.id});
    }
    report_arena(machine, actor);
    for (const ActiveEffect& entry : actor.overlay) {
        machine.emit({Cause::predicted, entry.state.key, entry.state.activation, entry.line},
                     EventKind::final_prediction, actor.id, entry.state.effect);
    }
    for (const PredictedChange& predicted : actor.predicted_changes) {
        if (const ActiveEffect* held = actor.holder_of(predicted.handle)) {
            const bool awaits_key = predicted.kind == PredictedChange::Kind::removal;
            machine.emit(awaits_key ? predicted.origin : predicted.origin.without_key(),
                         EventKind::final_prediction, actor.id, held->state.effect);
        }
    }
}

} // namespace laglab::core
