#include "sim/checks/watches.hpp"

#include "sim/model/event_table.hpp"

#include <algorithm>
#include <bitset>

namespace laglab::sim {

Watches::Watches(const Scenario& scenario, EventDispatcher& dispatcher)
    : definitions_(scenario.definitions) {
    std::bitset<256> kinds_watched;
    watches_.reserve(scenario.expectations.size());
    for (const Expectation& expected : scenario.expectations) {
        kinds_watched.set(index_of(expected.subject_kind));
        by_subject_.emplace(
            Subject{expected.view,
                    expected.subject_kind == SubjectKind::traffic ? ActorId{} : expected.actor,
                    expected.subject_kind, expected.subject},
            &watches_.emplace_back(scenario, expected));
    }
    for (const EventSchema& event : event_schemas()) {
        if (event.seen.subject && kinds_watched[index_of(*event.seen.subject)]) {
            dispatcher.connect(*this, {event.kind});
        }
    }
}

Watches::Subject Watches::subject_of(const Event& event) {
    if (const SubjectKind kind = schema_of(event.kind).seen.subject.value_or(SubjectKind::traffic);
        kind != SubjectKind::traffic) {
        return {event.machine, event.actor, kind, event.subject};
    }
    const bool is_down = event.machine == MachineId::server;
    return {is_down ? field::peer(event) : event.machine, ActorId{}, SubjectKind::traffic,
            index_of(is_down ? Direction::down : Direction::up)};
}

void Watches::on_event(const Event& event) {
    for (Subject subject = subject_of(event);;) {
        const auto [first, last] = by_subject_.equal_range(subject);
        std::for_each(first, last, [&](const auto& entry) { entry.second->on_event(event); });
        // A cue counts for its parent tags too.
        auto& [view, actor, kind, id] = subject;
        const std::optional<TagId> parent =
            kind == SubjectKind::cue ? definitions_.tags[TagId{id}].parent : std::nullopt;
        if (!parent) {
            return;
        }
        id = index_of(*parent);
    }
}

void Watches::finish(Result& result) {
    for (Watch& watch : watches_) {
        if (std::optional<Failure> failure = watch.finish(result.metrics.simulated)) {
            result.failures.push_back(std::move(*failure));
        }
    }
}

} // namespace laglab::sim
