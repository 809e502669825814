#pragma once

#include "core/actors/actor.hpp"
#include "core/actors/aggregator.hpp"
#include "core/actors/listeners.hpp"

namespace laglab::core {

// Derives what the player sees of an actor from its state and its overlay, and reports how that
// differs from before. Undo and Redo need no code of their own: both delete entries and refresh.
class Views {
public:
    Views(Machine& machine, Listeners& listeners);

    void show_initial(Actor& actor);
    // Call after any change to the actor's state, overlay or loose tags.
    void refresh(Actor& actor, const Origin& origin);

private:
    void gather(const Actor& actor);
    void contribute(const EffectState& effect, std::uint64_t age_rank);
    void clamp_bases(Actor& actor) const;
    [[nodiscard]] float current_value(const Actor& actor, AttributeId attribute, int depth) const;
    [[nodiscard]] float clamped(const Actor& actor, AttributeId attribute, float value,
                                int depth) const;

    void show_stacks(Actor& actor, const Origin& origin);
    void show_tags(Actor& actor, const Origin& origin);
    void show_attributes(Actor& actor, const Origin& origin);
    void show_cues(Actor& actor, const Origin& origin);
    void emit_cues(EventKind kind, const Actor& actor, const PlayingCues& cues, Cause cause) const;

    Machine& machine_;
    Listeners& listeners_;
    // Scratch space, kept so that a refresh allocates nothing.
    View next_;
    std::vector<Aggregator> aggregators_;
};

} // namespace laglab::core
