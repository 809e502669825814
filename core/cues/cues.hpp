#pragma once

#include "core/actors/actor.hpp"
#include "core/base/pairing.hpp"
#include "core/cues/lasting_cues.hpp"

namespace laglab::core {

// UGameplayCueManager. Who plays a cue, and who is told of it. One-shot cues are never resent and
// never undone.
class Cues {
public:
    Cues(Machine& machine, const PredictionKeys& keys)
        : machine_(machine), keys_(keys), player_(machine), lasting_(machine, keys, player_) {}

    void execute(Actor& actor, TagId cue, const Origin& origin);
    // On this machine alone.
    void execute_locally(const Actor& actor, TagId cue, const Origin& origin);
    // One that has no effect. All else about those is in `lasting`.
    void add(Actor& actor, TagId cue, const CueOptions& options, const Origin& origin);
    LastingCues& lasting() { return lasting_; }
    // On a client, for one that the server is going to play too.
    void predict(const Actor& actor, TagId cue, const Origin& origin);
    // The lasting cues of an effect, as it comes into the view and leaves it.
    void add(Actor& actor, const PlayingCues& cues);
    void remove(const Actor& actor, const PlayingCues& cues);
    // Of the cues that a catch-up has left playing: those that pass the test, or else all.
    void end_stranded(Actor& actor, Cause cause,
                      const std::function<bool(const PlayingCues&)>& test = nullptr);
    void receive(const CueMulticast& message);

private:
    [[nodiscard]] bool pairs_exactly() const;
    [[nodiscard]] bool is_doubled(const Actor& actor) const;
    void multicast(Actor& actor, CueMulticast::Kind kind, TagId cue, Serial serial,
                   const Origin& origin) const;

    Machine& machine_;
    const PredictionKeys& keys_;
    CuePlayer player_;
    LastingCues lasting_;
    Pairing<std::tuple<ActivationId, ActorId, TagId>> playings_;
};

} // namespace laglab::core
