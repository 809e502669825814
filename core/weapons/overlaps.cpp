#include "core/weapons/overlaps.hpp"

namespace laglab::core {

Overlaps::Overlaps(const Machine& machine, const Actors& actors, const Space& space)
    : machine_(machine), actors_(actors), space_(space) {
    for (const Actor& actor : actors_) {
        if (const std::optional<Overlap>& overlap = actor.definition.overlap) {
            volumes_.push_back({&actor, &*overlap});
            are_unsettled_ = true;
        }
    }
}

void Overlaps::end_frame() {
    are_unsettled_ = false;
    for (Volume& volume : volumes_) {
        if (!machine_.is_online[index_of(machine_.id)]) {
            volume.inside.clear();
            continue;
        }
        for (const Actor& visitor : actors_) {
            update(volume, visitor);
        }
    }
}

bool Overlaps::holds(const Volume& volume, const Actor& visitor) const {
    const Actor& holder = *volume.holder;
    const Position apart = visitor.position - holder.position;
    return &visitor != &holder && holder.is_alive() &&
           space_.acts_on(volume.overlap->affects, holder, visitor) &&
           length(level_part(apart)) <= volume.overlap->radius + visitor.definition.body.radius &&
           apart.z <= holder.definition.body.height && -apart.z <= visitor.definition.body.height;
}

void Overlaps::update(Volume& volume, const Actor& visitor) {
    const bool is_inside = holds(volume, visitor);
    if (is_inside ? !volume.inside.insert(visitor.id).second
                  : volume.inside.erase(visitor.id) == 0) {
        return;
    }
    const Overlap& overlap = *volume.overlap;
    if (const std::optional<TagId> event = is_inside ? overlap.begin : overlap.end) {
        are_unsettled_ = true;
        const ActorId holder = volume.holder->id;
        machine_.send_event(overlap.to == Overlap::To::holder ? holder : visitor.id,
                            {*event, holder, 0, visitor.id}, {});
    }
}

} // namespace laglab::core
