#include "sim/script/callbacks.hpp"

#include <utility>

namespace laglab::sim {

LuaCallback::LuaCallback(const Call& call, int argument)
    : state_(&call.state), run_(call.state.run) {
    call.expect(lua_isfunction(call.thread, argument), argument, "a function");
    lua_pushvalue(call.thread, argument);
    function_ = std::make_shared<LuaReference>(call.thread);
}

void LuaCallback::operator()(const std::function<void(const Call&)>& push,
                             const std::function<void(const Call&)>& read) const {
    const LuaState::Thread thread(*state_);
    const Call call(thread.get());
    function_->push(thread.get());
    // So that one of laglab's own calls can be a callback, as in `on(task, end_ability)`.
    lua_iscfunction(thread.get(), -1) != 0 ? lua_pushnil(thread.get()) : push(call);
    if (state_->resume(thread.get(), 1, *run_) || !read) {
        return;
    }
    lua_settop(thread.get(), 1);
    try {
        read(call);
    } catch (const BadCall& error) {
        throw state_->error_at(*run_, {run_->script, 0}, error.what());
    }
}

} // namespace laglab::sim
