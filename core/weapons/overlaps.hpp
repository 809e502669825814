#pragma once

#include "core/arena/space.hpp"

#include <set>

namespace laglab::core {

// Sends the events of actors' overlap volumes. Each machine goes by the positions that it shows.
class Overlaps {
public:
    Overlaps(const Machine& machine, const Actors& actors, const Space& space);

    void end_frame();
    // What an event sets off may move or kill an actor, so the next frame looks again.
    [[nodiscard]] bool are_unsettled() const { return are_unsettled_; }

private:
    struct Volume {
        const Actor* holder;
        const Overlap* overlap;
        std::set<ActorId> inside{};
    };

    [[nodiscard]] bool holds(const Volume& volume, const Actor& visitor) const;
    void update(Volume& volume, const Actor& visitor);

    const Machine& machine_;
    const Actors& actors_;
    const Space& space_;
    std::vector<Volume> volumes_;
    bool are_unsettled_ = false;
};

} // namespace laglab::core
