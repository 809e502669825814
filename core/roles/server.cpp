#include "core/roles/server.hpp"

#include "core/base/overloaded.hpp"

#include <algorithm>

namespace laglab::core {

Server::Server(const Systems& systems, Abilities& abilities)
    : systems_(systems), abilities_(abilities), publisher_(systems.machine, systems.actors) {}

bool Server::receive(MachineId from, const Message& message) {
    if (!may_send(from, message)) {
        return false;
    }
    if (must_wait_for_timers(from, message)) {
        held_.push_back({from, message});
    } else {
        handle(from, message);
    }
    return true;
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
    return std::visit(Overloaded{
                          [&](const TryActivate& sent) {
                              return owns(sent.activation.actor) && issued(sent.key) &&
                                     sent.activation.id.starter == from;
                          },
                          [&](const RequestActivation& sent) { return owns(sent.actor); },
                          [&](const OwnerSignal& sent) {
                              return owns(sent.activation.actor) && issued(sent.key);
                          },
                          [&](const EndActivation& sent) { return owns(sent.activation.actor); },
                          [](const auto& /*only for clients*/) { return false; },
                      },
                      message);
}

// A client's end takes effect after this frame's timers, so that a tie goes to the timer. What the
// client said next waits with it, or a second activation would find the first still running.
bool Server::must_wait_for_timers(MachineId from, const Message& message) const {
    const auto* end = std::get_if<EndActivation>(&message);
    return (end != nullptr && abilities_.find_running(end->activation) != nullptr) ||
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
                   [&](const OwnerSignal& signal) {
                       if (Activation* activation = abilities_.find_running(signal.activation)) {
                           activation->tasks().on_signal(signal);
                       }
                       mark_processed(signal.activation, signal.key);
                   },
                   [&](const EndActivation& end) { abilities_.on_remote_end(end); },
                   [](const auto& /*refused earlier*/) {},
               },
               message);
}

void Server::judge(MachineId from, const TryActivate& request) {
    const ActivationRef& ref = request.activation;
    if (abilities_.admit_predicted(ref, request.key)) {
        systems_.machine.outbox.send(from, ActivationAccepted{ref, request.key});
        abilities_.start(ref, request.key, Cause::replicated);
    } else {
        systems_.machine.outbox.send(from, ActivationRejected{ref, request.key});
    }
    mark_processed(ref, request.key);
}

// Processed is not approved: the key of a rejected activation catches up too.
void Server::mark_processed(const ActivationRef& activation, PredictionKey key) {
    Actor& actor = systems_.actors[activation.actor];
    actor.key_ring[key.number % key_ring_size] = {key};
    actor.has_unpublished_changes = true;
    systems_.machine.emit({.key = key, .activation = activation.id},
                          {.kind = EventKind::key_processed, .actor = actor.id});
}

} // namespace laglab::core
