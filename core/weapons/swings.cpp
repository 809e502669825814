#include "core/weapons/swings.hpp"

#include "core/montages/sweep_samples.hpp"

namespace laglab::core {

void Swings::on_notification(ActorId actor, const Notification& notification,
                             const Origin& origin) {
    const auto* sample = std::get_if<notification::SweepReached>(&notification);
    if (sample == nullptr) {
        return;
    }
    const std::vector<Sweep>& sweeps = machine_.definitions.montages[sample->montage].sweeps;
    for (std::size_t index = 0; index < sweeps.size(); ++index) {
        if (next_sample(sweeps[index], sample->position) != sample->position) {
            continue;
        }
        Pass& pass = passes_[{actor, machine_.definitions.slot_of(sample->montage), index}];
        if (pass.activation != origin.activation || pass.montage != sample->montage ||
            sample->position <= pass.reached) {
            pass = {origin.activation, sample->montage};
        }
        pass.reached = sample->position;
        for (const ActorId target : touched(actors_[actor], sweeps[index], sample->position)) {
            if (std::ranges::count(pass.hit, target) == 0) {
                pass.hit.push_back(target);
                strike(actors_[actor], sample->montage, sweeps[index], target, origin);
            }
        }
    }
}

std::vector<ActorId> Swings::touched(const Actor& swinger, const Sweep& sweep,
                                     Duration position) const {
    const double share = sweep.closes > sweep.opens ? seconds_in(position - sweep.opens) /
                                                          seconds_in(sweep.closes - sweep.opens)
                                                    : 0.5;
    const Position ahead = unit(level_part(swinger.aim));
    const Ray blade{centre_of(swinger),
                    turned(ahead, {-ahead.y, ahead.x, 0}, radians(sweep.arc * (share - 0.5))),
                    sweep.reach, sweep.radius};
    std::vector<ActorId> targets;
    for (const Actor& other : actors_) {
        if (&other != &swinger && space_.acts_on(sweep.affects, swinger, other) &&
            space_.physics().trace_body(blade, other.definition.body, other.position) &&
            space_.is_clear(blade.from, centre_of(other))) {
            targets.push_back(other.id);
        }
    }
    return targets;
}

void Swings::strike(const Actor& swinger, MontageId montage, const Sweep& sweep, ActorId target,
                    const Origin& origin) {
    machine_.emit(origin, {.kind = EventKind::swing_hit,
                           .actor = swinger.id,
                           .subject = index_of(montage),
                           .related = index_of(target)});
    if (machine_.is_server()) {
        for (const EffectId effect : sweep.effects) {
            effects_.apply({effect, swinger.id}, actors_[target], origin);
        }
    }
    if (sweep.event) {
        machine_.send_event(swinger.id, {*sweep.event, swinger.id, 0, target}, origin);
    }
}

} // namespace laglab::core
