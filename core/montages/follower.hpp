#pragma once

#include "core/montages/notifies.hpp"
#include "core/montages/play_head.hpp"

namespace laglab::core {

// Shows the montages of other players' actors, from the server's state, and fires their notifies.
class MontageFollower {
public:
    // A position that is off by no more than this is left alone.
    static constexpr Duration drift_max{100'000};

    explicit MontageFollower(Machine& machine) : machine_(machine) {}

    void receive(Authority authority, Actor& actor, std::size_t slot, const MontageState& state);
    // For a player who leaves the world.
    void forget(Authority authority, Actor& actor);

private:
    // It goes no further than its section's end until the server names the next.
    struct Shown {
        NotifyCursor cursor;
        Origin origin{};
        SectionId section{};
        PlayHead head{};
        Timer timer{};
    };
    using Place = std::pair<ActorId, std::size_t>;

    void close(Actor& actor, const Place& place, bool has_completed);
    void enter(Actor& actor, Shown& shown, const MontageState& state, bool is_new);
    void follow_position(Actor& actor, Shown& shown, const MontageState& state);
    void fire_until(Actor& actor, Shown& shown, Duration position);
    // Fires what is due, and waits for the next.
    void advance(Actor& actor, Shown& shown);

    Machine& machine_;
    std::map<Place, Shown> shown_;
};

} // namespace laglab::core
