// Lua functions that the runtime calls later.
#pragma once

#include "sim/script/parameters.hpp"

namespace laglab::sim {

// A function of an ability's script. It may be called for as long as that activation runs.
class LuaCallback {
public:
    // Throws BadCall.
    LuaCallback(const Call& call, int argument);

    // `push` gives it one argument. `read` finds its first result at position 1, unless it has
    // ended its ability. Throws InputError if it fails.
    void operator()(const std::function<void(const Call&)>& push,
                    const std::function<void(const Call&)>& read = {}) const;

private:
    LuaState* state_;
    ScriptRun* run_;
    std::shared_ptr<LuaReference> function_;
};

inline Parameter<LuaCallback> callback_parameter(std::string_view name, std::string_view type) {
    return {{name, type}, [](const Call& call, int at) { return LuaCallback(call, at); }};
}

} // namespace laglab::sim
