#include "core/cues/cue_player.hpp"

#include <algorithm>

namespace laglab::core {

CuePlayer::CuePlayer(Machine& machine)
    : machine_(machine),
      has_player_(!machine.is_server() ||
                  std::ranges::any_of(machine.definitions.actors, &ActorDefinition::is_host)) {}

void CuePlayer::play(EventKind kind, ActorId actor, TagId cue, Serial serial,
                     const Origin& origin) {
    const Event event{
        .kind = kind, .actor = actor, .subject = index_of(cue), .related = index_of(serial)};
    const CueLoading& loading = machine_.definitions.tags[cue].as_cue;
    // A removal needs nothing loaded, so it overtakes the addition unless it is held.
    if (!has_player_ || loading.load_time == Duration{0} || assets_[cue].is_loaded ||
        (kind == EventKind::cue_removed && !loading.holds_removal)) {
        machine_.emit(origin, event);
        return;
    }
    Asset& asset = assets_[cue];
    if (asset.waiting.empty()) {
        asset.timer = machine_.timers.start(machine_.now + loading.load_time, [this, &asset] {
            asset.is_loaded = true;
            for (const auto& [its_origin, its_event] : std::exchange(asset.waiting, {})) {
                machine_.emit(its_origin, its_event);
            }
        });
    }
    asset.waiting.emplace_back(origin, event);
}

} // namespace laglab::core
