#include "sim/report/text.hpp"

#include "sim/report/narration.hpp"
#include "sim/text/units.hpp"
#include "sim/text/words.hpp"

#include <fmt/core.h>

#include <utility>

namespace laglab::sim {
namespace {

constexpr std::size_t findings_shown_max = 20;

class Report {
public:
    explicit Report(const Scenario& scenario) : scenario_(scenario) {}

    std::string text;

    void line(const std::string& content) { text += printable(content) + '\n'; }

    void failure(const Failure& failure) {
        line("");
        line(fmt::format("  {}: {}", scenario_.text_of(failure.place.source_line()),
                         failure.subject));
        line("    expected  " + failure.expected);
        line("    observed  " + failure.observed);
        lead_up(failure.scene);
    }

    void finding(const Finding& finding) {
        if (finding.fails_run()) {
            line("");
        }
        const std::string place = scenario_.text_of(finding.line);
        line(fmt::format("  {}{}{} {} on {} at {}{}", place, place.empty() ? "" : ": ",
                         finding.is_expected ? "expected" : name_of(info_of(finding.kind).severity),
                         info_of(finding.kind).name, scenario_.name_of(finding.scene.view),
                         format_time(finding.scene.time),
                         finding.count > 1 ? fmt::format(", {} times in all", finding.count) : ""));
        line("    " + finding.message);
        lead_up(finding.scene);
    }

private:
    void lead_up(const Scene& scene) {
        if (!scene.lead_up.empty() &&
            std::exchange(previous_lead_up_, scene.lead_up) == scene.lead_up) {
            line("    after the same events as above");
            return;
        }
        std::optional<MachineId> machine;
        for (const Event& event : scene.lead_up) {
            if (machine != event.machine) {
                machine = event.machine;
                line(fmt::format("    on {}, up to {}:", scenario_.name_of(event.machine),
                                 format_time(scene.time)));
            }
            line(fmt::format("    {:>9}  {}", format_time(event.time), narrate(scenario_, event)));
        }
    }

    const Scenario& scenario_;
    std::vector<Event> previous_lead_up_;
};

} // namespace

std::string text_report(const Scenario& scenario, const Result& result,
                        const std::string& repeat_command) {
    Report report(scenario);
    const std::size_t expectations =
        scenario.expectations.size() + scenario.expected_findings.size();
    report.line(fmt::format("{}  {}", result.passed ? "PASS" : "FAIL", scenario.name));
    report.line(fmt::format("      {}: {} of {} held, seed {}, digest {:016x}", scenario.file(),
                            expectations - result.failures.size(),
                            counted(expectations, "expectation"), result.seed, result.digest));
    for (const Failure& failure : result.failures) {
        report.failure(failure);
    }
    // Those that fail the run come first, so that warnings never crowd them out.
    std::size_t count = 0;
    for (const bool fails_run : {true, false}) {
        for (const Finding& finding : result.findings) {
            if (finding.fails_run() == fails_run && ++count <= findings_shown_max) {
                report.finding(finding);
            }
        }
    }
    if (count > findings_shown_max) {
        report.line(fmt::format("  and {} more, which --json lists", count - findings_shown_max));
    }
    if (!result.passed) {
        report.line("");
        report.line("  repeat with: " + repeat_command);
        report.line("");
    }
    return report.text;
}

} // namespace laglab::sim
