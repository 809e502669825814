#pragma once

#include "sim/model/scenario.hpp"

namespace laglab::cli {

// Turns the commands on standard input into steps for a client that was started by hand.
class TypedSteps {
public:
    // Keeps the scenario.
    explicit TypedSteps(const sim::Scenario& scenario) : scenario_(scenario) {}

    // Never blocks. It reports a mistake on standard error, and goes on.
    std::vector<std::string> poll(MachineId client, Time now);
    [[nodiscard]] bool has_quit() const { return has_quit_; }

private:
    std::optional<std::string> next_line();
    void run_command(std::string_view line, MachineId client, Time now,
                     std::vector<std::string>& steps);

    const sim::Scenario& scenario_;
    std::string unread_;
    Time waits_until_{};
    bool is_open_ = true;
    bool has_taken_over_ = false;
    bool has_quit_ = false;
};

} // namespace laglab::cli
