#include "sim/checks/judge.hpp"

#include "sim/base/text/words.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace laglab::sim {
namespace {

std::string subject_of(const Scenario& scenario, const FindingExpectation& expected) {
    std::string text = fmt::format("finding {}", info_of(expected.kind).name);
    if (expected.actor) {
        text += " for " + scenario.definitions.actors[*expected.actor].name;
    }
    if (expected.view) {
        text += fmt::format(" on {}", scenario.name_of(*expected.view));
    }
    return text;
}

bool covers(const FindingExpectation& expected, const Finding& finding) {
    return finding.kind == expected.kind &&
           (!expected.view || expected.view == finding.scene.view) &&
           (!expected.actor || expected.actor == finding.scene.actor);
}

} // namespace

Judge::Judge(const Scenario& scenario)
    : scenario_(scenario), digest_(scenario.machine_count()), meter_(scenario), figures_(scenario),
      checks_(scenario), watches_(scenario, checks_.dispatcher()), completeness_(scenario) {
    checks_.dispatcher().connect(meter_, EventGroup::traffic);
    figures_.connect(checks_.dispatcher(), checks_.sampler());
}

void Judge::on_event(const Event& event) {
    digest_.on_event(event);
    checks_.on_event(event);
    completeness_.on_event(event);
}

Result Judge::finish(Time end) {
    Result result{.digest = digest_.value(), .findings = checks_.finish()};
    result.metrics.simulated = end;
    meter_.finish(result);
    figures_.finish(result);
    watches_.finish(result);
    judge_findings(result);
    std::ranges::stable_sort(result.failures, {},
                             [](const Failure& failure) { return failure.place.line; });
    completeness_.finish(result);
    return result;
}

void Judge::judge_findings(Result& result) const {
    for (Finding& finding : result.findings) {
        finding.is_expected = std::ranges::count(scenario_.allowed_findings, finding.kind) > 0;
        if (finding.fix && scenario_.definitions.rules.fixes.has(*finding.fix)) {
            finding.fix.reset();
        }
    }
    for (const FindingExpectation& expected : scenario_.expected_findings) {
        Scene scene{expected.view.value_or(MachineId::server), expected.actor,
                    result.metrics.simulated};
        std::uint64_t count = 0;
        for (Finding& finding : result.findings) {
            if (covers(expected, finding)) {
                scene = count == 0 ? finding.scene : scene;
                count += finding.count;
                finding.is_expected = finding.is_expected || expected.count.max > 0;
            }
        }
        if (!expected.count.holds(count)) {
            result.failures.push_back({expected.place, subject_of(scenario_, expected),
                                       text_of(expected.count), counted(count, "time"), scene});
        }
    }
}

} // namespace laglab::sim
