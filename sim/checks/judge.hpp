#pragma once

#include "sim/checks/checks.hpp"
#include "sim/checks/digest.hpp"
#include "sim/checks/figure_meter.hpp"
#include "sim/checks/traffic_meter.hpp"
#include "sim/checks/watch.hpp"

namespace laglab::sim {

// Judges one run from its events alone, whichever driver they come from.
class Judge final : public EventSink {
public:
    explicit Judge(const Scenario& scenario);

    void on_event(const Event& event) override;
    // Leaves the seed, the wall time and each scene's lead-up to the caller.
    Result finish(Time end);

private:
    using Subject = std::tuple<MachineId, ActorId, SubjectKind, std::uint16_t>;

    void tell_watches(const Subject& subject, const Event& event);
    void judge_findings(Result& result) const;

    const Scenario& scenario_;
    Digest digest_;
    TrafficMeter meter_;
    FigureMeter figures_;
    Checks checks_;
    std::vector<Watch> watches_;
    std::multimap<Subject, Watch*> watches_by_subject_;
};

} // namespace laglab::sim
