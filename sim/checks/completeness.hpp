// Tells whether a run got as far as its scenario meant it to.
#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/event_fields.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// Of a run in which nothing happened and nothing was checked.
const Gap& idle_gap();

class Completeness {
public:
    // Keeps the scenario.
    explicit Completeness(const Scenario& scenario) : scenario_(scenario) {}

    void on_event(const Event& event) {
        has_played_ = has_played_ || is_play(event);
        if (event.kind == EventKind::final_activation && field::waiting(event) == Waiting::time) {
            timed_waits_.push_back(event);
        }
    }

    // Adds its gaps and notes.
    void finish(Result& result) const;

private:
    static bool is_play(const Event& event);
    [[nodiscard]] bool expects_anything() const;
    void report_timed_waits(Result& result) const;

    const Scenario& scenario_;
    bool has_played_ = false;
    std::vector<Event> timed_waits_;
};

} // namespace laglab::sim
