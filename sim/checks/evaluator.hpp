#pragma once

#include "sim/checks/checks.hpp"

namespace laglab::sim {

// Follows the events of a run, and writes one part of its result.
class Evaluator : public EventSink {
public:
    virtual void finish(Result& result) = 0;
};

// Each keeps the scenario, and connects itself to the events that it needs.
std::unique_ptr<Evaluator> make_traffic_meter(const Scenario& scenario, Checks& checks);
std::unique_ptr<Evaluator> make_figure_meter(const Scenario& scenario, Checks& checks);
std::unique_ptr<Evaluator> make_expectation_checks(const Scenario& scenario, Checks& checks);
std::unique_ptr<Evaluator> make_completeness_check(const Scenario& scenario, Checks& checks);

} // namespace laglab::sim
