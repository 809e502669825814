#include "sim/lua/api_parts.hpp"

namespace laglab::sim {

std::vector<std::string_view> api_names() {
    std::vector<std::string_view> names;
    for (const auto group : {question_calls(), action_calls(), task_calls(), arena_calls()}) {
        for (const ApiFunction& entry : group) {
            names.emplace_back(entry.function.name);
        }
    }
    return names;
}

NameKind name_taken_by(std::string_view function) {
    for (const auto group : {question_calls(), action_calls(), task_calls(), arena_calls()}) {
        for (const ApiFunction& entry : group) {
            if (entry.function.name == function) {
                return entry.takes;
            }
        }
    }
    return NameKind::none;
}

void add_api(lua_State* thread) {
    register_task_type(thread);
    for (const auto group : {question_calls(), action_calls(), task_calls(), arena_calls()}) {
        for (const ApiFunction& entry : group) {
            push_function(thread, entry.function);
            lua_setfield(thread, -2, entry.function.name);
        }
    }
}

} // namespace laglab::sim
