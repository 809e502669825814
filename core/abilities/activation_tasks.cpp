// The tasks of `Ability`.
#include "core/abilities/activation.hpp"

namespace laglab {

Task Ability::delay(Duration duration) {
    core::Activation& self = activation();
    core::Machine& machine = self.systems_.machine;
    Task task = self.tasks_.start({}, machine.now);
    if (!self.tasks_.is_stopped()) {
        const bool is_for_next_pass =
            duration <= Duration{0} && !machine.definitions.rules.zero_delay_waits;
        const Time due = is_for_next_pass ? machine.timers.next_pass(machine.now)
                                          : core::due_after(machine.now, duration);
        task->timer = machine.timers.start(due, [&self, state = task.get()] {
            self.tasks_.finish(*state, {});
            core::TaskList::mark_timed(*state);
            self.tasks_.wake_if_awaited();
        });
    }
    return task;
}

Task Ability::move_to(const Target& target, const MoveOptions& options) {
    core::Activation& self = activation();
    Task task = self.tasks_.start({}, self.systems_.machine.now);
    if (self.tasks_.is_stopped()) {
        return task;
    }
    core::Dash dash{id(), target, options, is_server() && self.identity_.runs_on_both};
    dash.on_end = [&self, task](bool has_arrived) {
        const auto finish = [&self, state = task.get(), has_arrived] {
            self.tasks_.finish(*state, has_arrived);
            self.tasks_.wake_if_awaited();
        };
        // An owner goes on a frame later, or what it does next would overtake its last move.
        if (core::Machine& machine = self.systems_.machine; has_arrived && !machine.is_server()) {
            task->timer = machine.timers.start(core::due_after(machine.now, {}), finish);
        } else {
            finish();
        }
    };
    self.systems_.arena.movement.start_dash(self.actor_, std::move(dash));
    return task;
}

Task Ability::event(TagId tag) {
    core::Activation& self = activation();
    return self.tasks_.start(core::waits::ForEvent{tag}, self.systems_.machine.now);
}

Task Ability::until(TaskCondition condition) {
    core::Activation& self = activation();
    std::optional<TaskResult> result = condition(*this, {});
    Task task = self.tasks_.start(std::move(condition), now());
    if (result) {
        self.tasks_.finish(*task, std::move(*result));
    }
    return task;
}

Task Ability::tag_is(TagId tag, bool present) {
    return until([=](const World& world, const ActorChange& change) {
        const auto* changed = std::get_if<TagChanged>(&change);
        const bool is_so = changed != nullptr
                               ? changed->tag == tag && changed->is_present == present
                               : std::holds_alternative<std::monostate>(change) &&
                                     world.has_tag(tag, world.actor()) == present;
        return is_so ? std::optional(TaskResult()) : std::nullopt;
    });
}

Task Ability::attribute_test(AttributeId attribute, AttributeTest test, float threshold) {
    return until([=](const World& world, const ActorChange& change) -> std::optional<TaskResult> {
        const auto* changed = std::get_if<AttributeChanged>(&change);
        const bool is_start = std::holds_alternative<std::monostate>(change);
        if (!is_start && (changed == nullptr || changed->attribute != attribute)) {
            return std::nullopt;
        }
        const float value = is_start ? world.attribute(attribute, world.actor()) : changed->value;
        const bool is_past =
            test == AttributeTest::is_below ? value < threshold : value > threshold;
        const bool is_over = test == AttributeTest::changes ? !is_start : is_past;
        return is_over ? std::optional<TaskResult>(value) : std::nullopt;
    });
}

Task Ability::net_sync(WhoWaits who) {
    core::Activation& self = activation();
    core::Machine& machine = self.systems_.machine;
    const WhoWaits other = machine.is_server() ? WhoWaits::client : WhoWaits::server;
    const bool waits_here = self.identity_.runs_on_both && who != other;
    const bool is_waited_for =
        self.identity_.runs_on_both && (who == other || who == WhoWaits::both);

    ActivationSignal signal{self.identity_.ref, {}, Signal::sync};
    if (is_waited_for && !self.tasks_.is_stopped()) {
        if (machine.is_server()) {
            machine.outbox.send(self.actor_.definition.owner, signal);
        } else {
            const core::Origin here = self.origin();
            self.signals_.tell_server(signal, &here);
        }
    }
    if (waits_here) {
        return self.signals_.listen({Signal::sync});
    }
    Task task = self.tasks_.start({}, machine.now);
    self.tasks_.finish(*task, {}, signal.key);
    return task;
}

Task Ability::input_release(std::optional<Duration> auto_after) {
    core::Activation& self = activation();
    Task task = self.signals_.listen({.signal = Signal::release, .auto_after = auto_after});
    if (!self.actor_.inputs_held[index_of(self.identity_.ref.ability)]) {
        self.signals_.raise({.signal = Signal::release}, self.origin());
    } else if (auto_after && !self.tasks_.is_stopped()) {
        task->timer = self.systems_.machine.timers.start(
            core::due_after(self.systems_.machine.now, *auto_after), [&self, here = self.origin()] {
                self.signals_.raise({.signal = Signal::automatic_release}, here.with(Cause::timer));
            });
    }
    return task;
}

Task Ability::target_data(std::vector<Target> targets) {
    core::Activation& self = activation();
    if (targets.size() > targets_max) {
        throw RuleError("target data may hold at most " + std::to_string(targets_max) + " targets");
    }
    Task task = self.signals_.listen({Signal::targets});
    self.signals_.raise({.signal = Signal::targets, .targets = std::move(targets)}, self.origin());
    return task;
}

Task Ability::input_press() {
    return activation().signals_.listen({Signal::press});
}

Task Ability::confirm_or_cancel() {
    return activation().signals_.listen({Signal::confirm});
}

Task Ability::owner_call(TagId name) {
    return activation().signals_.listen({Signal::call, index_of(name)});
}

} // namespace laglab
