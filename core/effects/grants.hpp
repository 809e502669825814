#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// Tells of an ability that has just been granted or revoked.
inline void announce_grant(const Machine& machine, Actor& actor, AbilityId ability, bool is_granted,
                           bool cancels, const Origin& origin) {
    actor.has_unpublished_changes = machine.is_server();
    machine.emit(origin, is_granted ? EventKind::ability_granted : EventKind::ability_revoked,
                 actor.id, ability);
    machine.bus.post(actor.id, notification::GrantChanged{ability, is_granted, cancels}, origin);
}

} // namespace laglab::core
