#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// IsNetRelevantFor, by distance. On the server it keeps each actor's `culled_for`.
class Relevancy {
public:
    // RelevantTimeout: an actor that is out of range is still sent for this long.
    static constexpr Duration timeout = std::chrono::seconds(5);

    using OnChange = std::function<void(const Actor& actor, MachineId client)>;

    Relevancy(Machine& machine, Actors& actors);

    // Call in every frame, once actors have moved.
    void update(const OnChange& on_change);

private:
    struct Leaving {
        Time due;
        Timer wake; // So that the frame is not skipped.
    };

    Machine& machine_;
    std::vector<Actor*> cullable_;
    std::vector<std::vector<const Actor*>> viewers_; // By machine: its own actors.
    std::map<std::pair<ActorId, MachineId>, Leaving> leaving_;
};

// Whether that client's actors are all too far from it. At frame 0, every machine can tell.
bool is_out_of_range(const Actor& actor, std::span<const Actor* const> viewers);

} // namespace laglab::core
