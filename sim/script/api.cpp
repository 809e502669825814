#include "sim/script/api.hpp"

#include "sim/script/api_builder.hpp"

#include <algorithm>

namespace laglab::sim {

std::span<const ApiCall> api_calls() {
    static const std::vector<ApiCall> calls = [] {
        ApiBuilder api;
        for (const auto add :
             {add_actions, add_effects, add_questions, add_structure, add_tasks, add_montages}) {
            add(api, {});
        }
        return std::move(api.calls);
    }();
    return calls;
}

const ApiCall* find_api_call(std::string_view name) {
    const auto found = std::ranges::find(api_calls(), name, &ApiCall::name);
    return found != api_calls().end() ? &*found : nullptr;
}

} // namespace laglab::sim
