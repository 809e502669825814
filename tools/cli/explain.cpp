#include "sim/base/text/words.hpp"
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
    sim::Words names;
    for (const sim::FindingKindInfo& kind : sim::finding_kinds()) {
        names.push_back(kind.name);
        if (options.paths.empty()) {
            print(paragraph(fmt::format("{:<18} {:<8}", kind.name, name_of(kind.severity)),
                            kind.meaning));
        } else if (options.paths.front() == kind.name) {
            print(fmt::format("{}: {} {}\n\n", kind.name,
                              kind.severity == sim::Severity::error ? "an" : "a",
                              name_of(kind.severity)) +
                  paragraph("What it is:   ", kind.meaning) +
                  paragraph("In a scenario:", fmt::format("As a rule, {}.", kind.cure)) +
                  paragraph("In Unreal:    ", kind.in_unreal));
            for (const std::optional<Fix> fix : kind.fixes) {
                print(
                    fix ? paragraph("Beyond GAS:   ", fmt::format("Try {}.", sim::advice_for(*fix)))
                        : "");
            }
            return ExitStatus::passed;
        }
    }
    if (options.paths.empty()) {
        return ExitStatus::passed;
    }
    const auto* const fix = std::ranges::find(fix_names, options.paths.front());
    if (fix == fix_names.end()) {
        names.insert(names.end(), fix_names.begin(), fix_names.end());
        throw sim::InputError("laglab explain: " +
                              sim::unknown_name("finding or fix", options.paths.front(), names));
    }
    print(explain_fix(static_cast<Fix>(fix - fix_names.begin())));
    return ExitStatus::passed;
}

} // namespace laglab::cli
