#pragma once

#include "core/actors/actor.hpp"

#include <laglab/core/ability.hpp>

namespace laglab::core {

// Each actor plays one montage at a time. The owner and the server play it from their own run of
// the ability, and other clients follow the server's state.
class Montages {
public:
    using OnEnd = std::function<void(MontageEnding)>;

    explicit Montages(Machine& machine) : machine_(machine) {}

    // Interrupts the actor's current montage, if any.
    void play(Actor& actor, MontageId montage, const Origin& origin, OnEnd on_end);
    // Interrupts the montage if that activation started it.
    void stop_started_by(Actor& actor, ActivationId activation, Cause cause);
    // Interrupts the montage if it was predicted under that key.
    void undo(Actor& actor, PredictionKey key);
    // A rejection that comes after the key has caught up, or after it has wrapped, undoes nothing.
    void forget_key(const Actor& actor, PredictionKey key);

    void receive(Actor& actor, const MontageState& state) const;

private:
    struct Playing {
        MontageId montage;
        Origin origin;
        OnEnd on_end;
        Timer timer;
    };

    // Returns the callback, for the caller to run once everything is in order.
    OnEnd close(Actor& actor, MontageEnding ending, Cause cause);

    Machine& machine_;
    std::map<ActorId, Playing> playing_;
};

} // namespace laglab::core
