// The calls of `Ability`, other than its tasks and those of `Actions`.
#include "core/abilities/activation.hpp"

namespace laglab {

ActivationId Ability::id() const {
    return activation().ref().id;
}

bool Ability::has_ended() const {
    return activation().has_ended_;
}

std::optional<GameplayEvent> Ability::trigger() const {
    return activation().launch_.trigger;
}

void Ability::call_server(TagId name, float value, bool opens_window) {
    core::Activation& self = activation();
    if (self.has_ended_ || !self.actor_.is_local) {
        return;
    }
    ActivationSignal call{
        .signal = Signal::call, .subject = index_of(name), .value = core::finite(value)};
    if (is_server()) {
        self.signals_.receive(call);
        return;
    }
    const core::Origin here = self.origin();
    const PredictionKey key = self.signals_.tell_server(call, opens_window ? &here : nullptr);
    if (key && self.window_ != nullptr) {
        self.window_->switch_to(key);
    }
}

std::vector<Target> Ability::trace_weapon() {
    core::Activation& self = activation();
    if (!self.definition_.weapon) {
        throw RuleError("'" + self.definition_.name + "' has no 'weapon' to trace with");
    }
    return self.systems_.arena.weapon_tracer.trace(self.actor_, *self.definition_.weapon);
}

void Ability::spawn(ProjectileId projectile, const std::optional<Target>& toward,
                    std::vector<EffectSpec> specs) {
    core::Activation& self = activation();
    if (!self.has_ended_) {
        self.systems_.arena.projectiles.spawn(self.actor_, projectile, toward, self.origin(),
                                              self.identity_.runs_on_both, std::move(specs));
    }
}

void Ability::cancel() {
    activation().finish(core::Activation::Ending::cancelled, Cause::local, activation().line_);
}

void Ability::end() {
    activation().finish(core::Activation::Ending::ended, Cause::local, activation().line_);
}

std::optional<Awaited> Ability::try_await(std::span<const Task> tasks) {
    core::Activation& self = activation();
    std::optional<core::TaskList::Taken> taken = self.tasks_.take_first(tasks);
    if (!taken) {
        return std::nullopt;
    }
    ++self.waits_;
    const bool is_predicted = self.identity_.runs_on_both && id().starter != MachineId::server;
    if (self.window_ != nullptr && taken->window) {
        self.signals_.note_opened(taken->window);
        self.window_->switch_to(taken->window);
    } else if (self.window_ != nullptr && taken->is_timed && is_predicted) {
        const core::Origin own{Cause::timer, self.identity_.key, id(), self.line_};
        if (const auto key = self.systems_.keys.acknowledgement().open_timer_window(
                self.actor_.state().keys, self.systems_.keys, self.actor_.id, ++self.timer_windows_,
                own)) {
            self.window_->switch_to(*key);
        }
    }
    return std::move(taken->awaited);
}

void Ability::note_call() const {
    const core::Activation& self = activation();
    self.waits_at_last_call_ = self.waits_;
}

} // namespace laglab
