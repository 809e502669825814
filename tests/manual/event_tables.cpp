// The tables of event-logs.md and findings.md.
#include "sim/checks/finding_kind.hpp"
#include "sim/model/event_table.hpp"
#include "tests/manual/generated.hpp"

#include <fmt/format.h>

namespace laglab::test {
namespace {

using EventRows = std::vector<std::vector<std::string>>;

std::string any_word_of(const sim::Words& words) {
    std::vector<std::string> quoted;
    for (const std::string_view word : words) {
        quoted.push_back(fmt::format("`{}`", word));
    }
    return sim::join({quoted.begin(), quoted.end()});
}

// Neighbours that differ only in their names share a row.
void add_or_share(EventRows& rows, std::vector<std::string> row) {
    if (std::equal(row.begin() + 1, row.end(), rows.back().begin() + 1)) {
        rows.back().front() += ", " + row.front();
    } else {
        rows.push_back(std::move(row));
    }
}

std::string help_of(const sim::EventField& field) {
    return fmt::format(fmt::runtime(field.help), any_word_of(sim::words_of(field.type)));
}

std::string event_table(EventGroup group) {
    EventRows rows{{"event", "subject", "when, and what else it has"}};
    for (const sim::EventSchema& event : sim::event_schemas()) {
        std::string text(event.help);
        for (const auto& [key, field] : {std::pair("reason", event.reason),
                                         {"related", event.related},
                                         {"value", event.value}}) {
            text += field.help.empty() ? "" : fmt::format(" `{}`: {}.", key, help_of(field));
        }
        if (group_of(event.kind) == group) {
            add_or_share(rows, {any_word_of({event.name}), help_of(event.subject),
                                std::string(sim::trim(text))});
        }
    }
    return markdown_table(rows);
}

std::string finding_table() {
    EventRows rows{{"kind", "severity", "what it catches"}};
    for (const sim::Severity severity : {sim::Severity::error, sim::Severity::warning}) {
        for (const sim::FindingKindInfo& kind : sim::finding_kinds()) {
            if (kind.severity == severity) {
                rows.push_back({any_word_of({kind.name}), std::string(name_of(severity)),
                                std::string(kind.meaning)});
            }
        }
    }
    return markdown_table(rows);
}

std::string needs_table() {
    constexpr std::array details{"", " with `activation`", " with `related`",
                                 " with the cause `catch-up`"};
    EventRows rows{{"finding", "events"}};
    for (const sim::FindingKindInfo& kind : sim::finding_kinds()) {
        std::vector<std::string> parts;
        if (kind.needs.logs == sim::LogsNeeded::both_final_states) {
            parts.emplace_back("Any `final-*`");
        }
        for (const auto& [kinds, detail] : kind.needs.events) {
            sim::Words names;
            for (const EventKind event : kinds) {
                names.push_back(sim::schema_of(event).name);
            }
            parts.push_back(any_word_of(names) + details.at(index_of(detail)));
        }
        const std::string text = fmt::format("{}. {}", fmt::join(parts, ", and "), kind.needs.note);
        rows.push_back(
            {any_word_of({kind.name}) + (kind.needs.logs == sim::LogsNeeded::any ? "" : " *"),
             std::string(sim::trim(text))});
    }
    return markdown_table(rows);
}

const Generated event_tables([] {
    return Regions{{"ability events", event_table(EventGroup::ability)},
                   {"key events", event_table(EventGroup::key)},
                   {"state events", event_table(EventGroup::state)},
                   {"display events", event_table(EventGroup::display)},
                   {"final events", event_table(EventGroup::final)},
                   {"arena events", event_table(EventGroup::arena)},
                   {"traffic events", event_table(EventGroup::traffic)},
                   {"findings", finding_table()},
                   {"events that findings need", needs_table()}};
});

} // namespace
} // namespace laglab::test
