#include "core/roles/deferred_calls.hpp"

namespace laglab::core {

// What a client said next waits too, or a second activation would find the first still running.
void DeferredCalls::take(MachineId from, const Message& message) {
    if (must_wait_for_its_run(message, machine_.now) || holds_any_of(from)) {
        held_.push_back({from, message, machine_.now});
    } else {
        handle_(from, message);
    }
}

void DeferredCalls::release() {
    for (Held& held : std::exchange(held_, {})) {
        if (is_reliable(held.message) &&
            (holds_any_of(held.from) || must_wait_for_its_run(held.message, held.arrived))) {
            held_.push_back(std::move(held));
        } else {
            handle_(held.from, held.message);
        }
    }
}

void DeferredCalls::forget(MachineId client) {
    std::erase_if(held_, [&](const Held& held) { return held.from == client; });
}

// The server's timers are never hurried, so a client gains nothing by claiming to be ahead.
bool DeferredCalls::must_wait_for_its_run(const Message& message, Time arrived) const {
    const auto* end = std::get_if<EndActivation>(&message);
    if (end == nullptr || !end->progress || !machine_.has(Fix::graceful_end) ||
        machine_.timers.is_stopped() || machine_.now >= arrived + machine_.fixes().end_grace) {
        return false;
    }
    const Activation* activation = abilities_.find_running(end->activation);
    return activation != nullptr && activation->is_catching_up_with(*end->progress);
}

bool DeferredCalls::holds_any_of(MachineId client) const {
    return std::ranges::find(held_, client, &Held::from) != held_.end();
}

} // namespace laglab::core
