#pragma once

#include "sim/model/scenario.hpp"
#include "tools/playtest/setup.hpp"

#include <functional>
#include <set>

namespace laglab::playtest {

// Which tab plays which client. A bot plays the rest.
class Seats {
public:
    using Clock = std::chrono::steady_clock;
    using Play = std::function<void(const Json& step)>;

    // Long enough for a page to reload.
    static constexpr std::chrono::seconds kept_for{3};

    // Keeps the scenario. It gives `play` the steps that hand a player over.
    Seats(const sim::Scenario& scenario, Play play);

    // The requested player if free, else the tab's own, else any that is free.
    std::optional<MachineId> claim(const std::string& tab, std::string_view wanted);
    // Releases the tab's keys at once, and its seat after a while.
    void leave(const std::string& tab, Clock::time_point now);
    void free_abandoned(Clock::time_point now);
    // Call for each step that a tab plays.
    void note(const sim::Step& step);

    [[nodiscard]] std::optional<MachineId> of(const std::string& tab) const;
    [[nodiscard]] bool is_taken(MachineId client) const;

private:
    struct Seat {
        MachineId machine{};
        std::string tab{}; // Empty if it is free.
        std::optional<Clock::time_point> left_at{};
        bool was_ever_taken = false;
        std::set<AbilityId> held{};
        bool is_walking = false;
    };

    void release_keys(Seat& seat);
    void hand_over(Seat& seat, const std::string& tab);

    const sim::Scenario& scenario_;
    Play play_;
    std::vector<Seat> seats_;
};

} // namespace laglab::playtest
