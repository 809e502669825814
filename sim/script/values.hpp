// Tasks, their results, targets and options, as Lua values.
#pragma once

#include "sim/script/call.hpp"

namespace laglab::sim {

void register_task_type(lua_State* thread);

// Each pushes one value, and returns 1.
int give_task(const Call& call, Task task);
int give_result(const Call& call, const TaskResult& result);
int give_position(const Call& call, Position position);

// Each throws BadCall.
Task read_task(const Call& call, int argument);
std::vector<Target> read_targets(const Call& call, int argument);
// An actor, a position, or a target of target data.
Target read_place(const Call& call, int argument);
MoveOptions read_move_options(const Call& call, int argument);
EffectOptions read_effect_options(const Call& call, int argument);
MontageOptions read_montage_options(const Call& call, int argument, MontageId montage);
float read_play_rate(const Call& call, int argument);

} // namespace laglab::sim
