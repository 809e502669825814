// One Lua state and the limits that it runs under.
//
// Lua's errors and yields are longjmp, which runs no destructors. So C++ code never raises either:
// it throws or returns, and the one trampoline in call.cpp passes that on once C++ has unwound.
// For the same reason C++ code reads tables raw, and is never refused memory.
#pragma once

#include "core/base/random.hpp"
#include "sim/base/os/cpu_time_limit.hpp"
#include "sim/model/scenario.hpp"
#include "sim/script/vm.hpp"

#include <laglab/core/behaviours.hpp>

#include <lua.hpp>

#include <chrono>
#include <exception>

namespace laglab::sim {

// A script that is running.
struct ScriptRun {
    const Script& script;
    const World& world;
    Random random;
    // The same object as `world`, where the script's role has more than that.
    Ability* ability = nullptr;
    const EffectContext* effect = nullptr;
    Execution* execution = nullptr;
    Actions* actions = ability;
    bool has_just_awaited = false; // Its latest call was `await`.
};

class LuaState {
public:
    static constexpr std::size_t memory_bytes_max = std::size_t{256} << 20U;
    // One instruction can compare or copy a whole string.
    static constexpr std::size_t string_bytes_max = std::size_t{1} << 20U;
    // In instructions, for everything that runs from one input, packet or timer.
    static constexpr std::int64_t work_max = 10'000'000;
    // What a call that changes the game counts as.
    static constexpr std::int64_t work_per_action = 1'000;
    // For instructions that are contrived to be slow. Ordinary ones use up `work_max` far sooner.
    static constexpr std::chrono::seconds busy_max{20};
    // Scripts that wake each other nest on the C stack.
    static constexpr int nesting_max = 200;
    // The name of every user's chunk, which tells its frames from the sandbox's.
    static constexpr std::string_view script_chunk_name = "=script";

    explicit LuaState(const Scenario& running);
    LuaState(const LuaState&) = delete;
    LuaState& operator=(const LuaState&) = delete;
    ~LuaState();

    static LuaState& of(lua_State* thread);

    struct HeldThread {
        lua_State* thread;
        int anchor; // Its place in the registry.
    };
    // With an empty stack. One that has run to its end is used again.
    HeldThread acquire_thread();
    void release_thread(HeldThread held);

    // Pushes the script as a function that takes its environment and, for a hook, a number.
    // Throws InputError.
    void compile(const Script& script) const;
    // Starts or continues a thread, whose stack then holds just what it returned. True if it
    // yielded instead. Throws InputError if it fails.
    bool resume(lua_State* thread, int argument_count, ScriptRun& script_run);
    [[nodiscard]] InputError error_at(const ScriptRun& failed, std::uint32_t line,
                                      const std::string& message) const;
    // Ends the run, even if the script catches the error.
    void fail(lua_State* thread, const std::string& message);
    // Fails if the budget has run out.
    void spend(lua_State* thread, std::int64_t work);
    // Fails if scripts have used too much processor time, since the first such call.
    void check_cpu_time(lua_State* thread);

    // The line of its file at which the thread's script stands, or 0.
    static std::uint32_t line_of(lua_State* thread);

    const Scenario& scenario;
    std::uint64_t seed = 0;
    std::map<MachineId, std::uint64_t> hook_calls; // So that each draws other random numbers.
    ScriptPrinter printer;
    ScriptRun* run = nullptr;
    std::exception_ptr failure;
    bool is_running_lua = false; // As opposed to C++ that Lua has called.
    lua_State* main = nullptr;

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t new_size);

    std::vector<HeldThread> idle_threads_;
    std::size_t memory_bytes_ = 0;
    std::int64_t work_left_ = 0;
    os::CpuTimeLimit cpu_time_limit_{busy_max};
    int nesting_ = 0;
};

} // namespace laglab::sim
