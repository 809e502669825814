#pragma once

#include "sim/checks/result.hpp"
#include "sim/model/scenario.hpp"

#include <deque>

namespace laglab::sim {

// Whether a person following a run wants to read of it. Routine traffic and bookkeeping are not.
bool is_noteworthy(const Event& event);

// Picks out the events that led to each thing that failed a run. Which those are is known only once
// the run has been judged, so this takes a second pass over its events.
class LeadUps final : public EventSink {
public:
    LeadUps(const Scenario& scenario, Result& result);

    void on_event(const Event& event) override;
    // Writes them into the result.
    void finish();

private:
    struct Collection {
        Scene* scene;
        std::map<MachineId, std::deque<Event>> by_machine{};
        std::optional<Event> shortage{};      // The latest refusal for a cost.
        std::vector<Event> before_shortage{}; // The last change of that attribute, on each machine.
    };

    [[nodiscard]] bool concerns(const Scene& scene, const Event& event) const;

    void note_shortage(Collection& collection, const Event& refusal) const;

    const Scenario& scenario_;
    std::map<std::tuple<ActorId, AttributeId, MachineId>, Event> last_changes_; // Of attributes.
    std::vector<Collection> collections_;
};

} // namespace laglab::sim
