#pragma once

#include "core/effects/cooldowns.hpp"
#include "core/montages/montages.hpp"
#include "core/tasks/arena.hpp"
#include "core/tasks/batcher.hpp"
#include "core/views/views.hpp"

namespace laglab::core {

// The parts of a runtime that abilities act on.
struct Systems {
    Machine& machine;
    Batcher& batcher;
    Actors& actors;
    PredictionKeys& keys;
    Views& views;
    Effects& effects;
    Cooldowns& cooldowns;
    Cues& cues;
    Montages& montages;
    Arena& arena;
};

} // namespace laglab::core
