#include "core/replication/relevancy.hpp"

#include "core/arena/vectors.hpp"

namespace laglab::core {

bool is_out_of_range(const Actor& actor, std::span<const Actor* const> viewers) {
    const std::optional<float> range = actor.definition.cull_distance;
    return range && std::ranges::all_of(viewers, [&](const Actor* viewer) {
               return distance(viewer->position, actor.position) > *range;
           });
}

Relevancy::Relevancy(Machine& machine, Actors& actors)
    : machine_(machine), viewers_(machine.is_online.size()) {
    for (Actor& actor : actors) {
        viewers_[index_of(actor.definition.owner)].push_back(&actor);
        if (actor.definition.cull_distance) {
            cullable_.push_back(&actor);
        }
    }
    for (Actor* actor : cullable_) {
        for (std::size_t client = 1; client < viewers_.size(); ++client) {
            if (is_out_of_range(*actor, viewers_[client])) {
                actor->culled_for.add(static_cast<MachineId>(client));
            }
        }
    }
}

void Relevancy::update(const OnChange& on_change) {
    for (Actor* actor : cullable_) {
        for (std::size_t index = 1; index < viewers_.size(); ++index) {
            const auto client = static_cast<MachineId>(index);
            const std::pair pair(actor->id, client);
            const bool was_culled = actor->is_culled_for(client);
            if (!is_out_of_range(*actor, viewers_[index])) {
                leaving_.erase(pair);
                actor->culled_for.remove(client);
            } else if (was_culled) {
                continue;
            } else if (const auto leaving = leaving_.find(pair); leaving == leaving_.end()) {
                const Time due = machine_.now + timeout;
                leaving_.emplace(pair, Leaving{due, machine_.timers.start(due, [] {})});
            } else if (leaving->second.due <= machine_.now && !machine_.timers.is_stopped()) {
                leaving_.erase(leaving);
                actor->culled_for.add(client);
            }
            if (actor->is_culled_for(client) != was_culled) {
                on_change(*actor, client);
            }
        }
    }
}

} // namespace laglab::core
