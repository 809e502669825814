// laglab's calls, in four groups.
#pragma once

#include "sim/script/api.hpp"
#include "sim/script/values.hpp"

namespace laglab::sim {

struct ApiFunction {
    HostFunction function;
    NameKind takes = NameKind::none;
};

std::span<const ApiFunction> question_calls();
std::span<const ApiFunction> action_calls();
std::span<const ApiFunction> task_calls();
std::span<const ApiFunction> arena_calls();

} // namespace laglab::sim
