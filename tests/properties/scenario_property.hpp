#pragma once

#include "sim/report/text.hpp"
#include "tests/properties/property.hpp"
#include "tests/support/files.hpp"

namespace laglab::test {

// For the body of a property: the scenario passes, and skipping idle frames changes no event.
inline void assert_passes_with_one_digest(const std::string& yaml) {
    RC_LOG() << yaml;
    const sim::Scenario scenario = load_text(yaml);
    sim::Runner runner(scenario);
    const sim::Result result = runner.run(scenario.seed);
    if (!result.passed) {
        RC_FAIL(sim::text_report(scenario, result, ""));
    }
    RC_ASSERT(runner.run(scenario.seed, {sim::VirtualOptions{.skips_idle_frames = false}}).digest ==
              result.digest);
}

} // namespace laglab::test
