// Lua's errors jump over these functions, so none holds an object with a destructor.

#include "sim/script/sandbox.hpp"

#include <algorithm>
#include <array>

namespace laglab::sim {
namespace {

// A few seconds of matching.
constexpr double match_steps_max = 2e9;
// Copying an item or a byte is much less work than an instruction.
constexpr double items_per_instruction = 8;

std::string_view text_at(lua_State* thread, int argument) {
    std::size_t length = 0;
    const char* bytes = luaL_checklstring(thread, argument, &length);
    return {bytes, length};
}

double integer_at(lua_State* thread, int argument, lua_Integer fallback = 0) {
    return static_cast<double>(luaL_optinteger(thread, argument, fallback));
}

// The library would ask __len again, and might get another answer.
lua_Integer list_length(lua_State* thread) {
    if (luaL_getmetafield(thread, 1, "__len") != LUA_TNIL) {
        luaL_argerror(thread, 1, "a table with __len is not allowed here");
    }
    return static_cast<lua_Integer>(lua_rawlen(thread, 1));
}

// Past the set whose `[` is at `at`. Its first member may be `]`.
std::size_t end_of_set(std::string_view pattern, std::size_t at) {
    at += pattern.substr(at).starts_with("[^") ? 2U : 1U;
    do {
        at += at < pattern.size() && pattern[at] == '%' ? 2U : 1U;
    } while (at < pattern.size() && pattern[at] != ']');
    return at + 1;
}

// Lua backtracks. At worst it tries each way to share the text out among the starting point and the
// items that repeat, and both ways for each optional item.
double worst_match_steps(double length, std::string_view pattern, bool is_anchored) {
    double steps = (static_cast<double>(pattern.size()) / 4) + 1;
    double shares = 0;
    const auto share_out = [&] {
        ++shares;
        steps *= (length + shares) / shares;
    };
    if (!is_anchored) {
        share_out();
    }
    for (std::size_t at = 0; at < pattern.size() && steps <= match_steps_max;) {
        const char item = pattern[at];
        const char next = at + 1 < pattern.size() ? pattern[at + 1] : ' ';
        if (item == '*' || item == '+' || item == '-' ||
            (item == '%' && (next == 'b' || (next >= '0' && next <= '9')))) {
            share_out();
        }
        steps *= item == '?' ? 2 : 1;
        if (item == '%') {
            at += next == 'b' ? 4U : 2U;
        } else {
            at = item == '[' ? end_of_set(pattern, at) : at + 1;
        }
    }
    return steps;
}

// Each of these gives the number of items that the call will go through.

template <bool MayAnchor>
double items_matched(lua_State* thread) {
    const auto length = static_cast<double>(text_at(thread, 1).size());
    const std::string_view pattern = text_at(thread, 2);
    if (worst_match_steps(length, pattern, MayAnchor && pattern.starts_with('^')) >
        match_steps_max) {
        luaL_argerror(thread, 2, "this pattern could take too long on so long a text");
    }
    return length;
}

double items_found(lua_State* thread) {
    if (lua_toboolean(thread, 4) == 0) {
        return items_matched<true>(thread);
    }
    const auto compared = static_cast<double>(text_at(thread, 2).size());
    return static_cast<double>(text_at(thread, 1).size()) * (1 + (compared / 64));
}

// A long result runs into the limit on memory, but an empty one would not.
double items_repeated(lua_State* thread) {
    return text_at(thread, 1).empty() ? integer_at(thread, 2) : 0;
}

double items_moved(lua_State* thread) {
    return integer_at(thread, 3) - integer_at(thread, 2);
}

template <int ArgumentsWithPosition>
double items_shifted(lua_State* thread) {
    const auto length = static_cast<double>(list_length(thread));
    return lua_gettop(thread) < ArgumentsWithPosition || lua_isnil(thread, 2)
               ? 0
               : length - integer_at(thread, 2);
}

template <int First>
double items_listed(lua_State* thread) {
    return integer_at(thread, First + 1, list_length(thread)) - integer_at(thread, First, 1);
}

struct Guard {
    const char* library;
    const char* name;
    double (*items)(lua_State*);
};

constexpr auto guards = std::to_array<Guard>({
    {LUA_STRLIBNAME, "find", items_found},
    {LUA_STRLIBNAME, "match", items_matched<true>},
    {LUA_STRLIBNAME, "gmatch", items_matched<false>},
    {LUA_STRLIBNAME, "gsub", items_matched<true>},
    {LUA_STRLIBNAME, "rep", items_repeated},
    {LUA_TABLIBNAME, "move", items_moved},
    {LUA_TABLIBNAME, "insert", items_shifted<3>},
    {LUA_TABLIBNAME, "remove", items_shifted<2>},
    {LUA_TABLIBNAME, "concat", items_listed<3>},
    {LUA_TABLIBNAME, "unpack", items_listed<2>},
});

// Its upvalues are the library's function, and its place among the guards.
int call_guarded(lua_State* thread) {
    const Guard& guard =
        guards.at(static_cast<std::size_t>(lua_tointeger(thread, lua_upvalueindex(2))));
    const double work =
        std::clamp<double>(guard.items(thread) / items_per_instruction, 0, LuaState::work_max + 1);
    LuaState& state = LuaState::of(thread);
    state.spend(thread, static_cast<std::int64_t>(work));
    state.check_cpu_time(thread);
    if (state.failure) {
        lua_pushnil(thread);
        return lua_error(thread);
    }
    return lua_tocfunction(thread, lua_upvalueindex(1))(thread);
}

} // namespace

void guard_libraries(lua_State* thread) {
    for (std::size_t index = 0; index < guards.size(); ++index) {
        lua_getglobal(thread, guards[index].library);
        lua_getfield(thread, -1, guards[index].name);
        lua_pushinteger(thread, static_cast<lua_Integer>(index));
        lua_pushcclosure(thread, call_guarded, 2);
        lua_setfield(thread, -2, guards[index].name);
        lua_pop(thread, 1);
    }
}

} // namespace laglab::sim
