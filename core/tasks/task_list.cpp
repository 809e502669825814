#include "core/tasks/task_list.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

TaskState::Outcome* next_result(TaskState& task) {
    if (!task.backlog.empty()) {
        return &task.backlog.front();
    }
    return task.outcome ? &*task.outcome : nullptr;
}

} // namespace

Task TaskList::start(TaskState::Wait wait, Time now, bool repeats) {
    if (!allows_tasks_) {
        throw RuleError("an ability that is not instanced has no state, so it cannot use tasks");
    }
    Task task = std::make_shared<TaskState>();
    task->wait = std::move(wait);
    task->started = now;
    task->repeats = repeats;
    if (is_stopped_) {
        return task;
    }
    std::erase_if(running_, [](const Task& other) { return other->outcome.has_value(); });
    if (running_.size() == running_max) {
        throw RuleError("an ability may have at most " + std::to_string(running_max) +
                        " unfinished tasks");
    }
    running_.push_back(task);
    return task;
}

void TaskList::bind(const Task& task, TaskCallback callback) {
    if (task->callback) {
        throw RuleError("a task takes one callback, and this one has it already");
    }
    if (!is_stopped_ && !task->is_dropped) {
        task->callback = std::move(callback);
        bound_.push_back(task);
        wake_if_awaited();
    }
}

void TaskList::drop(const Task& task) {
    if (const auto on_drop = std::exchange(task->on_drop, {}); on_drop && !task->outcome) {
        on_drop();
    }
    task->is_dropped = true;
    task->timer = {};
    task->backlog.clear();
    task->outcome.reset();
    task->callback = {};
    std::erase(running_, task);
    std::erase(bound_, task);
}

void TaskList::finish(TaskState& task, TaskResult result, PredictionKey window) {
    if (task.repeats) {
        hand_over(task, std::move(result), window);
    } else if (!task.is_dropped) {
        task.outcome = {++results_, std::move(result), false, window};
        task.timer = {};
        task.on_drop = {};
    }
}

void TaskList::hand_over(TaskState& task, TaskResult result, PredictionKey window) {
    if (task.is_dropped) {
        return;
    }
    if (task.backlog.size() == backlog_max) {
        task.backlog.erase(task.backlog.begin());
    }
    task.backlog.push_back({++results_, std::move(result), false, window});
}

void TaskList::mark_timed(TaskState& task) {
    if (!task.is_dropped) {
        (task.outcome ? *task.outcome : task.backlog.back()).is_timed = true;
    }
}

void TaskList::wake_if_awaited() {
    // A callback may make, bind and drop tasks, and come back here.
    while (const std::optional<Taken> taken = take_earliest(bound_)) {
        const Task task = bound_[taken->awaited.position];
        const TaskCallback callback = task->callback;
        if (const auto& last = task->outcome; last && last->order == taken->order) {
            std::erase(bound_, task);
            task->callback = {};
        }
        call_back_(callback, *taken);
    }
    if (std::ranges::any_of(awaited_,
                            [](const Task& task) { return next_result(*task) != nullptr; })) {
        awaited_.clear();
        wake_();
    }
}

void TaskList::on_notification(const World& world, const Definitions& definitions,
                               const Notification& notification, bool is_timed) {
    const auto* event = std::get_if<GameplayEvent>(&notification);
    std::optional<ActorChange> change;
    if (const auto* tag = std::get_if<TagChanged>(&notification)) {
        change = *tag;
    } else if (const auto* attribute = std::get_if<AttributeChanged>(&notification)) {
        change = *attribute;
    } else if (const auto* stacks = std::get_if<StacksChanged>(&notification)) {
        change = *stacks;
    }
    for (const Task& task : running_) {
        if (const auto* wait = task->waiting<waits::ForEvent>();
            wait != nullptr && event != nullptr &&
            (wait->is_exact ? event->tag == wait->tag
                            : definitions.tag_matches(event->tag, wait->tag))) {
            wait->repeats ? hand_over(*task, *event) : finish(*task, *event);
            if (is_timed) {
                mark_timed(*task);
            }
        } else if (const auto* condition = task->waiting<TaskCondition>();
                   condition != nullptr && change) {
            if (std::optional<TaskResult> result = (*condition)(world, *change)) {
                finish(*task, std::move(*result));
            }
        }
    }
    wake_if_awaited();
}

