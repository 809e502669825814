#include "core/cues/cues.hpp"

namespace laglab::core {
namespace {

// A client that receives an older effect than this did not see it begin.
constexpr Duration on_active_age_max = std::chrono::seconds(3);

} // namespace

void Cues::execute(Actor& actor, TagId cue, const Origin& origin) {
    if (machine_.is_server()) {
        const Serial serial = machine_.next_serial();
        player_.play(EventKind::cue_executed, actor.id, cue, serial, origin);
        multicast(actor, CueMulticast::Kind::executed, cue, serial, origin);
    } else if (actor.is_system_culled()) {
        return;
    } else if (keys_.is_pending(origin.key)) {
        predict(actor, cue, origin);
    } else {
        machine_.leave_to_server(origin, Unpredicted::cue_outside_window, actor.id, cue);
    }
}

void Cues::execute_locally(const Actor& actor, TagId cue, const Origin& origin) {
    if (!actor.is_system_culled()) {
        player_.play(EventKind::cue_executed, actor.id, cue, Serial::none,
                     origin.with(Cause::local).without_key());
    }
}

void Cues::add(Actor& actor, TagId cue, const CueOptions& options, const Origin& origin) {
    if (const Serial serial = lasting_.add(actor, cue, options, origin); serial != Serial::none) {
        multicast(actor, CueMulticast::Kind::added, cue, serial, origin);
    }
}

void Cues::predict(const Actor& actor, TagId cue, const Origin& origin) {
    if (!pairs_exactly() ||
        playings_.is_first({origin.activation, actor.id, cue}, Side::this_machine)) {
        player_.play(EventKind::cue_executed, actor.id, cue, Serial::none,
                     origin.with(Cause::predicted));
    }
}

// GAS asks only whose key a cue bears, not whether this client really played it. That will not do
// once the server's timers bear such keys too.
bool Cues::pairs_exactly() const {
    return keys_.acknowledgement().has_timer_keys() || machine_.has(Fix::predicted_periodic);
}

void Cues::add(Actor& actor, const PlayingCues& cues) {
    const Duration age = machine_.now - machine_.server_time_lag - cues.start;
    const bool saw_it_begin = machine_.is_server() || cues.serial == Serial::none ||
                              (actor.sees_effects && age < on_active_age_max);
    for (const TagId cue : machine_.definitions.effects[cues.effect].cues) {
        if (saw_it_begin) {
            player_.play(EventKind::cue_on_active, actor.id, cue, cues.serial, cues.origin);
        }
        player_.play(EventKind::cue_added, actor.id, cue, cues.serial, cues.origin);
        actor.is_update_forced = true;
        if (machine_.is_server() && actor.definition.replication != ReplicationMode::full) {
            multicast(actor, CueMulticast::Kind::on_active, cue, cues.serial, cues.origin);
        }
        if (is_doubled(actor)) {
            player_.play(EventKind::cue_on_active, actor.id, cue, cues.serial, cues.origin);
        }
    }
}

void Cues::remove(const Actor& actor, const PlayingCues& cues) {
    for (const TagId cue : machine_.definitions.effects[cues.effect].cues) {
        for (int times = is_doubled(actor) ? 2 : 1; times > 0; --times) {
            player_.play(EventKind::cue_removed, actor.id, cue, cues.serial, cues.origin);
        }
    }
}

// A host gets the events of the effect, and those that are meant for clients without it.
bool Cues::is_doubled(const Actor& actor) const {
    return machine_.is_server() && player_.has_player() && machine_.engine().doubles_host_cues &&
           actor.definition.replication != ReplicationMode::full;
}

void Cues::end_stranded(Actor& actor, Cause cause,
                        const std::function<bool(const PlayingCues&)>& test) {
    std::erase_if(actor.view.stranded, [&](PlayingCues cues) {
        const bool ends = !test || test(cues);
        if (ends) {
            cues.origin.cause = cause;
            remove(actor, cues);
        }
        return ends;
    });
}

void Cues::multicast(Actor& actor, CueMulticast::Kind kind, TagId cue, Serial serial,
                     const Origin& origin) const {
    if (std::ranges::count(actor.multicasts, kind, &CueMulticast::kind) <
        machine_.definitions.rules.multicasts_max) {
        actor.multicasts.push_back({actor.id, cue, serial, origin.key, origin.activation, kind});
        actor.has_unpublished_changes = true;
    } else {
        machine_.emit(origin, EventKind::cue_dropped, actor.id, cue);
    }
}

void Cues::receive(const CueMulticast& message) {
    const Origin origin{Cause::replicated, message.key, message.activation};
    const bool is_executed = message.kind == CueMulticast::Kind::executed;
    if (!message.key || message.key.issuer != machine_.id ||
        (is_executed && pairs_exactly() &&
         playings_.is_first({message.activation, message.actor, message.cue},
                            Side::other_machine))) {
        player_.play(is_executed ? EventKind::cue_executed : EventKind::cue_on_active,
                     message.actor, message.cue, message.serial, origin);
    } else if (is_executed) {
        machine_.emit(origin, EventKind::cue_skipped, message.actor, message.cue);
    }
}

} // namespace laglab::core
