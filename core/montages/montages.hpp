#pragma once

#include "core/actors/actor.hpp"
#include "core/montages/play_head.hpp"

namespace laglab::core {

// The montages that this machine plays from its own run of an ability: one at a time on each actor.
class Montages {
public:
    struct Callbacks {
        std::function<void(MontageEnding)> on_end;
        // The section or the rate has changed. It must not call back.
        std::function<void()> on_progress;
    };

    struct Playing {
        MontageId montage{};
        Origin origin{};
        Callbacks callbacks{};
        SectionId section{};
        PlayHead head{};
        std::size_t next_notify = 0;
        Duration next_sample = forever; // Of its sweeps.
        Timer timer{};
        Timer position_timer{};
    };

    explicit Montages(Machine& machine) : machine_(machine) {}

    // Interrupts the actor's current montage, if any.
    void play(Actor& actor, MontageId montage, SectionId section, float rate, const Origin& origin,
              Callbacks callbacks);

    // These concern the montage only if that activation started it.
    [[nodiscard]] const Playing* find(ActorId actor, ActivationId activation) const;
    void jump(Actor& actor, ActivationId activation, SectionId section, Cause cause);
    void set_rate(Actor& actor, ActivationId activation, float rate);
    void stop(Actor& actor, ActivationId activation, Cause cause);

    // The position of its next notify or test of a sweep, or `forever`.
    [[nodiscard]] Duration next_mark(const Playing& playing) const;

    // Interrupts the montage if it was predicted under that key.
    void undo(Actor& actor, PredictionKey key);
    // A rejection that comes after the key has caught up, or after it has wrapped, undoes nothing.
    void forget_key(const Actor& actor, PredictionKey key);

private:
    [[nodiscard]] bool has_run_out(const Playing& playing) const;
    void enter(Actor& actor, Playing& playing, SectionId section, Time time, Cause cause);
    void set_timer(Actor& actor, Playing& playing);
    void on_timer(Actor& actor, bool is_mark);
    void mirror(Actor& actor, Playing& playing);
    // Returns the callback, for the caller to run once everything is in order.
    std::function<void(MontageEnding)> close(Actor& actor, MontageEnding ending, Cause cause);

    Machine& machine_;
    std::map<ActorId, Playing> playing_;
};

} // namespace laglab::core
