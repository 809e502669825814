#pragma once

#include "sim/checks/event_dispatcher.hpp"
#include "sim/checks/watch.hpp"

namespace laglab::sim {

// A watch for each of a scenario's expectations, which is told the events about its subject.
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

    static Subject subject_of(const Event& event);

    const Definitions& definitions_;
    std::vector<Watch> watches_;
    std::multimap<Subject, Watch*> by_subject_;
};

} // namespace laglab::sim
