#include "sim/report/junit.hpp"

#include "sim/report/text.hpp"
#include "sim/text/units.hpp"
#include "sim/text/words.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace laglab::sim {
namespace {

// XML takes neither control characters, nor bytes that are not UTF-8, nor U+FFFE and U+FFFF.
std::string xml_line(std::string_view line) {
    const std::string valid =
        nlohmann::json::parse(nlohmann::json(printable(line))
                                  .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    std::string text;
    for (const char letter : valid) {
        switch (letter) {
        case '&': text += "&amp;"; break;
        case '<': text += "&lt;"; break;
        case '>': text += "&gt;"; break;
        case '"': text += "&quot;"; break;
        default: text += letter; break;
        }
        if (text.ends_with("\xef\xbf\xbe") || text.ends_with("\xef\xbf\xbf")) {
            text.back() = '\xbd';
        }
    }
    return text;
}

std::string xml_text(std::string_view text) {
    std::string lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;
         text.remove_prefix(end + 1)) {
        lines += xml_line(text.substr(0, end)) + '\n';
    }
    return lines + xml_line(text);
}

std::string first_complaint(const FileOutcome& outcome, const Result& result) {
    if (!result.failures.empty()) {
        const Failure& failure = result.failures.front();
        return fmt::format("{}: expected {}, observed {}", failure.subject, failure.expected,
                           failure.observed);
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
        xml_line(outcome.scenario ? outcome.scenario->name : outcome.file), xml_line(outcome.file),
        outcome.result ? to_seconds(outcome.result->metrics.wall) : 0);
    if (outcome.error) {
        xml += fmt::format("      <error message=\"{}\"/>\n", xml_line(*outcome.error));
    } else if (outcome.result) {
        const std::string report = xml_text(text_report(*outcome.scenario, *outcome.result, "",
                                                        {.regressions = outcome.regressions}));
        xml += outcome.passed()
                   ? fmt::format("      <system-out>{}</system-out>\n", report)
                   : fmt::format("      <failure message=\"{}\">{}</failure>\n",
                                 xml_line(first_complaint(outcome, *outcome.result)), report);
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
