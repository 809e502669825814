#include "sim/checks/evaluator.hpp"
#include "sim/checks/expectation_check.hpp"
#include "sim/model/event_table.hpp"

#include <algorithm>
#include <bitset>

namespace laglab::sim {
namespace {

// A check for each of a scenario's expectations, which gets the events about its subject
// during its span.
class ExpectationChecks final : public Evaluator {
public:
    ExpectationChecks(const Scenario& scenario, EventDispatcher& dispatcher)
        : definitions_(scenario.definitions) {
        std::bitset<256> kinds_watched;
        checks_.reserve(scenario.expectations.size());
        for (const Expectation& expected : scenario.expectations) {
            kinds_watched.set(index_of(expected.subject_kind));
            const ActorId actor =
                expected.subject_kind == SubjectKind::traffic ? ActorId{} : expected.actor;
            by_subject_[{expected.view, actor, expected.subject_kind, expected.subject}]
                       [expected.fold]
                           .by_start.push_back(&checks_.emplace_back(scenario, expected));
        }
        for (auto& [subject, queues] : by_subject_) {
            for (auto& [fold, queue] : queues) {
                std::ranges::sort(queue.by_start, {},
                                  [](const ExpectationCheck* one) { return one->span().from; });
                queue.active.push_back(queue.by_start[queue.begun++]);
            }
        }
        for (const EventSchema& event : event_schemas()) {
            if (event.seen.subject && kinds_watched[index_of(*event.seen.subject)]) {
                dispatcher.connect(*this, {event.kind});
            }
        }
    }

    void on_event(const Event& event) override {
        for (Subject subject = subject_of(event);;) {
            if (const auto found = by_subject_.find(subject); found != by_subject_.end()) {
                for (auto& [fold, queue] : found->second) {
                    queue.advance_to(event.time);
                    // An initial value stands before frame 0, whenever it is reported.
                    std::erase_if(queue.active, [&](const ExpectationCheck* check) {
                        return check->span().to < event.time && event.cause != Cause::initial;
                    });
                    std::ranges::for_each(queue.active,
                                          [&](ExpectationCheck* check) { check->on_event(event); });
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

    void finish(Result& result) override {
        for (auto& [subject, queues] : by_subject_) {
            for (auto& [fold, queue] : queues) {
                queue.advance_to(Time::max());
            }
        }
        for (ExpectationCheck& check : checks_) {
            if (std::optional<Failure> failure = check.finish(result.metrics.simulated)) {
                result.failures.push_back(std::move(*failure));
            }
        }
    }

private:
    using Subject = std::tuple<MachineId, ActorId, SubjectKind, std::uint16_t>;

    // The checks of one subject and fold. The next to begin is active early, to follow the value.
    struct Queue {
        std::vector<ExpectationCheck*> by_start;
        std::size_t begun = 0;
        std::vector<ExpectationCheck*> active;

        void advance_to(Time time) {
            for (; begun < by_start.size() && by_start[begun - 1]->span().from <= time; ++begun) {
                active.emplace_back(by_start[begun])->take_value_from(*by_start[begun - 1]);
            }
        }
    };

    static Subject subject_of(const Event& event) {
        if (const SubjectKind kind =
                schema_of(event.kind).seen.subject.value_or(SubjectKind::traffic);
            kind != SubjectKind::traffic) {
            return {event.machine, event.actor, kind, event.subject};
        }
        const bool is_down = event.machine == MachineId::server;
        return {is_down ? field::peer(event) : event.machine, ActorId{}, SubjectKind::traffic,
                index_of(is_down ? Direction::down : Direction::up)};
    }

    const Definitions& definitions_;
    std::vector<ExpectationCheck> checks_;
    std::map<Subject, std::map<Fold, Queue>> by_subject_;
};

} // namespace

std::unique_ptr<Evaluator> make_expectation_checks(const Scenario& scenario, Checks& checks) {
    return std::make_unique<ExpectationChecks>(scenario, checks.dispatcher());
}

} // namespace laglab::sim
