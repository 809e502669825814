// Whether the run came to rest: traffic drained, every key was answered, and all machines agree.
#include "core/prediction/acknowledgement.hpp"
#include "core/prediction/key_distance.hpp"
#include "sim/base/text/units.hpp"
#include "sim/checks/findings.hpp"
#include "sim/model/ending.hpp"

#include <laglab/net/node.hpp>

#include <fmt/core.h>

#include <set>

namespace laglab::sim {
namespace {

class SettlementCheck final : public Check {
public:
    using Check::Check;

    void connect(EventDispatcher& dispatcher, AttributeSampler& /*sampler*/) override {
        using enum EventKind;
        dispatcher.connect(*this, {key_processed, key_swept, connected, disconnected});
        dispatcher.connect(*this, EventGroup::final);
    }

    void on_event(const Event& event) override {
        switch (event.kind) {
        case EventKind::key_processed:
            if (is_of_ring(event.key)) {
                slot_of(event) = event.key;
            }
            break;
        case EventKind::key_swept: report_stale(event); break;
        case EventKind::connected: note_opening(event); break;
        case EventKind::disconnected: note_closing(event); break;
        case EventKind::final_traffic: open_ends_.emplace(client_in(event), event); break;
        case EventKind::final_offline: logged_out_.insert(event.machine); break;
        case EventKind::final_activation:
            if (event.machine == MachineId::server) {
                running_on_server_.insert(event.activation);
            }
            break;
        case EventKind::final_key: leftovers_.push_back(event); break;
        case EventKind::final_prediction:
            leftovers_.push_back(event);
            still_predicted_.emplace(event.machine, event.actor);
            break;
        default: final_values_[{event.actor, event.kind, event.subject}].push_back(event); break;
        }
    }

    void finish() override {
        for (const auto& [client, event] : open_ends_) {
            if (!gone_.contains(client)) {
                report_unsettled(event);
            }
        }
        beyond_judging_.merge(gone_);
        beyond_judging_.merge(logged_out_);
        judge_leftovers();
        for (const auto& [subject, reports] : final_values_) {
            compare(reports);
        }
    }

private:
    PredictionKey& slot_of(const Event& event) {
        return rings_[event.actor][event.key.number % key_ring_size];
    }

    [[nodiscard]] bool is_of_ring(PredictionKey key) const {
        return core::Acknowledgement::chosen_by(definitions.rules.fixes).can_overwrite(key);
    }

    // The server's timers stopped with the run, before it got as far as its client.
    [[nodiscard]] bool is_only_ahead(const Event& leftover) const {
        return !leftover.key ||
               (!is_of_ring(leftover.key) && running_on_server_.contains(leftover.activation));
    }

    void report_stale(const Event& event) {
        findings.add(FindingKind::stale_key, event, 0, [&] {
            return fmt::format("key {} never caught up, because a newer key took its slot in the "
                               "ring of {} first",
                               event.key.number, key_ring_size);
        });
    }

    static MachineId client_in(const Event& event) {
        return event.machine == MachineId::server ? MachineId{event.subject} : event.machine;
    }

    void note_opening(const Event& event) {
        open_ends_.erase(client_in(event));
        gone_.erase(event.machine);
    }

    // A time-out is no fault if the client had gone on purpose, or comes back.
    void note_closing(const Event& event) {
        using enum net::CloseReason;
        const auto reason = static_cast<net::CloseReason>(event.reason);
        if (reason == timed_out) {
            open_ends_.emplace(client_in(event), event);
        } else if (reason > replaced) {
            report_unsettled(event);
        } else if (reason != replaced && event.machine != MachineId::server) {
            gone_.insert(event.machine);
        }
    }

    // It is reported on the client, whichever end noticed.
    void report_unsettled(Event event) {
        event.machine = client_in(event);
        if (!beyond_judging_.insert(event.machine).second) {
            return;
        }
        event.actor = definitions.actors.find(scenario.name_of(event.machine)).value_or(ActorId{});
        findings.add(FindingKind::unsettled, event, 0, [&] {
            return event.kind == EventKind::disconnected
                       ? fmt::format("the connection closed, because {}",
                                     net::explain(static_cast<net::CloseReason>(event.reason)))
                       : fmt::format("traffic had not drained {} after gameplay stopped",
                                     format_time(drain_max));
        });
    }

