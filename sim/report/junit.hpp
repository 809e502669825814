#pragma once

#include "sim/report/outcome.hpp"

namespace laglab::sim {

// One file's result.
struct TestCase {
    std::string file;
    std::string name = file;
    Duration time{};
    std::string report{};
    Outcome outcome = Outcome::pass;
    std::string message{};               // Unless it passed, the first reason why not.
    std::optional<std::string> error{};  // It could not be loaded or run.
    std::optional<std::uint32_t> line{}; // Of the first expectation in `file` that failed.
};

// JUnit XML, with a test case for each file.
std::string junit_report(std::span<const TestCase> cases);
std::string junit_report(std::span<const FileOutcome> outcomes);

} // namespace laglab::sim
