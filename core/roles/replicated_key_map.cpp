#include "core/roles/replicated_key_map.hpp"

namespace laglab::core {
namespace {

// True if that changes it.
template <class State>
bool write_key(Actor& actor, State& state, State value) {
    if (state == value) {
        return false;
    }
    state = std::move(value);
    actor.has_unpublished_changes = true;
    actor.answers_a_key = true;
    return true;
}

template <class Item>
void keep_newest(std::vector<Item>& items, std::size_t count) {
    items.erase(items.begin(),
                items.end() - static_cast<std::ptrdiff_t>(std::min(count, items.size())));
}

} // namespace

bool ReplicatedKeyMap::is_on_its_way(ActorId actor, ActivationId id) const {
    const auto judged = last_judged_.find(actor);
    return id.starter != MachineId::server &&
           (judged == last_judged_.end() || id.number > judged->second);
}

void ReplicatedKeyMap::note_processed(const ActivationRef& ref, PredictionKey key) {
    Actor& actor = systems_.actors[ref.actor];
    PredictionKey& slot = systems_.machine.has(Fix::atomic_reconcile)
                              ? actor.watermark.key
                              : actor.key_ring[key.number % key_ring_size].key;
    if (key && write_key(actor, slot, key)) {
        systems_.machine.emit({.key = key, .activation = ref.id},
                              {.kind = EventKind::key_processed, .actor = actor.id});
    }
}

void ReplicatedKeyMap::end_frame() {
    const Machine& machine = systems_.machine;
    if (machine.has(Fix::atomic_reconcile)) {
        for (Actor& actor : systems_.actors) {
            list_unopened_keys(actor);
        }
    }
    if (machine.has(Fix::timer_windows)) {
        for (const auto& [actor, judged] : last_judged_) {
            list_timer_progress(systems_.actors[actor], judged);
        }
    }
}

void ReplicatedKeyMap::list_unopened_keys(Actor& actor) const {
    std::vector<PredictionKey> keys;
    abilities_.for_each_running(actor.id, [&](const Activation& activation) {
        std::ranges::copy(activation.unopened_keys(), std::back_inserter(keys));
    });
    keep_newest(keys, keys_listed_max);
    write_key(actor, actor.watermark.unopened, std::move(keys));
}

void ReplicatedKeyMap::list_timer_progress(Actor& actor, std::uint32_t judged) const {
    TimerProgress progress{judged};
    abilities_.for_each_running(actor.id, [&](const Activation& activation) {
        if (activation.id().starter != MachineId::server) {
            progress.running.push_back({activation.id().number, activation.timer_windows()});
        }
    });
    keep_newest(progress.running, runs_listed_max);
    write_key(actor, actor.timer_progress, std::move(progress));
}

void ReplicatedKeyMap::forget(Actor& actor) {
    actor.key_ring = {};
    actor.watermark = {};
    actor.timer_progress = {};
    last_judged_.erase(actor.id);
}

} // namespace laglab::core
