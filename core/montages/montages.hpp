#pragma once

#include "core/montages/notifies.hpp"
#include "core/montages/play_head.hpp"

namespace laglab::core {

// The montages that this machine plays from its own runs of abilities: one at a time in each slot
// of an actor.
class Montages {
public:
    // None is called once the activation has ended.
    struct Callbacks {
        std::function<void(MontageEnding, bool was_blending_out)> on_end;
        // Not for a montage that has no blend-out.
        std::function<void()> on_blend_out;
        // The section or the rate has changed. It must not call back.
        std::function<void()> on_progress;
    };

    struct Playing {
        MontageId montage{};
        std::size_t slot = 0;
        NotifyCursor cursor;
        Origin origin{};
        std::optional<Callbacks> callbacks{}; // None once it has outlived its activation.
        std::uint64_t order = 0;
        bool stops_on_end = true;
        PlayHead head{};
        SectionId section{};
        std::map<SectionId, std::optional<SectionId>> links{}; // In place of the definition's.
        Duration next_sample = forever;                        // Of its sweeps.
        Time blend_out_due = forever;
        bool is_blending_out = false;
        Timer timer{};
        Timer blend_timer{};
        Timer position_timer{};
    };

    explicit Montages(Machine& machine) : machine_(machine) {}

    // Interrupts the actor's montage in the same slot, if any.
    void play(Actor& actor, MontageId montage, const MontageOptions& options, const Origin& origin,
              Callbacks callbacks);

    // These concern the latest of the montages that the activation is playing. One that is blending
    // out can no longer be steered.
    [[nodiscard]] const Playing* find(ActorId actor, ActivationId activation) const;
    [[nodiscard]] bool can_steer(ActorId actor, ActivationId activation) const;
    void jump(Actor& actor, ActivationId activation, SectionId section, Cause cause);
    void set_next_section(Actor& actor, ActivationId activation, std::optional<SectionId> next);
    void set_rate(Actor& actor, ActivationId activation, float rate);

    // Whether one of the activation's montages has a notify with that event.
    [[nodiscard]] bool sends(ActorId actor, ActivationId activation, TagId event) const;
    // The activation has ended. Its montages stop, but for those that outlive it.
    void stop(Actor& actor, ActivationId activation, Cause cause, bool is_cancelled);

    // The position of its next notify or test of a sweep, or `forever`.
    [[nodiscard]] static Duration next_mark(const Playing& playing);

    // Interrupts the montages that were predicted under that key.
    void undo(Actor& actor, PredictionKey key);
    // A rejection that comes after the key has caught up, or after it has wrapped, undoes nothing.
    void forget_key(const Actor& actor, PredictionKey key);

private:
    // The latest of the actor's montages that pass the test, or null.
    template <class Self, class Test>
    static auto* latest(Self& self, ActorId actor, Test test);
    Playing* find_steerable(ActorId actor, ActivationId activation);
    [[nodiscard]] const MontageDefinition& definition_of(const Playing& playing) const;
    [[nodiscard]] std::optional<SectionId> next_section(const Playing& playing) const;
    [[nodiscard]] bool has_run_out(const Playing& playing) const;
    void enter(Actor& actor, Playing& playing, SectionId section, Time time, Cause cause);
    void on_progress(Actor& actor, Playing& playing);
    void set_timer(Actor& actor, Playing& playing);
    void set_blend_timer(const Actor& actor, Playing& playing);
    void on_sample(Actor& actor, Playing& playing);
    void on_notify(Actor& actor, Playing& playing);
    void on_section_end(Actor& actor, Playing& playing);
    template <class Write>
    void replicate(Actor& actor, const Playing& playing, Write write) const;
    void mirror(Actor& actor, Playing& playing);
    // Destroys `playing`. Returns what tells game code, for the caller to run once everything is in
    // order.
    [[nodiscard]] std::function<void()> close(Actor& actor, Playing& playing, MontageEnding ending,
                                              Cause cause);

    Machine& machine_;
    std::map<std::pair<ActorId, std::size_t>, Playing> playing_; // By slot.
    std::uint64_t started_ = 0;
};

} // namespace laglab::core
