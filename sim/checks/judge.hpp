#pragma once

#include "sim/checks/digest.hpp"
#include "sim/checks/evaluator.hpp"

namespace laglab::sim {

// Judges one run from its events alone, whichever driver they come from.
class Judge final : public EventSink {
public:
    explicit Judge(const Scenario& scenario);

    void on_event(const Event& event) override;
    // Leaves the seed, the wall time and the lead-up of each problem to the caller.
    Result finish(Time end);

private:
    const Scenario& scenario_;
    Digest digest_;
    Checks checks_;
    std::array<std::unique_ptr<Evaluator>, 4> evaluators_;
};

} // namespace laglab::sim
