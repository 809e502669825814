#include "sim/search/mashing.hpp"

#include <algorithm>

namespace laglab::sim {
namespace {

constexpr std::int64_t presses_max = 12;
constexpr std::int64_t buttons_max = 4;
constexpr std::chrono::milliseconds short_wait_max{1200};
constexpr std::chrono::seconds quiet_end_max{2};

// A few buttons in a burst, since abilities that never meet cannot race.
void mash_for(const Scenario& scenario, ActorId actor, const std::vector<AbilityId>& all_buttons,
              Dice& dice, std::vector<Step>& steps) {
    using enum UseAbility::Verb;
    // What is pressed last needs time to finish, or lag alone would leave it undone at the end.
    const Time end = scenario.duration - std::min<Duration>(scenario.duration / 4, quiet_end_max);
    const auto add = [&](Time at, UseAbility::Verb verb, AbilityId ability) {
        steps.push_back(
            {.at = std::min<Time>(at, std::chrono::floor<std::chrono::milliseconds>(end)),
             .machine = scenario.definitions.actors[actor].owner,
             .actor = actor,
             .action = UseAbility{verb, ability}});
    };
    // Now and then it is long, for a charge that takes seconds.
    const auto wait = [&] {
        return dice.time_between({}, dice.one_in(4) ? end : Duration{short_wait_max});
    };
    std::vector<AbilityId> buttons(static_cast<std::size_t>(dice.between(1, buttons_max)));
    std::ranges::generate(buttons, [&] { return dice.pick(all_buttons); });
    const std::vector<AbilityId>& to_confirm = scenario.controls.to_confirm;
    const Duration length = end / dice.between(1, 4);
    const Time start = dice.time_between({}, end - length);

    for (std::int64_t left = dice.between(1, presses_max); left > 0; --left) {
        const Time at = start + dice.time_between({}, length);
        const AbilityId ability = dice.pick(buttons);
        const bool holds = dice.one_in(3);
        add(at, holds ? press : tap, ability);
        if (holds) {
            add(at + wait(), release, ability);
        }
        // The press may start another ability, which then waits for the answer.
        const bool asks = std::ranges::count(to_confirm, ability) > 0;
        if (!to_confirm.empty() && dice.between(1, 4) <= (asks ? 3 : 1)) {
            const Time answer_at = at + wait();
            const UseAbility::Verb answer = dice.one_in(3) ? decline : confirm;
            add(answer_at, answer, asks ? ability : dice.pick(to_confirm));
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

} // namespace

std::vector<Step> mash_buttons(const Scenario& scenario, Dice& dice) {
    std::vector<Step> steps;
    for (const auto& [actor, buttons] : scenario.controls.buttons) {
        mash_for(scenario, actor, buttons, dice, steps);
    }
    std::ranges::stable_sort(steps, {}, &Step::at);
    return steps;
}

void Waiver::apply(const Trial& trial, TrialResult& tried) {
    std::erase_if(tried.symptoms, [&](const auto& entry) {
        const Symptom& symptom = entry.first;
        if (trial.added_steps.empty() || symptom.sort != Symptom::Sort::expectation ||
            is_never_waived(scenario_, symptom.place)) {
            return false;
        }
        if (!on_perfect_links_) {
            Trial control = trial;
            control.faults.clear();
            control.has_perfect_links = true;
            on_perfect_links_ = trial_runner_.run(control);
        }
        const bool is_waived = on_perfect_links_->symptoms.contains(symptom);
        if (is_waived) {
            tried.waived.push_back(symptom.place);
        }
        return is_waived;
    });
}

} // namespace laglab::sim
