#include "sim/search/random_try.hpp"

#include "sim/model/seeding.hpp"
#include "sim/search/mashing.hpp"
#include "sim/search/schedules.hpp"

namespace laglab::sim {
namespace {

using std::chrono::milliseconds;

Trial choose_inputs(const Scenario& scenario, const ExplorePlan& plan, Dice& dice) {
    Trial trial{scenario.seed};
    // Elsewhere a new seed could only change a weapon's spread, which the expectations may rest on.
    if (has_random_links(scenario) || !scenario.bots.empty() || plan.mashes) {
        trial.seed = static_cast<std::uint64_t>(dice.between(1, INT32_MAX));
    }
    if (plan.input_shift_max > Duration{0}) {
        for (const Step& step : scenario.steps) {
            const Duration shift = dice.time_between({}, plan.input_shift_max);
            trial.step_times.push_back(
                std::max(step.at + (dice.one_in(2) ? shift : -shift), Time{0}));
        }
    }
    while (plan.shifts_phases && trial.phases.size() < scenario.clients.size()) {
        trial.phases.push_back(
            dice.time_between({}, scenario.client_clock.frame_length() - Duration{1}));
    }
    if (plan.mashes) {
        trial.added_steps = mash_buttons(scenario, dice);
    }
    return trial;
}

class FaultMix {
public:
    FaultMix(const ExplorePlan& plan, Dice& dice, bool takes_movement)
        : dice_(dice), takes_movement_(takes_movement),
          delay_max_(std::max<Duration>(plan.delay_max / dice.between(1, 3), milliseconds(1))),
          reach_(dice.one_in(2) ? dice.between(1, 8) : INT32_MAX) {
        using enum FaultRule::Action;
        while (actions_.empty()) {
            for (const FaultRule::Action action : {drop, delay, duplicate}) {
                if (dice.one_in(action == duplicate ? 5 : 2)) {
                    actions_.push_back(action);
                }
            }
        }
        const bool is_choosy = !dice.one_in(3);
        for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
            kinds_[kind] = !is_choosy || dice.one_in(2);
        }
    }

    // For a packet after the one that it chose last. Nothing if there is none.
    std::optional<FaultRule> next(std::span<const SentPacket> packets) {
        std::vector<std::size_t> candidates;
        // Each pass is less choosy than the one before.
        for (int pass = 0; pass < 3; ++pass) {
            for (std::size_t index = start_; index < packets.size(); ++index) {
                const SentPacket& packet = packets[index];
                if (packet.arrival && (pass > 0 || kinds_[index_of(packet.kind)]) &&
                    (pass > 1 || takes_movement_ || packet.topic.rank != Topic::Rank::movement)) {
                    candidates.push_back(index);
                }
            }
            if (!candidates.empty()) {
                return aim(packets, candidates);
            }
        }
        return std::nullopt;
    }

private:
    FaultRule aim(std::span<const SentPacket> packets, std::vector<std::size_t>& candidates) {
        if (start_ > 0 && std::ssize(candidates) > reach_) {
            candidates.resize(static_cast<std::size_t>(reach_));
        }
        const std::size_t chosen = dice_.pick(candidates);
        start_ = chosen + 1;
        const FaultRule::Action action = dice_.pick(actions_);
        return aim_at(packets[chosen], action,
                      action == FaultRule::Action::delay
                          ? dice_.time_between(milliseconds(1), delay_max_)
                          : Duration{});
    }

    Dice& dice_;
    bool takes_movement_;
    Duration delay_max_;
    std::int64_t reach_; // How many packets after one fault the next may come.
    std::vector<FaultRule::Action> actions_;
    net::MessageKinds kinds_;
    std::size_t start_ = 0;
};

} // namespace

bool has_random_links(const Scenario& scenario) {
    const auto is_chancy = [](const net::DirectionSettings& way) {
        return way.jitter > Duration{0} || start_follows_seed(way) ||
               way.loss + way.duplicate + way.corrupt + way.reorder > 0;
    };
    const auto changes_by_chance = [&](const std::vector<net::LinkPhase>& phases) {
        return std::ranges::any_of(phases, is_chancy, &net::LinkPhase::settings);
    };
    return std::ranges::any_of(scenario.clients,
                               [&](const Client& client) {
                                   return is_chancy(client.link.up) || is_chancy(client.link.down);
                               }) ||
           std::ranges::any_of(scenario.network_plan.links, [&](const net::LinkChanges& changes) {
               return changes_by_chance(changes.up) || changes_by_chance(changes.down);
           });
}

void make_random_try(const Scenario& scenario, const ExplorePlan& plan,
                     const TrialResult& as_written, std::uint64_t number, TrialRunner& trial_runner,
                     const VisitRun& visit) {
    Dice dice(scenario.seed, number);
    Trial trial = choose_inputs(scenario, plan, dice);
    const bool is_as_written = trial.seed == scenario.seed && trial.step_times.empty() &&
                               trial.phases.empty() && trial.added_steps.empty();
    TrialResult tried = is_as_written ? as_written : trial_runner.run(trial);

    Waiver waiver(scenario, trial_runner);
    const auto judge = [&] {
        waiver.apply(trial, tried);
        return visit(trial, tried);
    };
    if (!is_as_written && !judge()) {
        return;
    }
    // Most of a match's packets carry only movement, and few of its bugs are there.
    FaultMix mix(plan, dice, number % 4 == 3);
    while (trial.faults.size() < plan.faults) {
        const std::optional<FaultRule> fault = mix.next(tried.packets);
        if (!fault) {
            return;
        }
        trial.faults.push_back(*fault);
        tried = trial_runner.run(trial);
        if (!judge()) {
            return;
        }
    }
}

} // namespace laglab::sim
