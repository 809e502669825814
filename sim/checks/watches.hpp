#pragma once

#include "sim/checks/event_dispatcher.hpp"
#include "sim/checks/watch.hpp"

namespace laglab::sim {

// A watch for each of a scenario's expectations, which is told the events about its subject
// during its span.
class Watches final : public EventSink {
public:
    // Keeps the scenario.
    Watches(const Scenario& scenario, EventDispatcher& dispatcher);
    Watches(const Watches&) = delete;
    Watches& operator=(const Watches&) = delete;
    ~Watches() override = default;

    void on_event(const Event& event) override;
    void finish(Result& result);

private:
    using Subject = std::tuple<MachineId, ActorId, SubjectKind, std::uint16_t>;

    // The watches of one subject and fold. The next to begin is active early, to follow the value.
    struct Queue {
        std::vector<Watch*> by_start;
        std::size_t begun = 0;
        std::vector<Watch*> active;

        void advance_to(Time time);
    };

    static Subject subject_of(const Event& event);

    const Definitions& definitions_;
    std::vector<Watch> watches_;
    std::map<Subject, std::map<Fold, Queue>> by_subject_;
};

} // namespace laglab::sim
