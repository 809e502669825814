#include "sim/checks/lead_up.hpp"

#include "sim/model/event_fields.hpp"

#include <laglab/net/node.hpp>

#include <deque>

namespace laglab::sim {
namespace {

constexpr std::size_t events_per_machine_max = 12;
constexpr std::size_t contexts_max = 64;
// In a larger match, only the machines that were involved are shown.
constexpr std::size_t small_match_machines_max = 4;

class LeadUpCollector final : public EventSink {
public:
    LeadUpCollector(const Scenario& scenario, Result& result) : scenario_(scenario) {
        for (Failure& failure : result.failures) {
            collections_.push_back({&failure.context});
        }
        for (Finding& finding : result.findings) {
            if (finding.fails_run()) {
                collections_.push_back({&finding.context});
            }
        }
        collections_.resize(std::min(collections_.size(), contexts_max), {nullptr});
    }

    void on_event(const Event& event) override {
        if (!is_noteworthy(event)) {
            return;
        }
        if (event.kind == EventKind::attribute_changed) {
            last_changes_.insert_or_assign({event.actor, field::attribute(event), event.machine},
                                           event);
        }
        for (Collection& collection : collections_) {
            if (!concerns(*collection.context, event)) {
                continue;
            }
            if ((event.kind == EventKind::ability_refused ||
                 event.kind == EventKind::commit_failed) &&
                field::refusal(event) == Refusal::cost) {
                note_shortage(collection, event);
            }
            std::deque<Event>& events = collection.by_machine[event.machine];
            // A run of lost packets, or of one refusal in every frame, must not push out all else.
            const bool repeats =
                event.kind == EventKind::packet_lost || event.kind == EventKind::packet_sent ||
                event.kind == EventKind::packet_refused || event.kind == EventKind::fault_matched ||
                event.kind == EventKind::ability_refused;
            if (repeats && !events.empty() && events.back().kind == event.kind &&
                events.back().subject == event.subject && events.back().reason == event.reason) {
                events.pop_back();
            }
            events.push_back(event);
            if (events.size() > events_per_machine_max) {
                events.pop_front();
            }
        }
    }

    void finish() {
        for (Collection& collection : collections_) {
            const std::optional<Event>& shortage = collection.shortage;
            if (shortage &&
                std::ranges::count(collection.by_machine[shortage->machine], *shortage) > 0) {
                for (const Event& change : collection.before_shortage) {
                    std::deque<Event>& events = collection.by_machine[change.machine];
                    if (std::ranges::count(events, change) == 0) {
                        events.insert(
                            std::ranges::upper_bound(events, change.time, {}, &Event::time),
                            change);
                    }
                }
            }
            for (const auto& [machine, events] : collection.by_machine) {
                std::vector<Event>& lead_up = collection.context->lead_up;
                lead_up.insert(lead_up.end(), events.begin(), events.end());
            }
        }
    }

private:
    struct Collection {
        ProblemContext* context;
        std::map<MachineId, std::deque<Event>> by_machine{};
        std::optional<Event> shortage{};      // The latest refusal for a cost.
        std::vector<Event> before_shortage{}; // The last change of that attribute, on each machine.
    };

    [[nodiscard]] bool concerns(const ProblemContext& context, const Event& event) const {
        if (event.time > context.time) {
            return false;
        }
        const MachineId owner =
            context.actor ? scenario_.definitions.actors[*context.actor].owner : MachineId::server;
        const auto is_involved = [&](MachineId machine) {
            return scenario_.machine_count() <= small_match_machines_max ||
                   machine == MachineId::server || machine == context.view || machine == owner;
        };
        if (!is_involved(event.machine)) {
            return false;
        }
        if (group_of(event.kind) == EventGroup::traffic) {
            return !has_field(event, field::peer) || is_involved(field::peer(event));
        }
        // What happens to an NPC comes from other actors' abilities.
        const bool is_of_an_ability = group_of(event.kind) <= EventGroup::key;
        return event.actor == context.actor.value_or(event.actor) ||
               (is_of_an_ability && (owner == MachineId::server || owner != context.view));
    }

    void note_shortage(Collection& collection, const Event& refusal) const {
        collection.shortage = refusal;
        collection.before_shortage.clear();
        const MachineId owner = scenario_.definitions.actors[refusal.actor].owner;
        for (const MachineId machine : {MachineId::server, owner}) {
            const auto change =
                last_changes_.find({refusal.actor, field::attribute_at_fault(refusal), machine});
            if (change != last_changes_.end()) {
                collection.before_shortage.push_back(change->second);
            }
        }
    }

    const Scenario& scenario_;
    std::map<std::tuple<ActorId, AttributeId, MachineId>, Event> last_changes_; // Of attributes.
    std::vector<Collection> collections_;
};

} // namespace

bool is_noteworthy(const Event& event) {
    switch (event.kind) {
    case EventKind::key_opened:
    case EventKind::key_processed:
    case EventKind::key_rejected:
    case EventKind::ability_committed:
    case EventKind::cue_on_active:
    case EventKind::ability_chained:
    case EventKind::position_changed:
    case EventKind::projectiles_changed:
    case EventKind::packet_carried:
    case EventKind::packet_duplicated:
    case EventKind::packet_received:
    case EventKind::fell_behind: return false;
    case EventKind::packet_sent: return event.cause == Cause::timer;
    case EventKind::packet_lost: return field::loss(event) != net::Loss::forced;
    case EventKind::packet_refused:
        return field::packet_refusal(event) != net::PacketRefusal::no_connection;
    case EventKind::tag_changed: return !field::is_from_child(event);
    default: return event.cause != Cause::initial && group_of(event.kind) != EventGroup::final;
    }
}

void add_lead_ups(const Scenario& scenario, Result& result,
                  const std::function<void(EventSink&)>& replay) {
    LeadUpCollector collector(scenario, result);
    replay(collector);
    collector.finish();
}

} // namespace laglab::sim
