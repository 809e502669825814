#include "sim/script/api_parts.hpp"

namespace laglab::sim {

namespace {

const ApiFunction* find_call(std::string_view name) {
    for (const auto group : {question_calls(), action_calls(), task_calls(), arena_calls()}) {
        for (const ApiFunction& entry : group) {
            if (entry.function.name == name) {
                return &entry;
            }
        }
    }
    return nullptr;
}

} // namespace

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
    const ApiFunction* entry = find_call(function);
    return entry != nullptr ? entry->takes : NameKind::none;
}

int arguments_taken_by(std::string_view function) {
    const ApiFunction* entry = find_call(function);
    return entry != nullptr ? entry->function.arguments_max : INT_MAX;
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
