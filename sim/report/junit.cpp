#include "sim/report/junit.hpp"

#include "sim/base/text/markup.hpp"
#include "sim/base/text/units.hpp"
#include "sim/base/text/words.hpp"
#include "sim/report/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

namespace laglab::sim {
namespace {

std::string first_problem(const Result& result) {
    if (!result.failures.empty()) {
        return result.failures.front().sentence();
    }
    const auto finding = std::ranges::find_if(result.findings, &Finding::fails_run);
    if (finding != result.findings.end()) {
        return fmt::format("{}: {}", info_of(finding->kind).name, finding->message);
    }
    return result.regressions.empty() ? result.gaps.front().sentence() : result.regressions.front();
}

TestCase case_of(const FileOutcome& outcome) {
    TestCase test{.file = outcome.file, .error = outcome.error};
    if (outcome.scenario) {
        test.name = outcome.scenario->name;
    }
    if (outcome.result && !outcome.error) {
        test.time = outcome.result->metrics.wall;
        test.report = text_report(*outcome.scenario, *outcome.result, "");
        test.outcome = outcome.outcome();
        test.message = outcome.passed() ? "" : first_problem(*outcome.result);
        for (const Failure& failure : outcome.result->failures) {
            if (!test.line && failure.place.source->name == test.file) {
                test.line = failure.place.line;
            }
        }
    }
    return test;
}

// Jenkins takes what follows the last dot for the class, and the rest for its package.
std::string class_name_of(const std::string& file) {
    std::vector<std::string> parts;
    for (const auto& part :
         std::filesystem::path(file).lexically_normal().replace_extension().relative_path()) {
        if (part != "..") {
            std::ranges::replace(parts.emplace_back(part.string()), '.', '_');
        }
    }
    return fmt::format("{}", fmt::join(parts, "."));
}

std::string xml_of(const TestCase& test) {
    std::string xml = fmt::format(
        R"(    <testcase name="{}" classname="{}" file="{}"{} time="{:.6f}">)"
        "\n",
        markup_line(test.name), markup_line(class_name_of(test.file)), markup_line(test.file),
        test.line ? fmt::format(R"( line="{}")", *test.line) : "", to_seconds(test.time));
    if (test.error) {
        xml += fmt::format("      <error message=\"{}\">{}</error>\n", markup_line(*test.error),
                           markup_text(test.report + *test.error));
    } else if (test.outcome == Outcome::fail) {
        xml += fmt::format("      <failure message=\"{}\">{}</failure>\n",
                           markup_line(test.message), markup_text(test.report));
    } else if (test.outcome == Outcome::inconclusive) {
        // Not <skipped>, which CI servers show as green.
        xml += fmt::format("      <error type=\"inconclusive\" message=\"{}\">{}</error>\n",
                           markup_line("inconclusive: " + test.message), markup_text(test.report));
    } else if (!test.report.empty()) {
        xml += fmt::format("      <system-out>{}</system-out>\n", markup_text(test.report));
    }
    return xml + "    </testcase>\n";
}

} // namespace

std::string junit_report(std::span<const FileOutcome> outcomes) {
    return junit_report(mapped(outcomes, case_of));
}

std::string junit_report(std::span<const TestCase> cases) {
    std::string xml;
    std::size_t errors = 0;
    std::size_t failures = 0;
    Duration time{};
    for (const TestCase& test : cases) {
        time += test.time;
        xml += xml_of(test);
        errors += test.error || test.outcome == Outcome::inconclusive ? 1U : 0U;
        failures += !test.error && test.outcome == Outcome::fail ? 1U : 0U;
    }
    const std::string totals =
        fmt::format(R"(name="laglab" tests="{}" failures="{}" errors="{}" time="{:.6f}")",
                    cases.size(), failures, errors, to_seconds(time));
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites {0}>
  <testsuite {0}>
    <properties><property name="laglab_junit" value="1"/></properties>
{1}  </testsuite>
</testsuites>
)",
                       totals, xml);
}

} // namespace laglab::sim
