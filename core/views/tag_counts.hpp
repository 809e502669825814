#pragma once

#include "core/actors/actor.hpp"

namespace laglab::core {

// Works out which of an actor's effects are inhibited, and so which tags it has. The two depend on
// each other. The result depends on the state alone, not on the order in which it came about, so
// machines that hold the same state agree: of two effects that inhibit each other, the older wins.
class TagCounter {
public:
    explicit TagCounter(const Machine& machine) : machine_(machine) {}

    struct Switch {
        const HeldEffect* effect;
        bool is_inhibited;
    };

    // Writes `granted_tags` and `tags` into `view`, and `is_inhibited` into the actor's effects.
    // Returns the effects for which that changed, valid until the next call.
    const std::vector<Switch>& count(Actor& actor, View& view);

private:
    struct Undecided {
        const HeldEffect* effect;
        bool is_active = false;
    };

    void add(View& view, TagId tag, int count) const;
    void add_granted(View& view, const HeldEffect& effect, int count) const;
    void take(View& view, const HeldEffect& effect);
    void settle(View& view);

    const Machine& machine_;
    std::vector<Undecided> undecided_;
    std::vector<Switch> switches_;
};

} // namespace laglab::core
