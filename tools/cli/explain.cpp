#include "sim/base/yaml/read.hpp"
#include "sim/checks/finding_kind.hpp"
#include "sim/model/fix_info.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::cli {
namespace {

// In lines that fit a narrow terminal, with all but the first under the end of the heading.
std::string paragraph(std::string_view heading, std::string_view text) {
    constexpr std::size_t width = 80;
    std::string lines;
    std::string line(heading);
    for (const std::string_view word : sim::split(text, ' ')) {
        if (line.size() + word.size() >= width) {
            lines += line + '\n';
            line.assign(heading.size(), ' ');
        }
        line += fmt::format(" {}", word);
    }
    return lines + line + '\n';
}

std::string explain_finding(const sim::FindingKindInfo& kind) {
    return fmt::format("{}: {} {}\n\n", kind.name,
                       kind.severity == sim::Severity::error ? "an" : "a", name_of(kind.severity)) +
           paragraph("What it is:   ", kind.meaning) +
           paragraph("In a scenario:", fmt::format("As a rule, {}.", kind.cure)) +
           paragraph("In Unreal:    ", kind.in_unreal) +
           sim::join_each(kind.fixes, [](std::optional<Fix> fix) {
               return fix ? paragraph("Beyond GAS:   ", "Try " + sim::advice_for(*fix) + ".") : "";
           });
}

std::string explain_fix(Fix fix) {
    sim::Words cured;
    for (const sim::FindingKindInfo& kind : sim::finding_kinds()) {
        if (std::ranges::count(kind.fixes, std::optional(fix)) > 0) {
            cured.push_back(kind.name);
        }
    }
    return fmt::format("{}: a fix that stock GAS lacks\n\n", sim::name_of(fix)) +
           (cured.empty() ? "" : paragraph("It cures:  ", sim::join(cured, " and ") + ".")) +
           paragraph("It costs:  ", sim::cost_of(fix, {}) + ".") +
           paragraph("To use it: ",
                     fmt::format("--fixes {0}, or 'rules: {{fixes: [{0}]}}'. The manual's "
                                 "fixes.md says how it works.",
                                 sim::name_of(fix)));
}

} // namespace

ExitStatus explain(const Options& options) {
    const auto& kinds = sim::finding_kinds();
    if (options.paths.empty()) {
        for (const sim::FindingKindInfo& kind : kinds) {
            print(paragraph(fmt::format("{:<18} {:<8}", kind.name, name_of(kind.severity)),
                            kind.meaning));
        }
        return ExitStatus::passed;
    }
    sim::Words names = sim::names_in(kinds);
    names.insert(names.end(), fix_names.begin(), fix_names.end());
    const sim::Source command{"laglab explain", 0, false};
    const std::size_t at = sim::yaml::read_position(
        sim::scalar_node({&command}, options.paths.front()), "finding or fix", names);
    print(at < kinds.size() ? explain_finding(kinds[at])
                            : explain_fix(static_cast<Fix>(at - kinds.size())));
    return ExitStatus::passed;
}

} // namespace laglab::cli
