#include "sim/script/api.hpp"

#include "sim/script/api_builder.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

const ApiCall* find_call(std::string_view name) {
    const auto found = std::ranges::find(api_calls(), name, &ApiCall::name);
    return found != api_calls().end() ? &*found : nullptr;
}

} // namespace

std::span<const ApiCall> api_calls() {
    static const std::vector<ApiCall> calls = [] {
        ApiBuilder api;
        for (const auto add : {add_actions, add_questions, add_tasks}) {
            add(api, {});
        }
        return std::move(api.calls);
    }();
    return calls;
}

Words api_names() {
    Words names;
    std::ranges::transform(api_calls(), std::back_inserter(names), &ApiCall::name);
    return names;
}

NameKind name_taken_by(std::string_view function) {
    const ApiCall* entry = find_call(function);
    return entry == nullptr || entry->parameters.empty() ? NameKind::none
                                                         : entry->parameters.front().names;
}

int arguments_taken_by(std::string_view function) {
    const ApiCall* entry = find_call(function);
    return entry != nullptr ? entry->arguments_max : INT_MAX;
}

void add_api(lua_State* thread) {
    register_task_type(thread);
    for (const ApiCall& entry : api_calls()) {
        push_function(thread, entry);
        lua_setfield(thread, -2, entry.name);
    }
}

} // namespace laglab::sim
