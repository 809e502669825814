#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Folds the events of the traffic group into figures, and notes which faults have matched.
class TrafficMeter final : public EventSink {
public:
    explicit TrafficMeter(const Scenario& scenario);

    void on_event(const Event& event) override;
    // Gives the result its figures, and a failure for each fault that never matched.
    void finish(Result& result);

private:
    void count_packet(const Event& event);
    [[nodiscard]] Failure never_matched(const FaultRule& rule) const;

    const Scenario& scenario_;
    Traffic traffic_;
    std::vector<const net::DirectionSettings*> settings_; // In force, for each of traffic_.links.
    std::vector<bool> has_matched_;
};

} // namespace laglab::sim
