#pragma once

#include "core/prediction/keys.hpp"

namespace laglab::core {

// One-shot cues. They are never resent and never undone. Lasting cues are part of the view.
class Cues {
public:
    Cues(Machine& machine, const PredictionKeys& keys) : machine_(machine), keys_(keys) {}

    void execute(ActorId actor, TagId cue, const Origin& origin);
    void receive(const ExecuteCue& message) const;

private:
    Machine& machine_;
    const PredictionKeys& keys_;
};

} // namespace laglab::core
