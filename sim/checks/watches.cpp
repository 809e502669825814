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
        const ActorId actor =
            expected.subject_kind == SubjectKind::traffic ? ActorId{} : expected.actor;
        by_subject_[{expected.view, actor, expected.subject_kind, expected.subject}][expected.fold]
            .by_start.push_back(&watches_.emplace_back(scenario, expected));
    }
    for (auto& [subject, queues] : by_subject_) {
        for (auto& [fold, queue] : queues) {
            std::ranges::sort(queue.by_start, {},
                              [](const Watch* one) { return one->span().from; });
            queue.active.push_back(queue.by_start[queue.begun++]);
        }
    }
    for (const EventSchema& event : event_schemas()) {
        if (event.seen.subject && kinds_watched[index_of(*event.seen.subject)]) {
            dispatcher.connect(*this, {event.kind});
        }
    }
}

void Watches::Queue::advance_to(Time time) {
    for (; begun < by_start.size() && by_start[begun - 1]->span().from <= time; ++begun) {
        active.emplace_back(by_start[begun])->take_value_from(*by_start[begun - 1]);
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
        if (const auto found = by_subject_.find(subject); found != by_subject_.end()) {
            for (auto& [fold, queue] : found->second) {
                queue.advance_to(event.time);
                // An initial value stands before frame 0, whenever it is told.
                std::erase_if(queue.active, [&](const Watch* watch) {
                    return watch->span().to < event.time && event.cause != Cause::initial;
                });
                std::ranges::for_each(queue.active, [&](Watch* watch) { watch->on_event(event); });
            }
        }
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
    for (auto& [subject, queues] : by_subject_) {
        for (auto& [fold, queue] : queues) {
            queue.advance_to(Time::max());
        }
    }
    for (Watch& watch : watches_) {
        if (std::optional<Failure> failure = watch.finish(result.metrics.simulated)) {
            result.failures.push_back(std::move(*failure));
        }
    }
}

} // namespace laglab::sim
