// Tasks, their results and targets, as Lua values.
#pragma once

#include "sim/lua/call.hpp"

namespace laglab::sim {

void register_task_type(lua_State* thread);

// Both push one value, and return 1.
int give_task(const Call& call, Task task);
int give_result(const Call& call, const TaskResult& result);

// Both throw BadCall.
Task read_task(const Call& call, int argument);
std::vector<Target> read_targets(const Call& call, int argument);

} // namespace laglab::sim
