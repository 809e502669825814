#include "sim/search/random_try.hpp"

#include "core/base/random.hpp"
#include "sim/search/schedules.hpp"

namespace laglab::sim {
namespace {

using std::chrono::milliseconds;

constexpr std::int64_t presses_max = 12;
constexpr std::int64_t buttons_max = 4;
constexpr milliseconds hold_max{1200};

class Dice {
public:
    Dice(std::uint64_t seed, std::uint64_t number) : random_({seed, number}) {}

    std::int64_t between(std::int64_t low, std::int64_t high) { return random_.between(low, high); }
    bool one_in(std::int64_t count) { return between(1, count) == 1; }

    template <class Items>
    const auto& pick(const Items& items) {
        return items.at(static_cast<std::size_t>(between(0, std::ssize(items) - 1)));
    }

    // In whole milliseconds, which read well in a file.
    Duration time_between(Duration low, Duration high) {
        return milliseconds(between(std::chrono::floor<milliseconds>(low).count(),
                                    std::chrono::floor<milliseconds>(high).count()));
    }

private:
    Random random_;
};

// A few buttons in a burst, since abilities that never meet cannot race.
void mash(const Scenario& scenario, ActorId id, Dice& dice, std::vector<Step>& steps) {
    const ActorDefinition& actor = scenario.definitions.actors[id];
    std::vector<AbilityId> buttons(static_cast<std::size_t>(dice.between(1, buttons_max)));
    std::ranges::generate(buttons, [&] { return dice.pick(actor.abilities); });
    const Duration length = scenario.duration / dice.between(1, 4);
    const Time start = dice.time_between({}, scenario.duration - length);
    const auto add = [&](Time at, UseAbility::Verb verb, AbilityId ability) {
        steps.push_back({.at = std::min(at, scenario.duration),
                         .machine = actor.owner,
                         .actor = id,
                         .action = UseAbility{verb, ability}});
    };
    for (std::int64_t left = dice.between(1, presses_max); left > 0; --left) {
        const Time at = start + dice.time_between({}, length);
        const AbilityId ability = dice.pick(buttons);
        const bool holds = dice.one_in(3);
        add(at, holds ? UseAbility::Verb::press : UseAbility::Verb::tap, ability);
        if (holds) {
            add(at + dice.time_between({}, hold_max), UseAbility::Verb::release, ability);
        }
    }
}

Trial choose_inputs(const Scenario& scenario, const ExplorePlan& plan, Dice& dice) {
    Trial trial{scenario.seed};
    // Elsewhere a new seed could only change a weapon's spread, which the expectations may rest on.
    if (has_luck(scenario) || !scenario.bots.empty() || plan.mashes) {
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
    for (std::size_t index = 0; plan.mashes && index < scenario.definitions.actors.size();
         ++index) {
        const ActorDefinition& actor = scenario.definitions.actors[static_cast<ActorId>(index)];
        if (actor.is_player() && !actor.abilities.empty()) {
            mash(scenario, static_cast<ActorId>(index), dice, trial.added_steps);
        }
    }
    std::ranges::stable_sort(trial.added_steps, {}, &Step::at);
    return trial;
}

class FaultMix {
public:
    FaultMix(const ExplorePlan& plan, Dice& dice)
        : dice_(dice),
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
        for (const bool is_choosy : {true, false}) {
            for (std::size_t index = start_; index < packets.size(); ++index) {
                if (packets[index].arrival &&
                    (!is_choosy || kinds_[index_of(packets[index].kind)])) {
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
    Duration delay_max_;
    std::int64_t reach_; // How many packets after one fault the next may come.
    std::vector<FaultRule::Action> actions_;
    net::MessageKinds kinds_;
    std::size_t start_ = 0;
};

} // namespace

bool has_luck(const Scenario& scenario) {
    const auto is_chancy = [](const net::DirectionSettings& way) {
        return way.jitter > Duration{0} || way.loss + way.duplicate + way.corrupt + way.reorder > 0;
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

void make_random_try(const Scenario& scenario, const ExplorePlan& plan, const Probe& as_written,
                     std::uint64_t number, Prober& prober, const VisitRun& visit) {
    Dice dice(scenario.seed, number);
    Trial trial = choose_inputs(scenario, plan, dice);
    const bool is_as_written = trial.seed == scenario.seed && trial.step_times.empty() &&
                               trial.phases.empty() && trial.added_steps.empty();
    Probe probe = is_as_written ? as_written : prober.run(trial);

    // An expectation is about the script. Once other buttons have broken it, it proves nothing.
    std::vector<Symptom> excused;
    for (const auto& [symptom, sentence] : probe.symptoms) {
        if (plan.mashes && symptom.sort == Symptom::Sort::expectation) {
            excused.push_back(symptom);
        }
    }
    const auto judge = [&] {
        for (const Symptom& symptom : excused) {
            probe.symptoms.erase(symptom);
        }
        return visit(trial, probe);
    };
    if (!is_as_written && !judge()) {
        return;
    }
    FaultMix mix(plan, dice);
    while (trial.faults.size() < plan.faults) {
        const std::optional<FaultRule> fault = mix.next(probe.packets);
        if (!fault) {
            return;
        }
        trial.faults.push_back(*fault);
        probe = prober.run(trial);
        if (!judge()) {
            return;
        }
    }
}

} // namespace laglab::sim
