#include "tools/playtest/seats.hpp"

#include <utility>

namespace laglab::playtest {

Seats::Seats(const sim::Scenario& scenario, Play play)
    : scenario_(scenario), play_(std::move(play)) {
    while (seats_.size() < scenario.clients.size()) {
        seats_.push_back({static_cast<MachineId>(seats_.size() + 1)});
    }
}

std::optional<MachineId> Seats::claim(const std::string& tab, std::string_view wanted) {
    // A seat that was taken before comes last, since its tab may yet come back.
    const auto rank = [&](const Seat& seat) {
        const bool is_own = seat.tab == tab;
        return std::tuple(is_own || seat.tab.empty(), scenario_.name_of(seat.machine) == wanted,
                          is_own, !seat.was_ever_taken);
    };
    Seat& best = *std::ranges::max_element(seats_, {}, rank);
    if (!std::get<0>(rank(best))) {
        return std::nullopt;
    }
    if (best.tab != tab) {
        if (const std::optional<MachineId> earlier = of(tab)) {
            hand_over(seats_[index_of(*earlier) - 1U], "");
        }
        hand_over(best, tab);
    }
    best.left_at.reset();
    return best.machine;
}

void Seats::leave(const std::string& tab, Clock::time_point now) {
    if (const auto seat = std::ranges::find(seats_, tab, &Seat::tab); seat != seats_.end()) {
        release_keys(*seat);
        seat->left_at = now;
    }
}

void Seats::free_abandoned(Clock::time_point now) {
    for (Seat& seat : seats_) {
        if (seat.left_at && now - *seat.left_at >= kept_for) {
            hand_over(seat, "");
        }
    }
}

void Seats::note(const sim::Step& step) {
    if (step.machine == MachineId::server) {
        return;
    }
    Seat& seat = seats_[index_of(step.machine) - 1U];
    if (const auto* use = std::get_if<sim::UseAbility>(&step.action)) {
        if (use->verb == sim::UseAbility::Verb::press) {
            seat.held.insert(use->ability);
        } else if (use->verb == sim::UseAbility::Verb::release) {
            seat.held.erase(use->ability);
        }
    } else if (const auto* walk = std::get_if<sim::Walk>(&step.action)) {
        seat.is_walking = walk->direction != Position{};
    }
}

std::optional<MachineId> Seats::of(const std::string& tab) const {
    const auto seat = std::ranges::find(seats_, tab, &Seat::tab);
    return seat == seats_.end() ? std::nullopt : std::optional(seat->machine);
}

bool Seats::is_taken(MachineId client) const {
    return !seats_[index_of(client) - 1U].tab.empty();
}

void Seats::release_keys(Seat& seat) {
    const std::string_view player = scenario_.name_of(seat.machine);
    for (const AbilityId ability : std::exchange(seat.held, {})) {
        play_({{"by", player}, {"release", scenario_.definitions.abilities[ability].name}});
    }
    if (std::exchange(seat.is_walking, false)) {
        play_({{"by", player}, {"move", "stop"}});
    }
}

void Seats::hand_over(Seat& seat, const std::string& tab) {
    release_keys(seat);
    seat = {.machine = seat.machine, .tab = tab, .was_ever_taken = true};
    if (scenario_.has_bot(seat.machine)) {
        play_({{"by", scenario_.name_of(seat.machine)}, {"bot", tab.empty() ? "start" : "stop"}});
    }
}

} // namespace laglab::playtest
