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

Task TaskList::start(TaskState::Wait wait, Time now) {
    if (!allows_tasks_) {
        throw RuleError("an ability that is not instanced has no state, so it cannot use tasks");
    }
    Task task = std::make_shared<TaskState>();
    task->wait = std::move(wait);
    task->started = now;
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

void TaskList::finish(TaskState& task, TaskResult result, PredictionKey window) {
    task.outcome = {++results_, std::move(result)};
    task.window = window;
    task.timer = {};
}

void TaskList::hand_over(TaskState& task, TaskResult result) {
    if (task.backlog.size() == backlog_max) {
        task.backlog.erase(task.backlog.begin());
    }
    task.backlog.push_back({++results_, std::move(result)});
}

void TaskList::mark_timed(TaskState& task) {
    (task.outcome ? *task.outcome : task.backlog.back()).is_timed = true;
}

void TaskList::wake_if_awaited() {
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
    }
    for (const Task& task : running_) {
        if (const auto* wait = task->waiting<waits::ForEvent>();
            wait != nullptr && event != nullptr && definitions.tag_matches(event->tag, wait->tag)) {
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
        awaited_.assign(tasks.begin(), tasks.end());
        return std::nullopt;
    }
    Taken taken{{first_position, first->result},
                std::exchange(tasks[first_position]->window, {}),
                std::exchange(first->is_timed, false)};
    if (auto& backlog = tasks[first_position]->backlog; !backlog.empty()) {
        backlog.erase(backlog.begin());
    }
    return taken;
}

Waiting TaskList::waiting(bool takes_input) const {
    Waiting first = awaited_.empty() ? Waiting::peer : Waiting::cut_montage;
    for (const Task& task : awaited_) {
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

bool TaskList::awaits_prompt_answer() const {
    return !awaited_.empty() && std::ranges::all_of(awaited_, [](const Task& task) {
        const auto* wait = task->waiting<waits::ForSignal>();
        return wait != nullptr && (wait->signal == Signal::sync || wait->signal == Signal::targets);
    });
}

void TaskList::stop() {
    is_stopped_ = true;
    // A script may hold a task for longer than the runtime lives, so its timer goes now.
    for (const Task& task : running_) {
        task->timer = {};
    }
    running_.clear();
    awaited_.clear();
}

} // namespace laglab::core
