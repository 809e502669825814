#pragma once

#include <laglab/core/events.hpp>

namespace laglab::core {

// Why something is happening. It travels with a change, into every event that follows from it.
struct Origin {
    Cause cause = Cause::local;
    PredictionKey key{};
    ActivationId activation{};
    SourceLine line{};
    ActivationId triggered_by{}; // Only on the way from a trigger to the start of its ability.

    [[nodiscard]] Origin with(Cause other) const { return {other, key, activation, line}; }
    [[nodiscard]] Origin without_key() const { return {cause, {}, activation, line}; }
};

} // namespace laglab::core
