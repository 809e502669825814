#include "core/abilities/edits.hpp"
#include "core/abilities/inputs.hpp"
#include "core/effects/server_effects.hpp"
#include "core/replication/final_state.hpp"
#include "core/roles/client.hpp"
#include "core/roles/server.hpp"

#include <laglab/core/runtime.hpp>

namespace laglab {

// Each part uses only those above it. What has to go the other way goes over the machine's bus.
struct Runtime::Parts {
    Parts(const Definitions& definitions, const Behaviours& behaviours, MachineId id,
          Outbox& outbox, EventSink& events)
        : batcher(outbox), machine{definitions, behaviours, id, batcher, events} {}

    core::Batcher batcher;
    core::Machine machine;
    core::Actors actors{machine};
    core::PredictionKeys keys{machine};
    core::Listeners listeners;
    core::Cues cues{machine, keys};
    core::Views views{machine, actors, cues, listeners};
    core::Montages montages{machine};
    core::ServerEffects server_effects{machine, actors, views, cues};
    core::ClientEffects client_effects{machine, actors, keys, views, cues};
    core::Effects& effects =
        machine.is_server() ? static_cast<core::Effects&>(server_effects) : client_effects;
    core::Systems systems{machine, batcher, actors, keys, views, effects, cues, montages};
    core::Abilities abilities{systems};
    core::Inputs inputs{systems, abilities};
    core::Triggers triggers{systems, abilities};
    core::Sessions sessions{systems, server_effects.active(), abilities, triggers};
    core::Client client{systems, abilities, triggers, client_effects};
    std::optional<core::Server> server;
    core::Role* role = &client;
    bool has_started = false;
};

Runtime::Runtime(const Definitions& definitions, const Behaviours& behaviours, MachineId machine,
                 Outbox& outbox, EventSink& events)
    : parts_(std::make_unique<Parts>(definitions, behaviours, machine, outbox, events)) {
    Parts& parts = *parts_;
    for (core::Actor& actor : parts.actors) {
        if (!actor.definition.starts_online && actor.definition.owner != MachineId::server) {
            parts.machine.is_online[index_of(actor.definition.owner)] = false;
        }
        parts.server_effects.executor().initialize(actor);
        parts.views.show_initial(actor);
    }
    if (parts.machine.is_server()) {
        parts.role = &parts.server.emplace(parts.systems, parts.abilities, parts.sessions);
        parts.machine.bus.subscribe(parts.server_effects.active());
        parts.machine.bus.subscribe(parts.server_effects);
    }
    parts.machine.bus.subscribe(parts.triggers);
}

Runtime::~Runtime() = default;

void Runtime::begin_frame(Time now) {
    parts_->machine.now = now;
    if (!std::exchange(parts_->has_started, true)) {
        parts_->role->start();
    }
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
    const std::optional<Time> timer = parts_->machine.timers.next_due();
    const std::optional<Time> update = parts_->role->next_update();
    return timer && (!update || *timer < *update) ? timer : update;
}

bool Runtime::has_unpublished_changes() const {
    return parts_->role->next_update().has_value();
}

void Runtime::press(ActorId actor, AbilityId ability, SourceLine line) {
    parts_->inputs.press(parts_->actors[actor], ability, {.line = line});
}

void Runtime::release(ActorId actor, AbilityId ability, SourceLine line) {
    parts_->inputs.release(parts_->actors[actor], ability, {.line = line});
}

void Runtime::confirm(ActorId actor, AbilityId ability, bool confirmed, SourceLine line) {
    parts_->inputs.offer(parts_->actors[actor], ability,
                         confirmed ? Signal::confirm : Signal::decline, {.line = line});
}

bool Runtime::activate(ActorId actor, AbilityId ability, SourceLine line) {
    return parts_->abilities.activate(parts_->actors[actor], ability, {.line = line}, {});
}

void Runtime::cancel(ActorId actor, AbilityId ability, SourceLine line) {
    parts_->abilities.cancel(parts_->actors[actor], ability, {.line = line});
}

void Runtime::send_event(ActorId to, const GameplayEvent& event, SourceLine line) {
    parts_->machine.send_event(to, event, {.line = line});
}

void Runtime::change_tag(ActorId actor, TagId tag, int count, TagScope scope, SourceLine line) {
    core::change_tag(parts_->systems, parts_->actors[actor], tag, count, scope, {.line = line});
}

void Runtime::apply(EffectId effect, ActorId source, ActorId target, const EffectOptions& options,
                    SourceLine line) {
    parts_->effects.apply({effect, source, options}, parts_->actors[target], {.line = line});
}

void Runtime::remove(EffectId effect, ActorId target, SourceLine line) {
    parts_->effects.remove(effect, parts_->actors[target], {.line = line});
}

void Runtime::set_granted(ActorId actor, AbilityId ability, bool granted, SourceLine line) {
    core::set_granted(parts_->systems, parts_->actors[actor], ability, granted, {.line = line});
}

void Runtime::set_has_set(ActorId actor, AttributeSetId set, bool present, SourceLine line) {
    core::set_has_set(parts_->systems, parts_->actors[actor], set, present, {.line = line});
}

void Runtime::set_online(bool online, SourceLine line) {
    if (!parts_->machine.is_server()) {
        parts_->client.set_online(online, {.line = line});
    }
}

void Runtime::disconnect(MachineId peer) {
    parts_->role->disconnect(peer);
}

std::vector<SavedEffect> Runtime::saved_effects(ActorId actor) const {
    return parts_->machine.is_server() ? parts_->sessions.saved(parts_->actors[actor])
                                       : std::vector<SavedEffect>();
}

void Runtime::load_saved_effects(ActorId actor, std::vector<SavedEffect> effects) {
    parts_->sessions.load(actor, std::move(effects));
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
    return parts_->actors[actor].base(attribute);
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
    const core::Machine& machine = parts_->machine;
    if (!machine.is_online[index_of(machine.id)]) {
        machine.emit({}, {.kind = EventKind::final_offline});
        return;
    }
    parts_->keys.report_pending();
    for (const core::Actor& actor : parts_->actors) {
        core::report_final_state(machine, actor);
    }
}

} // namespace laglab
