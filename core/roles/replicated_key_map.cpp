#include "core/roles/replicated_key_map.hpp"

namespace laglab::core {

void ReplicatedKeyMap::note_processed(const ActivationRef& ref, PredictionKey key) {
    Actor& actor = systems_.actors[ref.actor];
    if (key && acknowledgement_.note_processed(actor.state(Authority()).keys, key)) {
        actor.has_unpublished_changes = actor.answers_a_key = true;
        systems_.machine.emit({.key = key, .activation = ref.id},
                              {.kind = EventKind::key_processed, .actor = actor.id});
    }
}

void ReplicatedKeyMap::end_frame() {
    if (!acknowledgement_.follows_runs()) {
        return;
    }
    for (Actor& actor : systems_.actors) {
        const auto list_runs = [&] {
            std::vector<Acknowledgement::Run> runs;
            abilities_.for_each_running(actor.id, [&](const Activation& run) {
                runs.push_back({run.id(), run.timer_windows(), run.unopened_keys()});
            });
            return runs;
        };
        if (acknowledgement_.note_runs(actor.state(Authority()).keys, judged_[index_of(actor.id)],
                                       list_runs)) {
            actor.has_unpublished_changes = actor.answers_a_key = true;
        }
    }
}

void ReplicatedKeyMap::forget(Actor& actor) {
    actor.state(Authority()).keys = {};
    judged_[index_of(actor.id)] = 0;
}

} // namespace laglab::core
