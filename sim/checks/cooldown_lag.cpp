#include "sim/base/text/units.hpp"
#include "sim/checks/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

class CooldownLagCheck final : public Check {
public:
    using Check::Check;

    void connect(EventDispatcher& dispatcher, AttributeSampler& /*sampler*/) override {
        using enum EventKind;
        dispatcher.connect(*this, {effect_applied, ability_refused});
    }

    void on_event(const Event& event) override {
        if (event.kind == EventKind::effect_applied) {
            note_cooldown(event);
        } else if (is_on_owner(event) && static_cast<Refusal>(event.reason) == Refusal::cooldown) {
            judge(event);
        }
    }

private:
    // A cooldown that the owner predicted counts from there, and not from the server's copy.
    void note_cooldown(const Event& event) {
        const EffectDefinition& effect = definitions.effects[EffectId{event.subject}];
        const bool is_copy = event.machine == MachineId::server && event.key &&
                             event.key.issuer != MachineId::server;
        if (is_copy || !effect.duration) {
            return;
        }
        const Duration duration =
            event.value > 0 ? from_seconds(event.value).value_or(forever) : *effect.duration;
        for (const TagId tag : effect.granted_tags) {
            const Time end = duration == forever ? forever : event.time + duration;
            Time& due = ends_[{event.actor, tag}];
            due = due == forever ? end : std::max(due, end);
        }
    }

    void judge(Event refusal) {
        const auto end = ends_.find({refusal.actor, static_cast<TagId>(refusal.related)});
        if (end == ends_.end() || refusal.time < end->second) {
            return;
        }
        refusal.line = definitions.abilities[AbilityId{refusal.subject}].line;
        findings.add(FindingKind::cooldown_lag, refusal, refusal.subject, [&] {
            return fmt::format("{} was refused although its cooldown ran out at {}, because only "
                               "the server's word ends it",
                               ability_name(refusal), format_time(end->second));
        });
        ends_.erase(end); // One late cooldown counts once, however often the button is tried.
    }

    std::map<std::pair<ActorId, TagId>, Time> ends_;
};

} // namespace

std::unique_ptr<Check> make_cooldown_lag_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<CooldownLagCheck>(scenario, findings);
}

} // namespace laglab::sim
