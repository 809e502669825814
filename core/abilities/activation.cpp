#include "core/abilities/activation.hpp"

#include "core/abilities/requirements.hpp"

#include <algorithm>

namespace laglab::core {

Activation::Activation(const Systems& systems, ActivationHost& host, ActivationRef ref,
                       PredictionKey key)
    : systems_(systems), host_(host), actor_(systems.actors[ref.actor]),
      definition_(systems.machine.definitions.abilities[ref.ability]), ref_(ref), key_(key),
      runs_on_both_(actor_.definition.owner != MachineId::server &&
                    (definition_.policy == ExecutionPolicy::local_predicted ||
                     definition_.policy == ExecutionPolicy::server_initiated)),
      tasks_(systems, actor_, ref, runs_on_both_, [this] { run_body(); }), line_(definition_.line) {
}

Activation::~Activation() {
    // The destructors of a body's locals may still call this object.
    has_ended_ = true;
    tasks_.stop();
    body_.reset();
}

void Activation::start(const BodyFactory* make_body, Cause cause) {
    const Window window(systems_.keys, key_);
    systems_.machine.emit(origin().with(cause), EventKind::ability_activated, ref_.actor,
                          ref_.ability);
    if (make_body == nullptr) {
        commit();
        end();
        return;
    }
    body_ = (*make_body)(*this);
    run_body();
}

void Activation::run_body() {
    Window window(systems_.keys, systems_.keys.in_scope());
    window_ = &window;
    const AbilityBody::Status status = body_->resume();
    if (status == AbilityBody::Status::finished) {
        end();
    }
    window_ = nullptr;
    if (has_ended_) {
        body_.reset();
    }
}

void Activation::finish(Ending ending, Cause cause, SourceLine line) {
    if (std::exchange(has_ended_, true)) {
        return;
    }
    const bool cancelled = ending == Ending::cancelled;
    systems_.machine.emit({cause, key_, ref_.id, line},
                          cancelled ? EventKind::ability_cancelled : EventKind::ability_ended,
                          ref_.actor, ref_.ability);
    if (runs_on_both_ && cause == Cause::local) {
        systems_.machine.outbox.send(is_server() ? actor_.definition.owner : MachineId::server,
                                     EndActivation{ref_, cancelled});
    }
    tasks_.stop();
    systems_.montages.stop_started_by(actor_, ref_.id, cause);
    if (window_ == nullptr) {
        body_.reset();
    }
}

std::optional<Awaited> Activation::try_await(std::span<const Task> tasks) {
    const std::optional<std::size_t> position = tasks_.first_finished(tasks);
    if (!position) {
        return std::nullopt;
    }
    TaskState& task = *tasks[*position];
    // A task opens its window once, however often it is awaited.
    if (const PredictionKey key = std::exchange(task.window, {}); key && window_ != nullptr) {
        window_->switch_to(key);
    }
    return Awaited{*position, task.result};
}

float Activation::attribute(AttributeId attribute, ActorId of) const {
    return systems_.actors[of].attribute(attribute);
}

bool Activation::has_tag(TagId tag, ActorId of) const {
    return systems_.actors[of].has_tag(tag);
}

bool Activation::commit() {
    if (has_ended_) {
        return false;
    }
    const Machine& machine = systems_.machine;
    const Origin here = origin();
    if (const auto obstacle = obstacle_to_commit(machine.definitions, actor_, ref_.ability)) {
        machine.emit(here,
                     obstacle_event(EventKind::commit_failed, ref_.actor, ref_.ability, *obstacle));
        return false;
    }
    machine.emit(here, EventKind::ability_committed, ref_.actor, ref_.ability);
    if (!has_side_effects() || (!definition_.cooldown && !definition_.cost)) {
        return true;
    }
    if (!is_server() && !systems_.keys.is_pending(here.key)) {
        machine.leave_to_server(here, Unpredicted::commit_outside_window, ref_.actor, ref_.ability);
        return true;
    }
    for (const std::optional<EffectId> effect : {definition_.cooldown, definition_.cost}) {
        if (effect) {
            systems_.effects.apply(*effect, ref_.actor, actor_, here);
        }
    }
    return true;
}

void Activation::apply(EffectId effect, ActorId to) {
    if (has_side_effects()) {
        systems_.effects.apply(effect, ref_.actor, systems_.actors[to], origin());
    }
}

void Activation::cue(TagId cue) {
    if (has_side_effects()) {
        systems_.cues.execute(ref_.actor, cue, origin());
    }
}

void Activation::remove(EffectId effect, ActorId from) {
    if (has_side_effects()) {
        systems_.effects.remove(effect, systems_.actors[from], origin());
    }
}

void Activation::count_loose_tag(TagId tag, int change) {
    if (!has_ended_) {
        int& count = actor_.loose_tags[index_of(tag)];
        count = std::max(count + change, 0);
        systems_.views.refresh(actor_, origin().with(Cause::local));
    }
}

void Activation::send_event(const GameplayEvent& event, ActorId to) {
    if (!has_ended_) {
        host_.send_event(systems_.actors[to], event);
    }
}

bool Activation::activate(AbilityId ability) {
    return !has_ended_ && host_.activate(actor_, ability, origin());
}

void Activation::cancel(AbilityId ability) {
    if (!has_ended_) {
        host_.cancel(actor_, ability, origin());
    }
}

Origin Activation::origin() const {
    const PredictionKey key = systems_.keys.in_scope();
    return {systems_.keys.is_pending(key) ? Cause::predicted : Cause::local, key, ref_.id, line_};
}

bool Activation::has_side_effects() const {
    const bool only_shadows = !is_server() && ref_.id.starter == MachineId::server &&
                              !systems_.keys.is_pending(systems_.keys.in_scope());
    return !has_ended_ && !only_shadows;
}

} // namespace laglab::core
