#include "core/abilities/inputs.hpp"

namespace laglab::core {

void Inputs::press(Actor& actor, AbilityId ability, const Origin& origin) {
    systems_.machine.emit(origin, EventKind::input_pressed, actor.id, ability);
    if (!actor.is_local) {
        abilities_.refuse(actor, ability, {Refusal::networking}, origin);
        return;
    }
    actor.inputs_held[index_of(ability)] = true;
    bool is_used = false;
    abilities_.for_each_running(actor.id, [&](Activation& activation) {
        is_used = is_used || activation.combo().on_press(ability);
    });
    if (!is_used && !offer(actor, ability, Signal::press, origin)) {
        abilities_.activate(actor, ability, origin, {});
    }
    if (systems_.machine.definitions.abilities[ability].retries_while_held) {
        retry_next_frame(actor, ability, origin);
    }
}

void Inputs::release(Actor& actor, AbilityId ability, const Origin& origin) {
    systems_.machine.emit(origin, EventKind::input_released, actor.id, ability);
    actor.inputs_held[index_of(ability)] = false;
    retries_.erase({actor.id, ability});
    offer(actor, ability, Signal::release, origin);
}

bool Inputs::offer(const Actor& actor, AbilityId ability, Signal signal, const Origin& origin) {
    bool is_taken = false;
    abilities_.for_each_running(actor.id, [&](Activation& activation) {
        if (activation.ref().ability == ability) {
            is_taken = activation.on_input(signal, origin) || is_taken;
        }
    });
    return is_taken;
}

void Inputs::retry_next_frame(Actor& actor, AbilityId ability, const Origin& origin) {
    Machine& machine = systems_.machine;
    retries_[{actor.id, ability}] =
        machine.timers.start(machine.now + Duration{1}, [this, &actor, ability, origin] {
            retry_next_frame(actor, ability, origin);
            if (!abilities_.is_active(actor.id, ability)) {
                abilities_.activate(actor, ability, origin, {});
            }
        });
}

} // namespace laglab::core
