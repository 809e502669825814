#include "core/roles/call_validator.hpp"

#include "core/base/overloaded.hpp"
#include "core/prediction/key_distance.hpp"

#include <algorithm>

namespace laglab::core {

bool CallValidator::is_from_clients(const Message& message) const {
    if (const auto* call = std::get_if<RemoteCall>(&message)) {
        return machine_.definitions.rpcs[call->rpc].to == RpcDefinition::To::server;
    }
    return !std::holds_alternative<PartArrival>(message) &&
           !std::holds_alternative<ServerTime>(message) &&
           !std::holds_alternative<ActivationAccepted>(message) &&
           !std::holds_alternative<ActivationRejected>(message) &&
           !std::holds_alternative<CueMulticast>(message) &&
           !std::holds_alternative<ShotVerdict>(message);
}

std::optional<Misconduct> CallValidator::check(MachineId from, const Message& message) {
    using Verdict = std::optional<Misconduct>;
    const auto check_owner = [&](ActorId actor) {
        return owns(from, actor) ? Verdict() : Misconduct::foreign_actor;
    };
    return std::visit(
        Overloaded{
            [&](const TryActivate& sent) { return check_start(from, sent); },
            [&](const BatchedActivation& sent) { return check_start(from, sent.start); },
            [&](const RequestActivation& sent) { return check_request(from, sent.actor); },
            [&](const ActivationSignal& sent) { return check_signal(from, sent); },
            [&](const EndActivation& sent) { return check_owner(sent.activation.actor); },
            [&](const Moves& sent) { return check_owner(sent.actor); },
            [&](const RemoteCall& sent) { return check_owner(sent.actor); },
            [](const auto& /*of its own player*/) { return Verdict(); },
        },
        message);
}

bool CallValidator::owns(MachineId from, ActorId actor) const {
    return machine_.definitions.actors[actor].owner == from;
}

bool CallValidator::takes_key(MachineId from, PredictionKey key) {
    PredictionKey& last = clients_[index_of(from)].last_key;
    const int gap = last ? key_distance(last, key) : 1;
    if (!key || key.is_of_timer() || key.issuer != from || gap < 1 || gap > key_gap_max) {
        return false;
    }
    last = key;
    return true;
}

std::optional<Misconduct> CallValidator::check_request(MachineId from, ActorId actor) {
    if (!owns(from, actor)) {
        return Misconduct::foreign_actor;
    }
    constexpr Duration second{1'000'000};
    Time& paid_until = clients_[index_of(from)].paid_until;
    const Time next = std::max(paid_until, machine_.now) + (second / activation_rate_max);
    if (next > machine_.now + second || abilities_.count_on(actor) >= running_max) {
        return Misconduct::flood;
    }
    paid_until = next;
    return std::nullopt;
}

std::optional<Misconduct> CallValidator::check_start(MachineId from, const TryActivate& start) {
    if (!owns(from, start.activation.actor)) {
        return Misconduct::foreign_actor;
    }
    const ActivationId id = start.activation.id;
    std::uint32_t& last = clients_[index_of(from)].last_activation;
    if (id.starter != from || id.number <= last || !takes_key(from, start.key)) {
        return Misconduct::bad_key;
    }
    last = id.number;
    return check_request(from, start.activation.actor);
}

std::optional<Misconduct> CallValidator::check_signal(MachineId from,
                                                      const ActivationSignal& signal) {
    if (!owns(from, signal.activation.actor)) {
        return Misconduct::foreign_actor;
    }
    return !signal.key || takes_key(from, signal.key) ? std::nullopt
                                                      : std::optional(Misconduct::bad_key);
}

} // namespace laglab::core
