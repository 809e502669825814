// laglab's own calls, as scripts see them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

struct lua_State;

namespace laglab::sim {

enum class NameKind : std::uint8_t {
    none,
    tag,
    attribute,
    attribute_set,
    effect,
    montage,
    projectile,
    ability
};

// Of every call.
std::vector<std::string_view> api_names();

// What the first argument of that call names.
NameKind name_taken_by(std::string_view function);

// The most that it takes.
int arguments_taken_by(std::string_view function);

// Adds every call to the table on top of the stack.
void add_api(lua_State* thread);

} // namespace laglab::sim
