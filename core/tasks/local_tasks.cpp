#include "core/tasks/local_tasks.hpp"

namespace laglab::core {
namespace {

bool is_past_threshold(const waits::ForAttribute& wait, float value) {
    return (wait.test == AttributeTest::is_below && value < wait.threshold) ||
           (wait.test == AttributeTest::is_above && value > wait.threshold);
}

} // namespace

Task LocalTasks::delay(Duration duration) {
    Machine& machine = systems_.machine;
    Task task = tasks_.start({}, machine.now);
    if (!tasks_.is_stopped()) {
        task->timer =
            machine.timers.start(due_after(machine.now, duration), [this, state = task.get()] {
                tasks_.finish(*state, {});
                TaskList::mark_timed(*state);
                tasks_.wake_if_awaited();
            });
    }
    return task;
}

Task LocalTasks::montage(MontageId montage, const MontageOptions& options, const Origin& origin,
                         std::function<void()> on_progress) {
    Task task =
        tasks_.start(options.events ? waits::ForEvent{*options.events, true} : TaskState::Wait(),
                     systems_.machine.now);
    if (tasks_.is_stopped()) {
        return task;
    }
    const auto on_end = [this, task](MontageEnding ending) {
        if (!tasks_.is_stopped()) {
            tasks_.finish(*task, ending);
            if (ending == MontageEnding::completed) {
                TaskList::mark_timed(*task);
            }
            tasks_.wake_if_awaited();
        }
    };
    systems_.montages.play(actor_, montage, options.section.value_or(SectionId{0}), options.rate,
                           origin, {on_end, std::move(on_progress)});
    return task;
}

Task LocalTasks::move_to(Dash dash) {
    Task task = tasks_.start({}, systems_.machine.now);
    if (tasks_.is_stopped()) {
        return task;
    }
    dash.on_end = [this, task](bool has_arrived) {
        const auto finish = [this, state = task.get(), has_arrived] {
            tasks_.finish(*state, has_arrived);
            tasks_.wake_if_awaited();
        };
        // An owner goes on a frame later, or what it does next would overtake its last move.
        if (Machine& machine = systems_.machine; has_arrived && !machine.is_server()) {
            task->timer = machine.timers.start(due_after(machine.now, {}), finish);
        } else {
            finish();
        }
    };
    systems_.arena.movement.start_dash(actor_, std::move(dash));
    return task;
}

Task LocalTasks::event(TagId tag) {
    return tasks_.start(waits::ForEvent{tag}, systems_.machine.now);
}

Task LocalTasks::tag_is(TagId tag, bool present) {
    Task task = tasks_.start(waits::ForTag{tag, present}, systems_.machine.now);
    if (actor_.has_tag(tag) == present) {
        tasks_.finish(*task, {});
    }
    return task;
}

Task LocalTasks::attribute_test(AttributeId attribute, AttributeTest test, float threshold) {
    const waits::ForAttribute wait{attribute, test, threshold};
    Task task = tasks_.start(wait, systems_.machine.now);
    if (is_past_threshold(wait, actor_.attribute(attribute))) {
        tasks_.finish(*task, actor_.attribute(attribute));
    }
    return task;
}

void LocalTasks::on_notification(const Notification& notification, bool is_timed) {
    for (const Task& task : tasks_.running()) {
        serve(*task, notification, is_timed);
    }
    tasks_.wake_if_awaited();
}

void LocalTasks::serve(TaskState& task, const Notification& notification, bool is_timed) {
    if (const auto* event = std::get_if<GameplayEvent>(&notification)) {
        const auto* wait = task.waiting<waits::ForEvent>();
        if (wait != nullptr && systems_.machine.definitions.tag_matches(event->tag, wait->tag)) {
            wait->repeats ? tasks_.hand_over(task, *event) : tasks_.finish(task, *event);
            if (is_timed) {
                TaskList::mark_timed(task);
            }
        }
    } else if (const auto* tag = std::get_if<notification::TagChanged>(&notification)) {
        const auto* wait = task.waiting<waits::ForTag>();
        if (wait != nullptr && wait->tag == tag->tag && wait->is_present == tag->is_present) {
            tasks_.finish(task, {});
        }
    } else if (const auto* change = std::get_if<notification::AttributeChanged>(&notification)) {
        const auto* wait = task.waiting<waits::ForAttribute>();
        if (wait != nullptr && wait->attribute == change->attribute &&
            (wait->test == AttributeTest::changes || is_past_threshold(*wait, change->value))) {
            tasks_.finish(task, change->value);
        }
    }
}

} // namespace laglab::core
