#pragma once

#include "sim/checks/result.hpp"
#include "sim/scenario/scenario.hpp"

#include <span>

namespace laglab::sim {

inline constexpr int json_report_version = 1;

// One file's part of a report. A file that was only checked has no result, and one that could not
// be loaded or run has an error.
struct FileOutcome {
    std::string file;
    std::unique_ptr<Scenario> scenario{};
    std::optional<Result> result{};
    std::optional<std::string> error{};

    [[nodiscard]] bool passed() const { return !error && (!result || result->passed); }
};

std::string json_report(std::span<const FileOutcome> outcomes);

} // namespace laglab::sim
