#include "core/roles/client.hpp"

#include "core/base/overloaded.hpp"

namespace laglab::core {

Client::Client(const Systems& systems, Abilities& abilities, ClientEffects& effects)
    : systems_(systems), abilities_(abilities),
      reconciler_(systems.actors, systems.keys, systems.views, effects, systems.montages) {}

bool Client::receive(MachineId from, const Message& message) {
    if (from != MachineId::server || std::holds_alternative<TryActivate>(message) ||
        std::holds_alternative<OwnerSignal>(message)) {
        return false;
    }
    std::visit(Overloaded{
                   [&](const RequestActivation& request) { abilities_.on_request(request); },
                   [&](const ActivationAccepted& verdict) { on_accepted(verdict); },
                   [&](const ActivationRejected& verdict) { on_rejected(verdict); },
                   [&](const EndActivation& end) { abilities_.on_remote_end(end); },
                   [&](const ExecuteCue& cue) { systems_.cues.receive(cue); },
                   [](const auto& /*refused above*/) {},
               },
               message);
    return true;
}

void Client::on_accepted(const ActivationAccepted& verdict) {
    const ActivationRef& ref = verdict.activation;
    if (ref.id.starter == MachineId::server) {
        abilities_.start(ref, verdict.key, Cause::replicated);
    } else {
        // The predictions stay until the key catches up.
        systems_.machine.emit({Cause::replicated, verdict.key, ref.id},
                              EventKind::ability_confirmed, ref.actor, ref.ability);
    }
}

void Client::on_rejected(const ActivationRejected& verdict) {
    const ActivationRef& ref = verdict.activation;
    systems_.machine.emit({Cause::replicated, verdict.key, ref.id}, EventKind::ability_rejected,
                          ref.actor, ref.ability);
    const std::vector<PredictionKey> rejected = systems_.keys.reject(verdict.key);
    // Cancelled before the undo, so that the body does not wake up when its montage stops.
    // As in GAS, abilities that were chained from it go on.
    if (Activation* activation = abilities_.find_running(ref)) {
        activation->finish(Activation::Ending::cancelled, Cause::rejection);
    }
    reconciler_.undo(rejected);
}

} // namespace laglab::core
