// Which checks some logs have the events for. A check that found nothing in events that the engine
// never writes has not passed.
#pragma once

#include "sim/checks/finding_kind.hpp"
#include "sim/model/scenario.hpp"

#include <set>

namespace laglab::sim {

// Each `lack` says what is missing, or gives nothing if the check can be made.
class Coverage {
public:
    using Lack = std::optional<std::string>;

    // Keeps the scenario. `promised` kinds count as written, even if none happened.
    Coverage(const Scenario& scenario, std::span<const Event> events, std::set<EventKind> promised);

    [[nodiscard]] Lack lack(FindingKind kind) const;
    [[nodiscard]] Lack lack(const Expectation& expected) const;
    [[nodiscard]] Lack lack(const FindingExpectation& expected) const;
    [[nodiscard]] Lack lack(const FigureExpectation& expected) const;
    [[nodiscard]] Lack lack_of_faults() const;
    [[nodiscard]] Lack lack_of_log(MachineId machine) const;
    [[nodiscard]] Lack lack_of_final_state(MachineId machine) const;
    [[nodiscard]] Lack lack_of_final_states() const;
    // The log should end in its final state, going by the other logs or by `writes`, and does not.
    [[nodiscard]] bool stops_early(MachineId machine) const;
    [[nodiscard]] bool promises_final_state() const {
        return promised_.contains(EventKind::final_attribute);
    }

private:
    // Any one of the kinds will do.
    [[nodiscard]] Lack lack_of(const std::vector<EventKind>& kinds,
                               EventDetail detail = EventDetail::none) const;
    [[nodiscard]] Lack lack_of_both_sides() const;
    [[nodiscard]] Lack lack_of_time(const Expectation& expected) const;

    const Scenario& scenario_;
    std::set<EventKind> promised_;
    std::set<std::pair<EventKind, EventDetail>> seen_;
    std::set<MachineId> logged_;
    std::set<MachineId> finished_; // Those that reported their final state.
    std::set<MachineId> with_final_events_;
    Time end_;
};

} // namespace laglab::sim
