#include "core/roles/deferred_calls.hpp"

namespace laglab::core {

// What a client said next waits too, or a second activation would find the first still running.
void DeferredCalls::take(MachineId from, const Message& message) {
    if (must_wait_for_timers(message) || holds_any_of(from)) {
        held_.push_back({from, message, machine_.now});
    } else {
        handle_(from, message);
    }
}

void DeferredCalls::release() {
    for (Held& held : std::exchange(held_, {})) {
        if (is_reliable(held.message) && (holds_any_of(held.from) || must_wait_for_its_run(held))) {
            held_.push_back(std::move(held));
        } else {
            handle_(held.from, held.message);
        }
    }
}

void DeferredCalls::forget(MachineId client) {
    std::erase_if(held_, [&](const Held& held) { return held.from == client; });
}

// An end, or a jump in a montage, comes after this frame's timers, so that a tie goes to the timer.
bool DeferredCalls::must_wait_for_timers(const Message& message) const {
    const auto* end = std::get_if<EndActivation>(&message);
    const auto* signal = std::get_if<ActivationSignal>(&message);
    return (end != nullptr && abilities_.find_running(end->activation) != nullptr) ||
           (signal != nullptr && signal->signal == Signal::jump);
}

// The server's timers are never hurried, so a client gains nothing by claiming to be ahead.
bool DeferredCalls::must_wait_for_its_run(const Held& held) const {
    const auto* end = std::get_if<EndActivation>(&held.message);
    if (end == nullptr || !end->progress || !machine_.has(Fix::graceful_end) ||
        machine_.timers.is_stopped() || machine_.now >= held.arrived + machine_.fixes().end_grace) {
        return false;
    }
    const Activation* activation = abilities_.find_running(end->activation);
    return activation != nullptr && activation->is_catching_up_with(*end->progress);
}

bool DeferredCalls::holds_any_of(MachineId client) const {
    return std::ranges::find(held_, client, &Held::from) != held_.end();
}

} // namespace laglab::core
