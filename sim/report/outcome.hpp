#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

namespace laglab::sim {

// One file's part of a report. A file that was only checked has no result, and one that could not
// be loaded or run has an error.
struct FileOutcome {
    std::string file;
    std::unique_ptr<Scenario> scenario{};
    std::optional<Result> result{};
    std::optional<std::string> error{};

    // Of one that has no error.
    [[nodiscard]] Outcome outcome() const { return result ? result->outcome() : Outcome::pass; }
    [[nodiscard]] bool passed() const { return !error && outcome() == Outcome::pass; }
};

std::string json_report(std::span<const FileOutcome> outcomes);

} // namespace laglab::sim
