#pragma once

#include "sim/checks/checks.hpp"
#include "sim/checks/completeness.hpp"
#include "sim/checks/digest.hpp"
#include "sim/checks/figure_meter.hpp"
#include "sim/checks/traffic_meter.hpp"
#include "sim/checks/watches.hpp"

namespace laglab::sim {

// Judges one run from its events alone, whichever driver they come from.
class Judge final : public EventSink {
public:
    explicit Judge(const Scenario& scenario);

    void on_event(const Event& event) override;
    // Leaves the seed, the wall time and each scene's lead-up to the caller.
    Result finish(Time end);

private:
    void judge_findings(Result& result) const;

    const Scenario& scenario_;
    Digest digest_;
    TrafficMeter meter_;
    FigureMeter figures_;
    Checks checks_;
    Watches watches_;
    Completeness completeness_;
};

} // namespace laglab::sim
