#pragma once

#include "core/actors/views.hpp"
#include "core/cues/cues.hpp"
#include "core/effects/effects.hpp"
#include "core/montages/montages.hpp"

namespace laglab::core {

// The parts of a runtime that abilities act on.
struct Systems {
    Machine& machine;
    Actors& actors;
    PredictionKeys& keys;
    Views& views;
    Effects& effects;
    Cues& cues;
    Montages& montages;
};

} // namespace laglab::core
