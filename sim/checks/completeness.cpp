#include "sim/checks/completeness.hpp"

#include "sim/model/event_fields.hpp"

#include <algorithm>
#include <set>

namespace laglab::sim {

const Gap& idle_gap() {
    static const Gap gap{"", "nothing happened, and nothing was checked",
                         "add a step under 'script' that has an effect, a bot, or an expectation"};
    return gap;
}

// Keep-alives are not, and neither is a press that was refused.
bool Completeness::is_play(const Event& event) {
    using enum EventKind;
    const EventGroup group = group_of(event.kind);
    const bool is_shown =
        group == EventGroup::state || group == EventGroup::display || group == EventGroup::arena;
    return event.cause != Cause::initial &&
           (is_shown || event.kind == ability_activated || event.kind == misconduct_refused ||
            event.kind == connected || event.kind == disconnected);
}

// That a finding is absent says nothing of a run in which nothing happened.
bool Completeness::expects_anything() const {
    return !scenario_.expectations.empty() || !scenario_.expected_figures.empty() ||
           std::ranges::any_of(scenario_.expected_findings, [](const FindingExpectation& expected) {
               return expected.count.min > 0;
           });
}

void Completeness::finish(Result& result) const {
    if (!has_played_ && !expects_anything()) {
        result.gaps.push_back(idle_gap());
    }
    if (scenario_.is_for_logs) {
        return;
    }
    for (const SourceLine line :
         std::set(scenario_.late_steps.begin(), scenario_.late_steps.end())) {
        result.gaps.push_back({scenario_.text_of(line),
                               "this step never ran, as the run ended first",
                               "raise 'duration', or move the step"});
    }
    report_timed_waits(result);
}

// The rest of such a script was never run. That is no gap if the scenario says when to stop, or if
// the ability is one that would be running at any time.
void Completeness::report_timed_waits(Result& result) const {
    std::set<std::pair<bool, std::uint16_t>> reported;
    for (const Event& wait : timed_waits_) {
        const AbilityDefinition& ability = scenario_.definitions.abilities[field::ability(wait)];
        const bool is_chosen = scenario_.is_duration_stated || ability.activates_on_grant ||
                               std::ranges::count(scenario_.bots, wait.actor, &BotPlan::actor) > 0;
        if (reported.emplace(is_chosen, wait.subject).second) {
            (is_chosen ? result.notes : result.gaps)
                .push_back({scenario_.text_of(wait.line),
                            ability.name + " was still in a timed wait when the run ended",
                            scenario_.is_duration_stated
                                ? "a longer 'duration' would check what follows"
                                : "set 'duration' to say how long to run"});
        }
    }
}

} // namespace laglab::sim
