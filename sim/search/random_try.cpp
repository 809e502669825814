#include "core/base/random.hpp"
#include "sim/search/explorer.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

using std::chrono::milliseconds;

constexpr std::int64_t presses_max = 12;
constexpr std::int64_t buttons_max = 4;
constexpr milliseconds short_wait_max{1200};
constexpr std::chrono::seconds quiet_end_max{2};

// The random choices of one try.
class TryRandom : public Random {
public:
    using Random::Random;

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
};

// A few buttons in a burst, since abilities that never meet cannot race.
void mash_for(const Scenario& scenario, ActorId actor, const std::vector<AbilityId>& all_buttons,
              TryRandom& random, std::vector<Step>& steps) {
    using enum UseAbility::Verb;
    // What is pressed last needs time to finish, or lag alone would leave it undone at the end.
    const Time end = scenario.duration - std::min<Duration>(scenario.duration / 4, quiet_end_max);
    const auto add = [&](Time at, UseAbility::Verb verb, AbilityId ability) {
        steps.push_back({.at = std::min<Time>(at, std::chrono::floor<milliseconds>(end)),
                         .machine = scenario.definitions.actors[actor].owner,
                         .actor = actor,
                         .action = UseAbility{verb, ability}});
    };
    // Now and then it is long, for a charge that takes seconds.
    const auto wait = [&] {
        return random.time_between({}, random.one_in(4) ? end : Duration{short_wait_max});
    };
    std::vector<AbilityId> buttons(static_cast<std::size_t>(random.between(1, buttons_max)));
    std::ranges::generate(buttons, [&] { return random.pick(all_buttons); });
    const std::vector<AbilityId>& to_confirm = scenario.controls.to_confirm;
    const Duration length = end / random.between(1, 4);
    const Time start = random.time_between({}, end - length);

    for (std::int64_t left = random.between(1, presses_max); left > 0; --left) {
        const Time at = start + random.time_between({}, length);
        const AbilityId ability = random.pick(buttons);
        const bool holds = random.one_in(3);
        add(at, holds ? press : tap, ability);
        if (holds) {
            add(at + wait(), release, ability);
        }
        // The press may start another ability, which then waits for the answer.
        const bool asks = std::ranges::count(to_confirm, ability) > 0;
        if (!to_confirm.empty() && random.between(1, 4) <= (asks ? 3 : 1)) {
            const Time answer_at = at + wait();
            const UseAbility::Verb answer = random.one_in(3) ? decline : confirm;
            add(answer_at, answer, asks ? ability : random.pick(to_confirm));
        }
    }
}

bool is_bound_over_whole_run(const Scenario& scenario, const Expectation& expected) {
    const auto is_whole = [&](Span span) {
        return span.from == Time{0} && span.to >= scenario.duration;
    };
    // An exact count, 0 too, is of the script's own inputs.
    const auto is_ceiling = [](CountRange range) { return range.min == 0 && range.max > 0; };
    if (const auto* bounds = std::get_if<ValueBounds>(&expected.test)) {
        return is_whole(bounds->span);
    }
    if (const auto* events = std::get_if<EventCount>(&expected.test)) {
        return is_whole(events->span) && is_ceiling(events->count);
    }
    const auto* traffic = std::get_if<ByteCount>(&expected.test);
    return traffic != nullptr && is_whole(traffic->span) && is_ceiling(traffic->bytes);
}

// It holds for any input, or it does not hold.
bool is_never_waived(const Scenario& scenario, const std::string& place) {
    const auto any_there = [&](const auto& expectations, auto is_bound) {
        return std::ranges::any_of(expectations, [&](const auto& expected) {
            return is_bound(expected) && expected.place.text() == place;
        });
    };
    return any_there(scenario.expectations,
                     [&](const auto& value) { return is_bound_over_whole_run(scenario, value); }) ||
           any_there(scenario.expected_findings,
                     [](const auto& finding) { return finding.count.min == 0; }) ||
           any_there(scenario.expected_figures, [](const auto& figure) { return !figure.min; });
}

// For every player who has a button, in order of time.
std::vector<Step> mash_buttons(const Scenario& scenario, TryRandom& random) {
    std::vector<Step> steps;
    for (const auto& [actor, buttons] : scenario.controls.buttons) {
        mash_for(scenario, actor, buttons, random, steps);
    }
    std::ranges::stable_sort(steps, {}, &Step::at);
    return steps;
}

