#include "sim/report/junit.hpp"

#include "sim/report/text.hpp"
#include "sim/text/markup.hpp"
#include "sim/text/units.hpp"
#include "sim/text/words.hpp"

#include <fmt/format.h>

namespace laglab::sim {
namespace {

std::string first_complaint(const FileOutcome& outcome, const Result& result) {
    if (!result.failures.empty()) {
        const Failure& failure = result.failures.front();
        return failure.sentence();
    }
    const auto finding = std::ranges::find_if(result.findings, &Finding::fails_run);
    return finding != result.findings.end()
               ? fmt::format("{}: {}", info_of(finding->kind).name, finding->message)
               : outcome.regressions.front();
}

std::string test_case(const FileOutcome& outcome) {
    std::string xml = fmt::format(
        R"(    <testcase name="{0}" classname="{1}" file="{1}" time="{2:.6f}">)"
        "\n",
        markup_line(outcome.scenario ? outcome.scenario->name : outcome.file),
        markup_line(outcome.file), outcome.result ? to_seconds(outcome.result->metrics.wall) : 0);
    if (outcome.error) {
        xml += fmt::format("      <error message=\"{}\"/>\n", markup_line(*outcome.error));
    } else if (outcome.result) {
        const std::string report = markup_text(text_report(*outcome.scenario, *outcome.result, "",
                                                           {.regressions = outcome.regressions}));
        xml += outcome.passed()
                   ? fmt::format("      <system-out>{}</system-out>\n", report)
                   : fmt::format("      <failure message=\"{}\">{}</failure>\n",
                                 markup_line(first_complaint(outcome, *outcome.result)), report);
    }
    return xml + "    </testcase>\n";
}

} // namespace

std::string junit_report(std::span<const FileOutcome> outcomes) {
    std::string cases;
    std::size_t errors = 0;
    std::size_t failures = 0;
    for (const FileOutcome& outcome : outcomes) {
        cases += test_case(outcome);
        errors += outcome.error ? 1U : 0U;
        failures += outcome.error || outcome.passed() ? 0U : 1U;
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="laglab" tests="{}" failures="{}" errors="{}">
    <properties><property name="laglab_junit" value="1"/></properties>
{}  </testsuite>
</testsuites>
)",
                       outcomes.size(), failures, errors, cases);
}

} // namespace laglab::sim