    void judge_leftovers() {
        // A machine reports its pending keys before its predictions.
        std::set<std::pair<MachineId, std::uint16_t>> judged;
        for (const Event& event : leftovers_) {
            if (beyond_judging_.contains(event.machine) || is_only_ahead(event) ||
                !judged.emplace(event.machine, event.key.number).second) {
                continue;
            }
            const PredictionKey in_slot = slot_of(event);
            const bool is_key = event.kind == EventKind::final_key;
            if (is_key && is_of_ring(event.key) && in_slot &&
                core::key_distance(event.key, in_slot) > 0) {
                report_stale(event);
                continue;
            }
            findings.add(FindingKind::leaked_prediction, event, 0, [&] {
                return is_key
                           ? fmt::format("key {} was neither rejected nor caught up, so what was "
                                         "predicted under it still stands",
                                         event.key.number)
                           : fmt::format("the prediction of {} outlived its key, {}",
                                         definitions.effects[EffectId{event.subject}].name,
                                         event.key.number);
            });
        }
    }

    // A machine that reported nothing has the value 0.
    void compare(const std::vector<Event>& reports) {
        Event blank = reports.front();
        blank.value = 0;

        std::vector<Event> by_machine(scenario.machine_count(), blank);
        for (const Event& report : reports) {
            by_machine[index_of(report.machine)] = report;
        }
        const float truth = by_machine.front().value;
        for (std::size_t client = 1; client < by_machine.size(); ++client) {
            Event& seen = by_machine[client];
            seen.machine = static_cast<MachineId>(client);
            if (seen.value == truth || !must_agree(seen) ||
                beyond_judging_.contains(seen.machine)) {
                continue;
            }
            const std::uint32_t cause = (std::uint32_t{index_of(seen.kind)} << 16U) | seen.subject;
            findings.add(FindingKind::diverged, seen, cause, [&] {
                return fmt::format("for {}, {} is {} here but {} on the server",
                                   definitions.actors[seen.actor].name, name_of_value(seen),
                                   format_number(seen.value), format_number(truth));
            });
        }
    }

    [[nodiscard]] bool must_agree(const Event& value) const {
        const ActorDefinition& actor = definitions.actors[value.actor];
        // A leftover prediction has a finding of its own, and colours all that is derived.
        const bool is_clean = !still_predicted_.contains({value.machine, value.actor});
        switch (value.kind) {
        case EventKind::final_base:
        case EventKind::final_position:
        case EventKind::final_avatar:
        case EventKind::final_projectile: return true;
        case EventKind::final_montage: return actor.owner != value.machine;
        case EventKind::final_ability: return actor.owner == value.machine;
        case EventKind::final_effect:
            return is_clean && (actor.has_summary || actor.replicates_effects_to(value.machine));
        default: return is_clean;
        }
    }

    [[nodiscard]] std::string name_of_value(const Event& value) const {
        switch (value.kind) {
        case EventKind::final_attribute:
            return definitions.attributes[AttributeId{value.subject}].name;
        case EventKind::final_base:
            return "the base of " + definitions.attributes[AttributeId{value.subject}].name;
        case EventKind::final_tag:
            return "the count of the tag " + definitions.tags[TagId{value.subject}].name;
        case EventKind::final_effect:
            return "the stack count of " + definitions.effects[EffectId{value.subject}].name;
        case EventKind::final_ability:
            return "the count of the granted ability " +
                   definitions.abilities[AbilityId{value.subject}].name;
        case EventKind::final_position:
            return fmt::format("the {} of its position", std::string_view("xyz").at(value.subject));
        case EventKind::final_avatar:
            return value.subject == 0 ? "the count of its respawns" : "being dead";
        case EventKind::final_projectile:
            return "the count of the flying " +
                   definitions.projectiles[ProjectileId{value.subject}].name;
        case EventKind::final_cue:
            return "the count of the playing cue " + definitions.tags[TagId{value.subject}].name;
        default:
            return "the count of the playing montage " +
                   definitions.montages[MontageId{value.subject}].name;
        }
    }

    std::map<ActorId, std::array<PredictionKey, key_ring_size>> rings_;
    std::set<MachineId> beyond_judging_; // Clients that are unsettled or logged out.
    std::set<MachineId> logged_out_;
    std::set<MachineId> gone_;             // Clients that have left or vanished.
    std::map<MachineId, Event> open_ends_; // By client: a time-out, or traffic that never drained.
    std::set<std::pair<MachineId, ActorId>> still_predicted_;
    std::set<ActivationId> running_on_server_;
    std::vector<Event> leftovers_;
    std::map<std::tuple<ActorId, EventKind, std::uint16_t>, std::vector<Event>> final_values_;
};

} // namespace

std::unique_ptr<Check> make_settlement_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<SettlementCheck>(scenario, findings);
}

} // namespace laglab::sim
