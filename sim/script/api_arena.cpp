#include "core/arena/vectors.hpp"
#include "sim/script/api_parts.hpp"

namespace laglab::sim {
namespace arena {
namespace {

Position point_at(const Call& call, int argument) {
    if (lua_isnone(call.thread, argument)) {
        return call.world().position(call.world().actor());
    }
    const Target place = read_place(call, argument);
    return place.position ? *place.position
                          : call.world().position(place.actor.value_or(ActorId{}));
}

int position(Call& call) {
    return give_position(call, call.world().position(call.actor(1)));
}

int aim(Call& call) {
    return give_position(call, call.world().aim(call.actor(1)));
}

int ahead(Call& call) {
    const World& world = call.world();
    const Position way = unit(level_part(world.aim(world.actor())));
    return give_position(call, world.position(world.actor()) +
                                   (way * call.finite_float(1, "centimetres")));
}

int distance(Call& call) {
    const Position first = point_at(call, 1);
    return call.give(length(first - point_at(call, 2)));
}

int is_alive(Call& call) {
    return call.give(call.world().is_alive(call.actor(1)));
}

int is_ally(Call& call) {
    return call.give(call.definitions.are_allies(call.world().actor(), call.actor(1)));
}

int actors_within(Call& call) {
    const double radius = call.number(1, "centimetres");
    const Position centre = point_at(call, 2);
    const World& world = call.world();
    lua_newtable(call.thread);
    lua_Integer count = 0;
    for (std::size_t index = 0; index < call.definitions.actors.size(); ++index) {
        const auto other = static_cast<ActorId>(index);
        if (other != world.actor() && world.is_alive(other) &&
            length(world.position(other) - centre) <= radius) {
            call.push(std::string_view(call.definitions.actors[other].name));
            lua_rawseti(call.thread, -2, ++count);
        }
    }
    return 1;
}

int trace_weapon(Call& call) {
    return give_result(call, call.act().trace_weapon());
}

int spawn(Call& call) {
    const ProjectileId projectile = call.projectile(1);
    call.act().spawn(projectile, call.has(2) ? std::optional(read_place(call, 2)) : std::nullopt);
    return 0;
}

int move_to(Call& call) {
    const Target target = read_place(call, 1);
    const Duration duration = call.seconds(2);
    MoveOptions options = read_move_options(call, 3);
    options.duration = duration;
    return give_task(call, call.act().move_to(target, options));
}

constexpr auto calls = std::to_array<ApiFunction>({
    {{"position", position, 1}},
    {{"aim", aim, 1}},
    {{"ahead", ahead, 1}},
    {{"distance", distance, 2}},
    {{"is_alive", is_alive, 1}},
    {{"is_ally", is_ally, 1}},
    {{"actors_within", actors_within, 2}},
    {{"trace_weapon", trace_weapon, 0}},
    {{"spawn", spawn, 2}, NameKind::projectile},
    {{"move_to", move_to, 3}},
});

} // namespace
} // namespace arena

std::span<const ApiFunction> arena_calls() {
    return arena::calls;
}

} // namespace laglab::sim
