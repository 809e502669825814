#pragma once

#include "sim/report/text.hpp"
#include "tests/properties/property.hpp"
#include "tests/support/files.hpp"

namespace laglab::test {

// None in half of the cases, and else any subset.
inline std::string any_fixes() {
    std::string names = "none";
    if (*whole_between(0, 1) == 1) {
        for (const std::string_view name : fix_names) {
            names += *whole_between(0, 1) == 1 ? "," + std::string(name) : "";
        }
    }
    return names;
}

// For the body of a property: the scenario does not fail, and skipping idle frames changes no
// event.
inline void assert_passes_with_one_digest(const std::string& yaml) {
    const std::string fixes = any_fixes();
    const std::string rules =
        "rules: {engine: " +
        std::string(*rc::gen::resize(rc::kNominalSize, rc::gen::elementOf(engine_version_names))) +
        ", clocks: " + (*whole_between(0, 1) == 1 ? "free" : "aligned") + "}\n";
    RC_LOG() << rules << yaml << "# --fixes " << fixes;
    // As in GAS, a cue may play twice, and a chain be orphaned.
    const sim::Scenario scenario = load_text(
        rules + "allow: [double-cue, orphaned-chain, stuck-cue]\n" + yaml, {.fixes = fixes});
    sim::Runner runner(scenario);
    const sim::Result result = runner.run(scenario.seed);
    // A predicted cue stays if its copy never comes. No other may.
    const auto is_wrongly_stuck = [](const sim::Finding& finding) {
        return info_of(finding.kind).name == "stuck-cue" &&
               finding.key.issuer != finding.context.view;
    };
    if (result.has_failed() || std::ranges::any_of(result.findings, is_wrongly_stuck)) {
        RC_FAIL(sim::text_report(scenario, result, ""));
    }
    RC_ASSERT(runner.run(scenario.seed, {sim::VirtualOptions{.skips_idle_frames = false}}).digest ==
              result.digest);
}

} // namespace laglab::test