// Most expectations are about the script, and other inputs break them on any network. This moves
// those from the result's symptoms to its waived places. `on_perfect_links` caches the control run,
// for all the runs of one try.
void waive_expectations(const Scenario& scenario, TrialRunner& trial_runner, const Trial& trial,
                        TrialResult& tried, std::optional<TrialResult>& on_perfect_links) {
    std::erase_if(tried.symptoms, [&](const auto& entry) {
        const Symptom& symptom = entry.first;
        if (trial.added_steps.empty() || symptom.sort != Symptom::Sort::expectation ||
            is_never_waived(scenario, symptom.place)) {
            return false;
        }
        if (!on_perfect_links) {
            Trial control = trial;
            control.faults.clear();
            control.has_perfect_links = true;
            on_perfect_links = trial_runner.run(control);
        }
        const bool is_waived = on_perfect_links->symptoms.contains(symptom);
        if (is_waived) {
            tried.waived.push_back(symptom.place);
        }
        return is_waived;
    });
}

Trial choose_inputs(const Scenario& scenario, const ExplorePlan& plan, TryRandom& random) {
    const bool are_clocks_free = plan.clocks_of_tries(scenario) == Clocks::free;
    Trial trial{.seed = scenario.seed, .frees_clocks = are_clocks_free && !scenario.clocks};
    // Elsewhere a new seed could only change a weapon's spread, which the expectations may rest on.
    if (are_clocks_free || has_random_links(scenario) || !scenario.bots.empty() || plan.mashes) {
        trial.seed = static_cast<std::uint64_t>(random.between(1, INT32_MAX));
    }
    if (plan.input_shift_max > Duration{0}) {
        for (const Step& step : scenario.steps) {
            const Duration shift = random.time_between({}, plan.input_shift_max);
            trial.step_times.push_back(
                std::max(step.at + (random.one_in(2) ? shift : -shift), Time{0}));
        }
    }
    while (plan.shifts_phases && trial.phases.size() < scenario.clients.size()) {
        trial.phases.push_back(
            random.time_between({}, scenario.client_clock.frame_length() - Duration{1}));
    }
    if (plan.mashes) {
        trial.added_steps = mash_buttons(scenario, random);
    }
    return trial;
}

class FaultMix {
public:
    FaultMix(const ExplorePlan& plan, TryRandom& random, bool takes_movement)
        : random_(random), takes_movement_(takes_movement),
          delay_max_(std::max<Duration>(plan.delay_max / random.between(1, 3), milliseconds(1))),
          reach_(random.one_in(2) ? random.between(1, 8) : INT32_MAX) {
        using enum FaultRule::Action;
        while (actions_.empty()) {
            for (const FaultRule::Action action : {drop, delay, duplicate}) {
                if (random.one_in(action == duplicate ? 5 : 2)) {
                    actions_.push_back(action);
                }
            }
        }
        const bool filters_kinds = !random.one_in(3);
        for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
            kinds_[kind] = !filters_kinds || random.one_in(2);
        }
    }

    // For a packet after the one that it chose last. Nothing if there is none.
    std::optional<FaultRule> next(std::span<const SentPacket> packets) {
        std::vector<std::size_t> candidates;
        // Each pass filters less than the one before.
        for (int pass = 0; pass < 3; ++pass) {
            for (std::size_t index = start_; index < packets.size(); ++index) {
                const SentPacket& packet = packets[index];
                if (packet.arrival && (pass > 0 || kinds_[index_of(packet.kind)]) &&
                    (pass > 1 || takes_movement_ ||
                     packet.topic.rank != PacketTopic::Rank::movement)) {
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
        const std::size_t chosen = random_.pick(candidates);
        start_ = chosen + 1;
        const FaultRule::Action action = random_.pick(actions_);
        return aim_at(packets[chosen], action,
                      action == FaultRule::Action::delay
                          ? random_.time_between(milliseconds(1), delay_max_)
                          : Duration{});
    }

    TryRandom& random_;
    bool takes_movement_;
    Duration delay_max_;
    std::int64_t reach_; // How many packets after one fault the next may come.
    std::vector<FaultRule::Action> actions_;
    net::MessageKinds kinds_;
    std::size_t start_ = 0;
};

} // namespace

void make_random_try(const Scenario& scenario, const ExplorePlan& plan,
                     const TrialResult& as_written, std::uint64_t number, TrialRunner& trial_runner,
                     const Schedules::Visit& visit) {
    TryRandom random({scenario.seed, number});
    Trial trial = choose_inputs(scenario, plan, random);
    const bool is_as_written = trial.seed == scenario.seed && !trial.frees_clocks &&
                               trial.step_times.empty() && trial.phases.empty() &&
                               trial.added_steps.empty();
    TrialResult tried = is_as_written ? as_written : trial_runner.run(trial);

    std::optional<TrialResult> on_perfect_links;
    const auto judge = [&] {
        waive_expectations(scenario, trial_runner, trial, tried, on_perfect_links);
        return visit(trial, tried, 0);
    };
    if (!is_as_written && !judge()) {
        return;
    }
    // Most of a match's packets carry only movement, and few of its bugs are there.
    FaultMix mix(plan, random, number % 4 == 3);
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
