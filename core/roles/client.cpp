#include "core/roles/client.hpp"

#include "core/base/overloaded.hpp"

namespace laglab::core {

Client::Client(const Systems& systems, Abilities& abilities, Triggers& triggers, Avatars& avatars,
               ClientEffects& effects)
    : systems_(systems), abilities_(abilities), triggers_(triggers), avatars_(avatars),
      reconciler_(systems.machine, systems.actors, systems.keys, systems.views, effects,
                  systems.montages) {}

void Client::start() {
    for (Actor& actor : systems_.actors) {
        if (actor.is_local && is_online()) {
            triggers_.start_passives(actor);
        }
    }
}

void Client::set_online(bool online, const Origin& origin) {
    Machine& machine = systems_.machine;
    if (is_online() == online) {
        return;
    }
    machine.is_online[index_of(machine.id)] = online;
    machine.outbox.send(MachineId::server, Presence{online});
    for (const Actor& actor : systems_.actors) {
        if (actor.is_local) {
            machine.emit(origin, {.kind = online ? EventKind::logged_in : EventKind::logged_out,
                                  .actor = actor.id});
            abilities_.cancel_all(actor.id);
        }
    }
    online ? start() : forget_world();
}

void Client::forget_world() {
    reconciler_.forget_world();
    systems_.arena.movement.forget_moves();
    systems_.arena.weapon_tracer.drop_markers();
    systems_.arena.projectiles.forget(Authority());
}

// What is missed while logged out is sent again at the login.
void Client::receive_state(std::span<const Field> update) {
    if (!is_online()) {
        return;
    }
    for (const Field& field : update) {
        if (const auto* avatar = std::get_if<AvatarState>(&field.value)) {
            avatars_.receive(Authority(), systems_.actors[field.actor], *avatar);
        }
    }
    reconciler_.apply(update);
    // After the attributes, so that a replay of moves has the new speed.
    for (const Field& field : update) {
        Actor& actor = systems_.actors[field.actor];
        if (const auto* pose = std::get_if<PoseState>(&field.value)) {
            systems_.arena.movement.receive(Authority(), actor, *pose);
        } else if (const auto* projectile = std::get_if<ProjectileState>(&field.value)) {
            systems_.arena.projectiles.receive(Authority(), actor, field.index, *projectile);
        }
    }
    avatars_.announce();
}

bool Client::receive(MachineId from, const Message& message) {
    const auto* signal = std::get_if<ActivationSignal>(&message);
    if (from != MachineId::server || std::holds_alternative<TryActivate>(message) ||
        std::holds_alternative<BatchedActivation>(message) ||
        std::holds_alternative<Presence>(message) || std::holds_alternative<Moves>(message) ||
        (signal != nullptr && (signal->signal != Signal::sync || signal->key))) {
        return false;
    }
    if (!is_online()) {
        return true;
    }
    std::visit(
        Overloaded{
            [&](const RequestActivation& request) { abilities_.on_request(request); },
            [&](const ActivationAccepted& verdict) { on_accepted(verdict); },
            [&](const ActivationRejected& verdict) { on_rejected(verdict); },
            [&](const EndActivation& end) { abilities_.on_remote_end(end); },
            [&](const ActivationSignal& sync) {
                if (Activation* activation = abilities_.find_running(sync.activation)) {
                    activation->on_signal(sync);
                }
            },
            [&](const CueMulticast& cue) { systems_.cues.receive(cue); },
            [&](const ShotVerdict& verdict) { systems_.arena.weapon_tracer.settle(verdict); },
            [](const auto& /*refused above*/) {},
        },
        message);
    return true;
}

void Client::on_accepted(const ActivationAccepted& verdict) {
    const ActivationRef& ref = verdict.activation;
    if (ref.id.starter == MachineId::server) {
        abilities_.start(ref, verdict.key, Cause::replicated, verdict.launch);
    } else {
        // The predictions stay until the key catches up.
        systems_.machine.emit({Cause::replicated, verdict.key, ref.id},
                              EventKind::ability_confirmed, ref.actor, ref.ability);
    }
}

void Client::on_rejected(const ActivationRejected& verdict) {
    const ActivationRef& ref = verdict.activation;
    for (const ActivationDependencies::Link& dependent :
         abilities_.dependencies().dependents_of(ref.id)) {
        roll_back(dependent.child, dependent.key);
    }
    systems_.machine.emit({Cause::replicated, verdict.key, ref.id}, EventKind::ability_rejected,
                          ref.actor, ref.ability);
    roll_back(ref, verdict.key);
}

void Client::roll_back(const ActivationRef& ref, PredictionKey key) {
    const std::vector<PredictionKey> rejected = systems_.keys.reject(key);
    // Cancelled before the undo, so that the body does not wake up when its montage stops.
    if (Activation* activation = abilities_.find_running(ref)) {
        activation->finish(Activation::Ending::cancelled, Cause::rejection);
    }
    systems_.arena.movement.stop_dash(systems_.actors[ref.actor], ref.id, Cause::rejection, true);
    systems_.arena.projectiles.undo(ref.id);
    reconciler_.undo(rejected);
}

} // namespace laglab::core
