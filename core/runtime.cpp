#include "core/effects/server_effects.hpp"
#include "core/replication/final_state.hpp"
#include "core/roles/client.hpp"
#include "core/roles/server.hpp"

#include <laglab/core/runtime.hpp>

namespace laglab {

// Each part uses only those above it.
struct Runtime::Parts {
    core::Machine machine;
    const Behaviours& behaviours;
    core::Actors actors{machine};
    core::PredictionKeys keys{machine};
    core::Listeners listeners{};
    core::Views views{machine, listeners};
    core::Cues cues{machine, keys};
    core::Montages montages{machine};
    core::ServerEffects server_effects{machine, views, cues};
    core::ClientEffects client_effects{machine, keys, views, cues};
    core::Effects& effects =
        machine.is_server() ? static_cast<core::Effects&>(server_effects) : client_effects;
    core::Systems systems{machine, actors, keys, views, effects, cues, montages};
    core::Abilities abilities{systems, behaviours};
    std::unique_ptr<core::Role> role{};
};

Runtime::Runtime(const Definitions& definitions, const Behaviours& behaviours, MachineId machine,
                 Outbox& outbox, EventSink& events)
    : parts_(new Parts{{definitions, machine, outbox, events}, behaviours}) {
    for (core::Actor& actor : parts_->actors) {
        parts_->views.show_initial(actor);
    }
    if (machine == MachineId::server) {
        parts_->role = std::make_unique<core::Server>(parts_->systems, parts_->abilities);
    } else {
        parts_->role = std::make_unique<core::Client>(parts_->systems, parts_->abilities,
                                                      parts_->client_effects);
    }
}

Runtime::~Runtime() = default;

void Runtime::begin_frame(Time now) {
    parts_->machine.now = now;
}

void Runtime::receive(MachineId from, const Message& message) {
    if (!parts_->role->receive(from, message)) {
        parts_->machine.emit({}, {.kind = EventKind::message_refused, .subject = index_of(from)});
    }
}

void Runtime::receive_state(std::span<const Field> update) {
    parts_->role->receive_state(update);
}

void Runtime::end_frame() {
    parts_->machine.timers.run_until(parts_->machine.now);
    parts_->role->after_timers();
    parts_->abilities.destroy_ended();
}

std::optional<Time> Runtime::next_deadline() const {
    return parts_->machine.timers.next_due();
}

void Runtime::press(ActorId actor, AbilityId ability, SourceLine line) {
    parts_->abilities.press(parts_->actors[actor], ability, {.line = line});
}

void Runtime::release(ActorId actor, AbilityId ability, SourceLine line) {
    parts_->abilities.release(parts_->actors[actor], ability, {.line = line});
}

bool Runtime::activate(ActorId actor, AbilityId ability, SourceLine line) {
    return parts_->abilities.activate(parts_->actors[actor], ability, {.line = line});
}

void Runtime::cancel(ActorId actor, AbilityId ability, SourceLine line) {
    parts_->abilities.cancel(parts_->actors[actor], ability, {.line = line});
}

void Runtime::send_event(ActorId to, const GameplayEvent& event) {
    parts_->abilities.send_event(parts_->actors[to], event);
}

void Runtime::apply(EffectId effect, ActorId source, ActorId target, SourceLine line) {
    parts_->effects.apply(effect, source, parts_->actors[target], {.line = line});
}

void Runtime::remove(EffectId effect, ActorId target, SourceLine line) {
    parts_->effects.remove(effect, parts_->actors[target], {.line = line});
}

float Runtime::attribute(ActorId actor, AttributeId attribute) const {
    return parts_->actors[actor].attribute(attribute);
}

bool Runtime::has_tag(ActorId actor, TagId tag) const {
    return parts_->actors[actor].has_tag(tag);
}

int Runtime::stacks(ActorId actor, EffectId effect) const {
    return parts_->actors[actor].view.stacks[index_of(effect)];
}

bool Runtime::is_active(ActorId actor, AbilityId ability) const {
    return parts_->abilities.is_active(actor, ability);
}

float Runtime::base_attribute(ActorId actor, AttributeId attribute) const {
    const core::Actor& found = parts_->actors[actor];
    const std::size_t index = index_of(attribute);
    return found.has_attribute[index] ? found.attributes[index].base : 0;
}

ListenerId Runtime::add_listener(ActorId actor, AttributeId attribute,
                                 std::function<void(const AttributeChange&)> listener) {
    return parts_->listeners.add(actor, attribute, std::move(listener));
}

void Runtime::remove_listener(ListenerId listener) {
    parts_->listeners.remove(listener);
}

void Runtime::stop_timers() {
    parts_->machine.timers.stop();
}

void Runtime::report_final_state() {
    parts_->keys.report_pending();
    for (const core::Actor& actor : parts_->actors) {
        core::report_final_state(parts_->machine, actor);
    }
}

} // namespace laglab
