#include "core/tasks/task_list.hpp"

#include <algorithm>

namespace laglab::core {
namespace {

const TaskState::Outcome* next_result(const TaskState& task) {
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
    task->wait = wait;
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

void TaskList::wake_if_awaited() {
    if (std::ranges::any_of(awaited_,
                            [](const Task& task) { return next_result(*task) != nullptr; })) {
        awaited_.clear();
        wake_();
    }
}

std::optional<Awaited> TaskList::take_first(std::span<const Task> tasks) {
    if (is_stopped_) {
        return std::nullopt;
    }
    const TaskState::Outcome* first = nullptr;
    std::size_t first_position = 0;
    for (std::size_t position = 0; position < tasks.size(); ++position) {
        const TaskState::Outcome* result = next_result(*tasks[position]);
        if (result != nullptr && (first == nullptr || result->order < first->order)) {
            first = result;
            first_position = position;
        }
    }
    if (first == nullptr) {
        awaited_.assign(tasks.begin(), tasks.end());
        return std::nullopt;
    }
    Awaited awaited{first_position, first->result};
    if (auto& backlog = tasks[first_position]->backlog; !backlog.empty()) {
        backlog.erase(backlog.begin());
    }
    return awaited;
}

Waiting TaskList::waiting(bool takes_input) const {
    Waiting first = Waiting::peer;
    for (const Task& task : awaited_) {
        Waiting waiting = Waiting::state;
        if (const auto* signal = task->waiting<waits::ForSignal>()) {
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
