// Tasks, their results, targets and options, as Lua values.
#pragma once

#include "sim/script/call.hpp"

namespace laglab::sim {

void register_task_type(lua_State* thread);
std::size_t count_entries(lua_State* thread, int table);

// Each pushes one value. A time is in seconds, an actor is its name, and no result is true.
void push_value(const Call& call, std::monostate nothing);
void push_value(const Call& call, bool value);
void push_value(const Call& call, int value);
void push_value(const Call& call, double value);
void push_value(const Call& call, std::string_view text);
void push_value(const Call& call, Duration duration);
void push_value(const Call& call, ActorId actor);
void push_value(const Call& call, MontageEnding ending);
void push_value(const Call& call, Position position);
void push_value(const Call& call, const Target& target);
void push_value(const Call& call, const GameplayEvent& event);
void push_value(const Call& call, Task task);

template <class Value>
void push_value(const Call& call, const std::optional<Value>& value) {
    value ? push_value(call, *value) : lua_pushnil(call.thread);
}

template <class Value>
void push_value(const Call& call, const std::vector<Value>& values) {
    lua_createtable(call.thread, static_cast<int>(values.size()), 0);
    for (lua_Integer position = 0; const Value& value : values) {
        push_value(call, value);
        lua_rawseti(call.thread, -2, ++position);
    }
}

// The stubs' name for what `push_value` makes of a type.
template <class Value>
std::string lua_type_name() {
    if constexpr (requires(Value value) { value.has_value(); }) {
        return lua_type_name<typename Value::value_type>() + "?";
    } else if constexpr (requires(Value value) { value.capacity(); }) {
        return lua_type_name<typename Value::value_type>() + "[]";
    } else {
        const std::variant<bool, int, float, double, Duration, std::string_view, ActorId, Position,
                           Target, GameplayEvent, Task>
            known(std::in_place_type<Value>);
        return std::array{"boolean", "integer",  "number", "number", "number", "string",
                          "Actor",   "Position", "Target", "Event",  "Task"}
            .at(known.index());
    }
}

// Each throws BadCall.
Task read_task(const Call& call, int argument);
std::vector<Target> read_targets(const Call& call, int argument);
// An actor, a position, or a target of target data.
Target read_place(const Call& call, int argument);
std::vector<CallerValue> read_caller_values(const Call& call, int table);

// Calls `take` with the position of each key that an optional table has, and of its value on the
// stack.
void for_each_option(const Call& call, int table, const Words& keys,
                     const std::function<void(std::size_t, int)>& take);

} // namespace laglab::sim
