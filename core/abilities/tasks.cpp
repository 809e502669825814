#include "core/abilities/tasks.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

// The signal that a task listens for to hear this one.
Signal channel_of(Signal signal) {
    return signal == Signal::automatic_release ? Signal::release : signal;
}

bool hears(const TaskState& task, Signal signal) {
    const auto* wanted = std::get_if<Signal>(&task.listens_for);
    return task.finish_order == 0 && wanted != nullptr && *wanted == channel_of(signal);
}

// Never due in the frame that made it, or a loop of short delays would never leave that frame.
Time due_after(Time now, Duration duration) {
    return now + std::max(duration, Duration{1});
}

} // namespace

Tasks::Tasks(const Systems& systems, Actor& actor, ActivationRef activation, bool has_server_run,
             std::function<void()> wake)
    : systems_(systems), actor_(actor), activation_(activation), has_server_run_(has_server_run),
      wake_(std::move(wake)) {}

Task Tasks::delay(Duration duration) {
    Task task = start({});
    if (!is_stopped_) {
        task->timer = systems_.machine.timers.start(due_after(systems_.machine.now, duration),
                                                    [this, state = task.get()] {
                                                        finish(*state, {});
                                                        wake_if_awaited();
                                                    });
    }
    return task;
}

Task Tasks::montage(MontageId montage, const Origin& origin) {
    Task task = start({});
    if (!is_stopped_) {
        systems_.montages.play(actor_, montage, origin, [this, task](MontageEnding ending) {
            if (!is_stopped_) {
                finish(*task, ending);
                wake_if_awaited();
            }
        });
    }
    return task;
}

Task Tasks::event(TagId tag) {
    return start(tag);
}

Task Tasks::net_sync(const Origin& origin) {
    Task task = start_signal_task(Signal::sync);
    raise(Signal::sync, {}, origin);
    return task;
}

Task Tasks::input_press() {
    return start_signal_task(Signal::press);
}

Task Tasks::input_release(std::optional<Duration> auto_after, const Origin& origin) {
    Task task = start_signal_task(Signal::release, auto_after);
    if (!actor_.inputs_held[index_of(activation_.ability)]) {
        raise(Signal::release, {}, origin);
    } else if (auto_after && !is_stopped_) {
        task->timer = systems_.machine.timers.start(
            due_after(systems_.machine.now, *auto_after),
            [this, origin] { raise(Signal::automatic_release, {}, origin.with(Cause::timer)); });
    }
    return task;
}

Task Tasks::target_data(std::vector<Target> targets, const Origin& origin) {
    if (targets.size() > targets_max) {
        throw std::length_error("target data may hold at most " + std::to_string(targets_max) +
                                " targets");
    }
    Task task = start_signal_task(Signal::targets);
    raise(Signal::targets, std::move(targets), origin);
    return task;
}

std::optional<std::size_t> Tasks::first_finished(std::span<const Task> tasks) {
    if (is_stopped_) {
        return std::nullopt;
    }
    std::optional<std::size_t> first;
    for (std::size_t position = 0; position < tasks.size(); ++position) {
        const std::uint64_t order = tasks[position]->finish_order;
        if (order != 0 && (!first || order < tasks[*first]->finish_order)) {
            first = position;
        }
    }
    if (!first) {
        awaited_.assign(tasks.begin(), tasks.end());
    }
    return first;
}

bool Tasks::on_input(Signal signal, const Origin& origin) {
    if (!has_listener(signal)) {
        return false;
    }
    raise(signal, {}, {origin.cause, {}, activation_.id, origin.line});
    return true;
}

void Tasks::on_signal(const OwnerSignal& signal) {
    if (has_listener(signal.signal)) {
        deliver(signal);
    } else if (!is_stopped_) {
        cached_.insert_or_assign(channel_of(signal.signal), signal);
    }
}

void Tasks::on_event(const GameplayEvent& event) {
    for (const Task& task : running_) {
        const auto* wanted = std::get_if<TagId>(&task->listens_for);
        if (task->finish_order == 0 && wanted != nullptr &&
            systems_.machine.definitions.tag_matches(event.tag, *wanted)) {
            finish(*task, event);
        }
    }
    wake_if_awaited();
}

void Tasks::stop() {
    is_stopped_ = true;
    // A script may hold a task for longer than the runtime lives, so its timer goes now.
    for (const Task& task : running_) {
        task->timer = {};
    }
    running_.clear();
    awaited_.clear();
    cached_.clear();
}

Task Tasks::start(decltype(TaskState::listens_for) listens_for) {
    Task task = std::make_shared<TaskState>();
    task->listens_for = listens_for;
    task->started = systems_.machine.now;
    if (is_stopped_) {
        return task;
    }
    std::erase_if(running_, [](const Task& other) { return other->finish_order != 0; });
    if (running_.size() == running_max) {
        throw std::length_error("an ability may have at most " + std::to_string(running_max) +
                                " unfinished tasks");
    }
    running_.push_back(task);
    return task;
}

Task Tasks::start_signal_task(Signal signal, std::optional<Duration> auto_after) {
    Task task = start(signal);
    task->auto_after = auto_after;
    if (const auto cached = cached_.extract(signal)) {
        deliver(cached.mapped());
    }
    return task;
}

bool Tasks::has_listener(Signal signal) const {
    return std::ranges::any_of(running_, [&](const Task& task) { return hears(*task, signal); });
}

// Where the actor is controlled, finishes the listening tasks and tells the server's run.
void Tasks::raise(Signal signal, std::vector<Target> targets, const Origin& origin) {
    if (!actor_.is_local || is_stopped_) {
        return;
    }
    OwnerSignal message{activation_, {}, signal, std::move(targets)};
    if (has_server_run_) {
        message.key = systems_.keys.issue(actor_.id, origin);
        systems_.machine.outbox.send(MachineId::server, message);
    }
    deliver(message);
}

void Tasks::deliver(const OwnerSignal& signal) {
    // An input is heard by every listener, but each sync and each set of targets is sent for one.
    const bool is_for_one = signal.signal == Signal::sync || signal.signal == Signal::targets;
    for (const Task& task : running_) {
        if (hears(*task, signal.signal)) {
            finish(*task, result_of(*task, signal), signal.key);
            if (is_for_one) {
                break;
            }
        }
    }
    wake_if_awaited();
}

TaskResult Tasks::result_of(const TaskState& task, const OwnerSignal& signal) const {
    const Duration waited = systems_.machine.now - task.started;
    switch (signal.signal) {
    case Signal::sync: return {};
    case Signal::targets: return signal.targets;
    case Signal::press: return waited;
    case Signal::automatic_release: return task.auto_after.value_or(waited);
    case Signal::release: break;
    }
    // Whatever the jitter, both machines agree on whether it was a long press.
    return std::clamp(task.auto_after.value_or(forever) - Duration{1}, Duration{0}, waited);
}

void Tasks::finish(TaskState& task, TaskResult result, PredictionKey window) {
    task.finish_order = ++finished_count_;
    task.result = std::move(result);
    task.window = window;
    task.timer = {};
}

void Tasks::wake_if_awaited() {
    if (std::ranges::any_of(awaited_, [](const Task& task) { return task->finish_order != 0; })) {
        awaited_.clear();
        wake_();
    }
}

} // namespace laglab::core