std::optional<TaskList::Taken> TaskList::take_first(std::span<const Task> tasks) {
    if (is_stopped_) {
        return std::nullopt;
    }
    std::optional<Taken> taken = take_earliest(tasks);
    if (!taken) {
        awaited_.assign(tasks.begin(), tasks.end());
    }
    return taken;
}

std::optional<TaskList::Taken> TaskList::take_earliest(std::span<const Task> tasks) {
    TaskState::Outcome* first = nullptr;
    std::size_t first_position = 0;
    for (std::size_t position = 0; position < tasks.size(); ++position) {
        TaskState::Outcome* result = next_result(*tasks[position]);
        if (result != nullptr && (first == nullptr || result->order < first->order)) {
            first = result;
            first_position = position;
        }
    }
    if (first == nullptr) {
        return std::nullopt;
    }
    Taken taken{{first_position, first->result},        std::exchange(first->window, {}),
                std::exchange(first->is_timed, false),  first->order,
                !tasks[first_position]->is_one_sided(), tasks[first_position]->repeats};
    if (auto& backlog = tasks[first_position]->backlog; !backlog.empty()) {
        backlog.erase(backlog.begin());
    }
    return taken;
}

std::vector<Task> TaskList::listened_to() const {
    std::vector<Task> tasks = awaited_;
    tasks.insert(tasks.end(), bound_.begin(), bound_.end());
    std::erase_if(tasks, [](const Task& task) { return task->is_dropped; });
    return tasks;
}

Waiting TaskList::waiting(bool takes_input) const {
    const std::vector<Task> tasks = listened_to();
    const bool is_cut =
        std::ranges::any_of(tasks, [](const Task& task) { return task->is_cut_in_blend_out; });
    Waiting first = Waiting::nothing;
    for (const Task& task : tasks) {
        // A listener that serves the montage is not what was to end the ability.
        if (is_cut && task->repeats && task->waiting<std::monostate>() == nullptr) {
            continue;
        }
        Waiting waiting = Waiting::state;
        if (task->is_cut_in_blend_out) {
            waiting = Waiting::cut_montage;
        } else if (const auto* signal = task->waiting<waits::ForSignal>()) {
            waiting = takes_input && signal->signal < Signal::sync ? Waiting::input : Waiting::peer;
            waiting = signal->auto_after && takes_input ? Waiting::time : waiting;
        } else if (task->waiting<waits::ForEvent>() != nullptr) {
            waiting = Waiting::event;
        } else if (task->waiting<std::monostate>() != nullptr) {
            waiting = Waiting::time;
        }
        first = std::min(first, waiting);
    }
    return first;
}

bool TaskList::only_listens() const {
    return std::ranges::all_of(
        listened_to(), [](const Task& task) { return task->repeats || task->is_one_sided(); });
}

bool TaskList::awaits_prompt_answer() const {
    const std::vector<Task> tasks = listened_to();
    return !tasks.empty() && std::ranges::all_of(tasks, [](const Task& task) {
        const auto* wait = task->waiting<waits::ForSignal>();
        return wait != nullptr && wait->is_prompt;
    });
}

void TaskList::stop(bool is_cancel) {
    is_stopped_ = true;
    // A script may hold a task for longer than the runtime lives, so what refers to that goes now.
    for (const Task& task : running_) {
        task->timer = {};
        task->on_drop = {};
    }
    running_.clear();
    awaited_.clear();
    for (const Task& task : std::exchange(bound_, {})) {
        const TaskCallback callback = std::exchange(task->callback, {});
        if (const auto& result = task->when_cancelled;
            callback && is_cancel && result && !task->outcome) {
            call_back_(callback, {{0, *result}});
        }
    }
}

} // namespace laglab::core
