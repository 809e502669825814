#pragma once

#include "core/actors/actor.hpp"
#include "core/cues/cue_player.hpp"
#include "core/prediction/keys.hpp"

namespace laglab::core {

// FActiveGameplayCueContainer: the lasting cues that game code adds without an effect. The server's
// replicate as state, and a client's prediction is taken over by the copy that bears its key.
class LastingCues {
public:
    LastingCues(Machine& machine, const PredictionKeys& keys, CuePlayer& player)
        : machine_(machine), keys_(keys), player_(player) {}

    // Gives the serial if clients are to hear of it. Throws RuleError beyond cue_slots_max.
    Serial add(Actor& actor, TagId cue, const CueOptions& options, const Origin& origin);
    void remove(Actor& actor, TagId cue, const Origin& origin);
    // Removes those that go with the origin's activation, from any actor.
    void end_ability(const Origin& origin);
    // Ends all at once. For an actor whose ability system goes.
    void clear(Actor& actor, Cause cause);

    // The rest are for a client.
    // Ends all but the server's copies, which follow its state.
    void clear_own(Actor& actor, Cause cause);
    void receive(Authority authority, Actor& actor, std::size_t slot, const CueState& state);
    void undo(Actor& actor, PredictionKey rejected);
    // For a verdict that comes after its key has caught up.
    void undo(Actor& actor, ActivationId rejected);
    void catch_up(Actor& actor, PredictionKey key);

private:
    // True if the cue is over, and must leave the list.
    bool release(Actor& actor, LastingCue& cue, const Origin& origin);
    void stop(Actor& actor, const LastingCue& cue, Cause cause);
    void play(EventKind kind, const Actor& actor, const LastingCue& cue, Cause cause);

    Machine& machine_;
    const PredictionKeys& keys_;
    CuePlayer& player_;
    std::map<ActivationId, std::map<ActorId, Actor*>> holders_; // Of what each has added.
};

} // namespace laglab::core
