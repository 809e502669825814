// Applies a run's checks to the logs of a match that laglab did not run.
#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

struct JudgedLogs {
    std::unique_ptr<Scenario> scenario; // Without the expectations that were skipped.
    std::vector<Event> events{};
    Result result{};
};

// `expectations` names a scenario file, all of whose sections are optional.
// Throws InputError, also if there is nothing that the logs can be checked for.
JudgedLogs judge_logs(const std::vector<std::string>& paths,
                      const std::optional<std::string>& expectations,
                      const std::optional<std::string>& encoding = {});

} // namespace laglab::sim
