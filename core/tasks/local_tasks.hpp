#pragma once

#include "core/tasks/systems.hpp"
#include "core/tasks/task_list.hpp"

namespace laglab::core {

// The tasks that each machine runs on its own, and that open no window. `Ability` describes them.
class LocalTasks {
public:
    LocalTasks(const Systems& systems, Actor& actor, TaskList& tasks)
        : systems_(systems), actor_(actor), tasks_(tasks) {}

    Task delay(Duration duration);
    Task montage(MontageId montage, const MontageOptions& options, const Origin& origin,
                 std::function<void()> on_progress);
    Task move_to(Dash dash);
    Task event(TagId tag);
    Task tag_is(TagId tag, bool present);
    Task attribute_test(AttributeId attribute, AttributeTest test, float threshold);

    // Takes the news of its own actor.
    // `is_timed` is for a notify of the activation's own montage.
    void on_notification(const Notification& notification, bool is_timed);

private:
    void serve(TaskState& task, const Notification& notification, bool is_timed);

    const Systems& systems_;
    Actor& actor_;
    TaskList& tasks_;
};

} // namespace laglab::core
