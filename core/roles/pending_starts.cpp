#include "core/roles/pending_starts.hpp"

namespace laglab::core {
namespace {

std::optional<ActivationRef> start_in(const Message& message) {
    if (const auto* request = std::get_if<RequestActivation>(&message)) {
        return ActivationRef{request->actor, request->ability};
    }
    const auto* order = std::get_if<ActivationAccepted>(&message);
    return order != nullptr && order->activation.id.starter == MachineId::server
               ? std::optional(order->activation)
               : std::nullopt;
}

ActivationId continued_in(const Message& message) {
    if (const auto* signal = std::get_if<ActivationSignal>(&message)) {
        return signal->activation.id;
    }
    const auto* end = std::get_if<EndActivation>(&message);
    return end != nullptr ? end->activation.id : ActivationId{};
}

} // namespace

bool PendingStarts::must_wait(const Message& message) const {
    if (const std::optional<ActivationRef> start = start_in(message)) {
        const Actor& actor = actors_[start->actor];
        return actor.is_local && !actor.state().grants[index_of(start->ability)].holds();
    }
    const ActivationId id = continued_in(message);
    return id && std::ranges::any_of(held_, [&](const Message& earlier) {
               return start_in(earlier).value_or(ActivationRef{}).id == id;
           });
}

bool PendingStarts::hold(const Message& message) {
    if (const auto* end = std::get_if<EndActivation>(&message);
        end != nullptr && !end->activation.id) {
        std::erase_if(held_, [&](const Message& earlier) {
            const std::optional<ActivationRef> start = start_in(earlier);
            return start && start->actor == end->activation.actor &&
                   start->ability == end->activation.ability;
        });
    }
    if (!must_wait(message)) {
        return false;
    }
    if (const std::optional<ActivationRef> start = start_in(message)) {
        machine_.emit({.cause = Cause::replicated, .activation = start->id},
                      EventKind::ability_deferred, start->actor, start->ability);
    }
    if (held_.size() == held_max) {
        held_.erase(held_.begin());
    }
    held_.push_back(message);
    return true;
}

void PendingStarts::release(const std::function<void(const Message&)>& handle) {
    for (const Message& message : std::exchange(held_, {})) {
        must_wait(message) ? held_.push_back(message) : handle(message);
    }
}

} // namespace laglab::core
