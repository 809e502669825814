#include "core/sessions/spawning.hpp"

namespace laglab::core {

void Spawning::send_parts(const Actor& player, std::size_t from) {
    const ActorDefinition& definition = player.definition;
    if (definition.binds_on.empty() || player.is_local || from == definition.spawn_order.size()) {
        return;
    }
    machine_.outbox.send(definition.owner, PartArrival{player.id, definition.spawn_order[from]});
    timers_[player.id] = machine_.timers.start(
        machine_.now + Duration{1}, [this, &player, from] { send_parts(player, from + 1); });
}

bool Spawning::receive(Actor& player, PlayerPart part) {
    using enum PlayerPart;
    auto& arrived = arrived_[player.id];
    if (arrived[index_of(part)]) {
        return false;
    }
    arrived.set(index_of(part));
    machine_.emit({Cause::replicated}, EventKind::part_arrived, player.id, part);
    // Each of a game's hooks is the pawn's, and runs once the pawn and that part are both there.
    const bool runs_hook = arrived[index_of(pawn)] &&
                           std::ranges::any_of(player.definition.binds_on, [&](PlayerPart hook) {
                               return hook == part || (part == pawn && arrived[index_of(hook)]);
                           });
    const bool has_system =
        player.definition.has_system_on_avatar || arrived[index_of(player_state)];
    if (!runs_hook || !has_system) {
        return false;
    }
    const bool is_local = arrived[index_of(controller)];
    machine_.emit(
        {}, {.kind = EventKind::system_bound, .actor = player.id, .value = is_local ? 1.0F : 0.0F});
    return !std::exchange(player.is_bound, is_local) && is_local;
}

void Spawning::forget(Actor& player) {
    arrived_.erase(player.id);
    player.is_bound = player.definition.binds_on.empty();
}

} // namespace laglab::core
