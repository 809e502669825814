#include "core/roles/server.hpp"

#include "core/abilities/rpcs.hpp"
#include "core/arena/vectors.hpp"
#include "core/base/overloaded.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// Machines share frame 0, so only a fast clock puts a client's time ahead of the server's.
constexpr Duration clock_lead_max{1'000'000};

// Whether a client's numbers could come from a real game. Those that are not finite never can.
bool is_plausible(const ActivationSignal& signal, Time now) {
    return (!signal.shot || is_in_world(signal.shot->origin)) &&
           std::ranges::all_of(signal.targets, [&](const Target& target) {
               return (target.actor || target.position) &&
                      is_in_world(target.position.value_or(Position{})) &&
                      target.seen_at >= Time{0} && target.seen_at <= now + clock_lead_max;
           });
}

bool is_plausible(const Moves& moves, Time now) {
    constexpr double unit_max = 1.001;
    return length(moves.aim) <= unit_max && moves.strides.size() <= strides_max &&
           std::ranges::all_of(moves.strides, [&](const Stride& stride) {
               return length({stride.x, stride.y}) <= unit_max && stride.from >= Time{0} &&
                      stride.until >= stride.from && stride.until <= now + clock_lead_max;
           });
}

} // namespace

Server::Server(const Systems& systems, Abilities& abilities, Sessions& sessions)
    : systems_(systems), abilities_(abilities), sessions_(sessions),
      validator_(systems.machine, abilities), publisher_(systems.machine, systems.actors),
      key_map_(systems, abilities),
      deferred_calls_(systems.machine, abilities,
                      [this](MachineId from, const Message& message) { handle(from, message); }) {}

void Server::start() {
    for (Actor& actor : systems_.actors) {
        if (is_online(systems_.machine, actor)) {
            spawning_.send_parts(actor);
            sessions_.enter(actor);
        }
    }
    if (systems_.machine.definitions.rules.sends_server_time) {
        clock_.send_samples();
    }
}

bool Server::receive(MachineId from, const Message& message) {
    if (from == MachineId::server || !validator_.is_from_clients(message)) {
        return false;
    }
    if (const std::optional<Misconduct> misconduct = validator_.check(from, message)) {
        refuse(from, message, *misconduct);
        return false;
    }
    if (const auto* batch = std::get_if<BatchedActivation>(&message)) {
        unpack(from, *batch);
    } else {
        deferred_calls_.take(from, message);
    }
    return true;
}

void Server::unpack(MachineId from, const BatchedActivation& batch) {
    const TryActivate& start = batch.start;
    deferred_calls_.take(from, start);
    if (batch.targets) {
        deferred_calls_.take(from, ActivationSignal{start.activation, start.key, Signal::targets,
                                                    *batch.targets, 0, 0, batch.shot});
    }
    if (batch.ended) {
        deferred_calls_.take(from, EndActivation{start.activation});
    }
}

void Server::disconnect(MachineId client) {
    deferred_calls_.forget(client);
    abilities_.dependencies().forget(client);
    validator_.forget(client);
    set_online(client, false);
    // Its next process counts keys from 1 again, and must not find them answered already.
    for (Actor& actor : systems_.actors) {
        if (actor.definition.owner == client) {
            key_map_.forget(actor);
            publisher_.forget_keys(actor.id);
        }
    }
}

void Server::after_timers() {
    deferred_calls_.release();
    systems_.arena.end_frame();
    key_map_.end_frame();
    publisher_.publish();
}

std::optional<Time> Server::next_update() const {
    return deferred_calls_.is_empty() ? publisher_.next_due() : systems_.machine.now;
}

// An activation still gets a rejection, so that its client does not wait for a verdict.
void Server::refuse(MachineId from, const Message& message, Misconduct misconduct) const {
    const auto player = std::ranges::find_if(
        systems_.actors, [&](const Actor& actor) { return actor.definition.owner == from; });
    if (player != systems_.actors.end()) {
        report(player->id, misconduct);
    }
    if (misconduct == Misconduct::flood) {
        systems_.machine.outbox.drop(from);
    }
    const auto* batch = std::get_if<BatchedActivation>(&message);
    const auto* start = batch != nullptr ? &batch->start : std::get_if<TryActivate>(&message);
    if (start != nullptr && misconduct != Misconduct::foreign_actor) {
        systems_.machine.outbox.send(from, ActivationRejected{start->activation, start->key});
    }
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
                   [&](const ActivationSignal& signal) { pass_on(signal); },
                   [&](const Moves& moves) { run_moves(moves); },
                   [&](const EndActivation& end) { abilities_.on_remote_end(end); },
                   [&](const RemoteCall& call) { run_call(call); },
                   [&](const Presence& presence) { set_online(from, presence.online); },
                   [](const auto& /*refused earlier*/) {},
               },
               message);
}

void Server::judge(MachineId from, const TryActivate& request) {
    const ActivationRef& ref = request.activation;
    key_map_.note_judged(ref);
    if (abilities_.admit_predicted(request)) {
        systems_.machine.outbox.send(from, ActivationAccepted{ref, request.key});
        abilities_.start(ref, request.key, Cause::replicated, request.launch);
    } else {
        abilities_.dependencies().note_rejected(ref.id);
        systems_.machine.outbox.send(from, ActivationRejected{ref, request.key});
    }
    key_map_.note_processed(ref, request.key);
}

void Server::pass_on(const ActivationSignal& signal) {
    const Machine& machine = systems_.machine;
    Activation* activation = abilities_.find_running(signal.activation);
    if (!is_plausible(signal, machine.now)) {
        report(signal.activation.actor, Misconduct::absurd_numbers);
        discard_shot(machine, signal);
        // It counts as no targets, so that the ability does not wait for ever.
        if (activation != nullptr) {
            activation->on_signal({signal.activation, signal.key, signal.signal});
        }
    } else if (activation != nullptr) {
        activation->on_signal(signal);
    } else {
        discard_shot(machine, signal);
    }
    key_map_.note_processed(signal.activation, signal.key);
}

void Server::run_moves(const Moves& moves) const {
    if (is_plausible(moves, systems_.machine.now)) {
        systems_.arena.movement.receive(systems_.actors[moves.actor], moves, [&](ActivationId id) {
            return key_map_.is_on_its_way(moves.actor, id) ||
                   abilities_.find_running({moves.actor, {}, id}) != nullptr;
        });
    } else {
        report(moves.actor, Misconduct::absurd_numbers);
    }
}

void Server::run_call(const RemoteCall& call) const {
    if (Actor& actor = systems_.actors[call.actor]; is_online(systems_.machine, actor)) {
        run_rpc({systems_, abilities_, actor, {Cause::replicated}}, call.rpc, call.value);
    }
}

void Server::report(ActorId actor, Misconduct misconduct) const {
    systems_.machine.emit({}, EventKind::misconduct_refused, actor, misconduct);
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
            if (online) {
                spawning_.send_parts(actor);
            }
            online ? sessions_.enter(actor) : sessions_.leave(actor);
        }
    }
}

} // namespace laglab::core
