#include "core/cues/cues.hpp"

namespace laglab::core {
namespace {

Event cue_event(EventKind kind, ActorId actor, TagId cue, Serial serial) {
    return {.kind = kind, .actor = actor, .subject = index_of(cue), .related = index_of(serial)};
}

} // namespace

void Cues::execute(ActorId actor, TagId cue, const Origin& origin) {
    if (machine_.is_server()) {
        const Serial serial = machine_.next_serial();
        machine_.emit(origin, cue_event(EventKind::cue_executed, actor, cue, serial));
        machine_.for_each_client([&](MachineId client) {
            machine_.outbox.send(
                client,
                ExecuteCue{actor, cue, serial, key_seen_by(client, origin.key), origin.activation});
        });
    } else if (keys_.is_pending(origin.key)) {
        machine_.emit(origin.with(Cause::predicted),
                      cue_event(EventKind::cue_executed, actor, cue, Serial::none));
    } else {
        machine_.leave_to_server(origin, Unpredicted::cue_outside_window, actor, cue);
    }
}

void Cues::receive(const ExecuteCue& message) const {
    // GAS asks only whose key it is, not whether this client really played the cue.
    const bool is_own = message.key && message.key.issuer == machine_.id;
    machine_.emit({Cause::replicated, message.key, message.activation},
                  cue_event(is_own ? EventKind::cue_skipped : EventKind::cue_executed,
                            message.actor, message.cue, message.serial));
}

} // namespace laglab::core
