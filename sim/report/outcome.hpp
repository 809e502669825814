#pragma once

#include "sim/checks/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace laglab::sim {

// One file's part of a report. A file that was only checked has no result, and one that could not
// be loaded or run has an error.
struct FileOutcome {
    std::string file;
    std::unique_ptr<Scenario> scenario{};
    std::optional<Result> result{};
    std::optional<std::string> error{};
    std::vector<std::string> regressions{}; // Against a baseline.

    [[nodiscard]] bool passed() const {
        return !error && (!result || result->passed) && regressions.empty();
    }
};

} // namespace laglab::sim
