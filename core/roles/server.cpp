#include "core/roles/server.hpp"

#include "core/base/overloaded.hpp"

#include <algorithm>

namespace laglab::core {

Server::Server(const Systems& systems, Abilities& abilities, Sessions& sessions)
    : systems_(systems), abilities_(abilities), sessions_(sessions),
      publisher_(systems.machine, systems.actors) {}

void Server::start() {
    for (Actor& actor : systems_.actors) {
        if (is_online(systems_.machine, actor)) {
            sessions_.enter(actor);
        }
    }
}

bool Server::receive(MachineId from, const Message& message) {
    if (!may_send(from, message)) {
        return false;
    }
    if (const auto* batch = std::get_if<BatchedActivation>(&message)) {
        unpack(from, *batch);
    } else if (must_wait_for_timers(from, message)) {
        held_.push_back({from, message});
    } else {
        handle(from, message);
    }
    return true;
}

void Server::unpack(MachineId from, const BatchedActivation& batch) {
    const TryActivate& start = batch.start;
    receive(from, start);
    if (batch.targets) {
        receive(from,
                ActivationSignal{start.activation, start.key, Signal::targets, *batch.targets});
    }
    if (batch.ended) {
        receive(from, EndActivation{start.activation});
    }
}

void Server::disconnect(MachineId client) {
    std::erase_if(held_, [&](const Held& held) { return held.from == client; });
    set_online(client, false);
    // Its next process counts keys from 1 again, and must not find them answered already.
    for (Actor& actor : systems_.actors) {
        if (actor.definition.owner == client) {
            actor.key_ring = {};
            publisher_.forget_keys(actor.id);
        }
    }
}

void Server::after_timers() {
    for (const Held& held : std::exchange(held_, {})) {
        handle(held.from, held.message);
    }
    publisher_.publish();
}

bool Server::may_send(MachineId from, const Message& message) const {
    const auto owns = [&](ActorId actor) {
        return from != MachineId::server && systems_.actors[actor].definition.owner == from;
    };
    const auto issued = [&](PredictionKey key) { return key && key.issuer == from; };
    const auto may_start = [&](const TryActivate& sent) {
        return owns(sent.activation.actor) && issued(sent.key) &&
               sent.activation.id.starter == from;
    };
    return std::visit(
        Overloaded{
            may_start,
            [&](const BatchedActivation& sent) { return may_start(sent.start); },
            [&](const RequestActivation& sent) { return owns(sent.actor); },
            [&](const ActivationSignal& sent) {
                return owns(sent.activation.actor) && (!sent.key || issued(sent.key));
            },
            [&](const EndActivation& sent) { return owns(sent.activation.actor); },
            [&](const Presence& /*of its own player*/) { return from != MachineId::server; },
            [](const auto& /*only for clients*/) { return false; },
        },
        message);
}

// A client's end, or its jump in a montage, takes effect after this frame's timers, so that a tie
// goes to the timer. What the client said next waits with it, or a second activation would find
// the first still running.
bool Server::must_wait_for_timers(MachineId from, const Message& message) const {
    const auto* end = std::get_if<EndActivation>(&message);
    const auto* signal = std::get_if<ActivationSignal>(&message);
    return (end != nullptr && abilities_.find_running(end->activation) != nullptr) ||
           (signal != nullptr && signal->signal == Signal::jump) ||
           std::ranges::find(held_, from, &Held::from) != held_.end();
}

void Server::handle(MachineId from, const Message& message) {
    std::visit(Overloaded{
                   [&](const TryActivate& request) { judge(from, request); },
                   [&](const RequestActivation& request) {
                       if (!abilities_.on_request(request)) {
                           systems_.machine.outbox.send(
                               from, ActivationRejected{{request.actor, request.ability}});
                       }
                   },
                   [&](const ActivationSignal& signal) {
                       if (Activation* activation = abilities_.find_running(signal.activation)) {
                           activation->on_signal(signal);
                       }
                       mark_processed(signal.activation, signal.key);
                   },
                   [&](const EndActivation& end) { abilities_.on_remote_end(end); },
                   [&](const Presence& presence) { set_online(from, presence.online); },
                   [](const auto& /*refused earlier*/) {},
               },
               message);
}

void Server::judge(MachineId from, const TryActivate& request) {
    const ActivationRef& ref = request.activation;
    if (abilities_.admit_predicted(ref, request.key)) {
        systems_.machine.outbox.send(from, ActivationAccepted{ref, request.key});
        abilities_.start(ref, request.key, Cause::replicated, request.launch);
    } else {
        systems_.machine.outbox.send(from, ActivationRejected{ref, request.key});
    }
    mark_processed(ref, request.key);
}

void Server::set_online(MachineId client, bool online) {
    Machine& machine = systems_.machine;
    if (machine.is_online[index_of(client)] == online) {
        return;
    }
    machine.is_online[index_of(client)] = online;
    if (online) {
        publisher_.catch_up(client);
    }
    for (Actor& actor : systems_.actors) {
        if (actor.definition.owner == client) {
            machine.emit(
                {.cause = Cause::replicated},
                {.kind = online ? EventKind::logged_in : EventKind::logged_out, .actor = actor.id});
            online ? sessions_.enter(actor) : sessions_.leave(actor);
        }
    }
}

// Processed is not approved: the key of a rejected activation catches up too.
void Server::mark_processed(const ActivationRef& activation, PredictionKey key) {
    Actor& actor = systems_.actors[activation.actor];
    if (!key || std::exchange(actor.key_ring[key.number % key_ring_size], {key}).key == key) {
        return;
    }
    actor.has_unpublished_changes = true;
    systems_.machine.emit({.key = key, .activation = activation.id},
                          {.kind = EventKind::key_processed, .actor = actor.id});
}

} // namespace laglab::core
