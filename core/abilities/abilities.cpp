#include "core/abilities/abilities.hpp"

#include <algorithm>

namespace laglab::core {

Abilities::Abilities(const Systems& systems, const Behaviours& behaviours)
    : systems_(systems), behaviours_(behaviours),
      by_actor_(systems.machine.definitions.actors.size()) {}

// Visits those that were running at the start. A visit may start and end others.
template <class Visit>
void Abilities::for_each_running(ActorId actor, Visit visit) {
    const auto& activations = by_actor_[index_of(actor)];
    const std::size_t count = activations.size();
    for (std::size_t index = 0; index < count; ++index) {
        if (!activations[index]->has_ended()) {
            visit(*activations[index]);
        }
    }
}

void Abilities::press(Actor& actor, AbilityId ability, const Origin& origin) {
    systems_.machine.emit(origin, EventKind::input_pressed, actor.id, ability);
    if (!actor.is_local) {
        refuse(actor, ability, {Refusal::networking}, origin);
        return;
    }
    actor.inputs_held[index_of(ability)] = true;
    bool heard = false;
    for_each_running(actor.id, [&](Activation& activation) {
        if (activation.ref().ability == ability) {
            heard = activation.tasks().on_input(Signal::press, origin) || heard;
        }
    });
    if (!heard) {
        activate(actor, ability, origin);
    }
}

void Abilities::release(Actor& actor, AbilityId ability, const Origin& origin) {
    systems_.machine.emit(origin, EventKind::input_released, actor.id, ability);
    actor.inputs_held[index_of(ability)] = false;
    for_each_running(actor.id, [&](Activation& activation) {
        if (activation.ref().ability == ability) {
            activation.tasks().on_input(Signal::release, origin);
        }
    });
}

bool Abilities::activate(Actor& actor, AbilityId ability, const Origin& origin) {
    Machine& machine = systems_.machine;
    if (!machine.is_server() && !actor.is_local) {
        refuse(actor, ability, {Refusal::networking}, origin);
        return false;
    }
    if (starts_here(actor, ability)) {
        return !chains_.is_first(origin.activation, ability, ChainLedger::Asker::this_machine) ||
               initiate(actor, ability, origin);
    }
    // The server's run of a chain is behind the owner's, so its checks would say little.
    if (!machine.is_server() && !admit(actor, ability, origin)) {
        return false;
    }
    machine.outbox.send(machine.is_server() ? actor.definition.owner : MachineId::server,
                        RequestActivation{actor.id, ability, origin.activation});
    return true;
}

bool Abilities::on_request(const RequestActivation& request) {
    Actor& actor = systems_.actors[request.actor];
    const Origin origin{.cause = Cause::replicated};
    if (!starts_here(actor, request.ability)) {
        refuse(actor, request.ability, {Refusal::networking}, origin);
        return false;
    }
    return !chains_.is_first(request.parent, request.ability, ChainLedger::Asker::other_machine) ||
           initiate(actor, request.ability, origin);
}

void Abilities::on_remote_end(const EndActivation& end) const {
    if (Activation* activation = find_running(end.activation)) {
        using enum Activation::Ending;
        activation->finish(end.cancelled ? cancelled : ended, Cause::replicated);
    }
}

bool Abilities::admit_predicted(const ActivationRef& ref, PredictionKey key) {
    const Actor& actor = systems_.actors[ref.actor];
    const AbilityDefinition& definition = systems_.machine.definitions.abilities[ref.ability];
    const Origin origin{Cause::local, key, ref.id, definition.line};
    if (definition.policy != ExecutionPolicy::local_predicted) {
        refuse(actor, ref.ability, {Refusal::networking}, origin);
        return false;
    }
    return admit(actor, ref.ability, origin);
}

bool Abilities::starts_here(const Actor& actor, AbilityId ability) const {
    const ExecutionPolicy policy = systems_.machine.definitions.abilities[ability].policy;
    const bool starts_on_owner =
        policy == ExecutionPolicy::local_predicted || policy == ExecutionPolicy::local_only;
    return starts_on_owner ? actor.is_local : systems_.machine.is_server();
}

bool Abilities::initiate(Actor& actor, AbilityId ability, const Origin& origin) {
    if (!admit(actor, ability, origin)) {
        return false;
    }
    Machine& machine = systems_.machine;
    const AbilityDefinition& definition = machine.definitions.abilities[ability];
    const ActivationRef ref{actor.id, ability, {++initiated_, machine.id}};
    const bool is_predicted =
        !machine.is_server() && definition.policy == ExecutionPolicy::local_predicted;
    PredictionKey key;
    if (is_predicted || machine.is_server()) {
        key = systems_.keys.issue(actor.id, {.activation = ref.id, .line = definition.line});
    }
    if (is_predicted) {
        machine.outbox.send(MachineId::server, TryActivate{ref, key});
    } else if (!actor.is_local && definition.policy == ExecutionPolicy::server_initiated) {
        machine.outbox.send(actor.definition.owner, ActivationAccepted{ref, key});
    }
    start(ref, key, is_predicted ? Cause::predicted : Cause::local);
    return true;
}

bool Abilities::admit(const Actor& actor, AbilityId ability, const Origin& origin) {
    std::optional<Obstacle> obstacle =
        obstacle_to_start(systems_.machine.definitions, actor, ability);
    if (!obstacle && is_active(actor.id, ability)) {
        obstacle = {Refusal::already_active};
    }
    if (!obstacle && nesting_ == nesting_max) {
        obstacle = {Refusal::nested_too_deep};
    }
    if (obstacle) {
        refuse(actor, ability, *obstacle, origin);
    }
    return !obstacle;
}

void Abilities::refuse(const Actor& actor, AbilityId ability, Obstacle obstacle,
                       const Origin& origin) const {
    systems_.machine.emit(origin.with(Cause::local),
                          obstacle_event(EventKind::ability_refused, actor.id, ability, obstacle));
}

void Abilities::start(const ActivationRef& ref, PredictionKey key, Cause cause) {
    Activation& activation = *by_actor_[index_of(ref.actor)].emplace_back(
        std::make_unique<Activation>(systems_, *this, ref, key));
    const auto body = behaviours_.abilities.find(ref.ability);
    ++nesting_;
    activation.start(body == behaviours_.abilities.end() ? nullptr : &body->second, cause);
    --nesting_;
}

void Abilities::cancel(Actor& actor, AbilityId ability, const Origin& origin) {
    for_each_running(actor.id, [&](Activation& activation) {
        if (activation.ref().ability == ability) {
            activation.finish(Activation::Ending::cancelled, Cause::local, origin.line);
        }
    });
}

void Abilities::send_event(Actor& to, const GameplayEvent& event) {
    for_each_running(to.id, [&](Activation& activation) { activation.tasks().on_event(event); });
}

Activation* Abilities::find_running(const ActivationRef& ref) const {
    for (const auto& activation : by_actor_[index_of(ref.actor)]) {
        if (activation->id() == ref.id && !activation->has_ended()) {
            return activation.get();
        }
    }
    return nullptr;
}

bool Abilities::is_active(ActorId actor, AbilityId ability) const {
    return std::ranges::any_of(by_actor_[index_of(actor)], [&](const auto& activation) {
        return activation->ref().ability == ability && !activation->has_ended();
    });
}

void Abilities::destroy_ended() {
    for (auto& activations : by_actor_) {
        std::erase_if(activations, [](const auto& activation) { return activation->has_ended(); });
    }
}

} // namespace laglab::core
