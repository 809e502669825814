#include "sim/checks/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

class ScriptMistakeCheck final : public Check {
public:
    using Check::Check;

    void connect(EventDispatcher& dispatcher, AttributeSampler& /*sampler*/) override {
        using enum EventKind;
        dispatcher.connect(*this, {not_predicted, cheat_started, magnitude_missing, binding_stale});
    }

    void on_event(const Event& event) override {
        if (event.kind == EventKind::not_predicted) {
            on_left_to_server(event);
        } else if (event.kind == EventKind::cheat_started) {
            findings.excuse(event.machine);
        } else if (event.kind == EventKind::magnitude_missing) {
            findings.add(FindingKind::missing_magnitude, event, event.subject, [&] {
                return fmt::format("{} was applied without a value for {}, so that modifier is 0",
                                   definitions.effects[EffectId{event.subject}].name,
                                   definitions.tags[static_cast<TagId>(event.related)].name);
            });
        } else if (event.kind == EventKind::binding_stale) {
            findings.add(FindingKind::stale_binding, event, event.subject, [&] {
                return fmt::format("a listener for {} is still bound to the avatar that died",
                                   definitions.attributes[AttributeId{event.subject}].name);
            });
        }
    }

private:
    void on_left_to_server(const Event& event) {
        const auto what = static_cast<Unpredicted>(event.reason);
        const std::uint32_t cause = (std::uint32_t{event.reason} << 16U) | event.subject;
        if (what <= Unpredicted::cue_outside_window) {
            findings.add(FindingKind::outside_window, event, cause, [&] {
                return name_of(what, event) +
                       " is outside a prediction window, so it is left to the server";
            });
        } else if (what == Unpredicted::authority) {
            findings.add(FindingKind::client_authority, event, 0,
                         [] { return "the client ran a call that only the server may make"; });
        } else if (what != Unpredicted::effect_on_target && is_on_owner(event)) {
            findings.add(FindingKind::unpredicted, fix_for(what, event), event, cause, [&] {
                return name_of(what, event) + " is not predicted, so it shows a round trip late";
            });
        }
    }

    [[nodiscard]] std::optional<Fix> fix_for(Unpredicted what, const Event& event) const {
        if (what == Unpredicted::removal) {
            return Fix::predicted_removal;
        }
        const bool is_predictable = what == Unpredicted::periodic_effect &&
                                    definitions.effects[EffectId{event.subject}].has_steady_ticks();
        return is_predictable ? std::optional(Fix::predicted_periodic) : std::nullopt;
    }

    [[nodiscard]] std::string name_of(Unpredicted what, const Event& event) const {
        const auto effect = [&] { return definitions.effects[EffectId{event.subject}].name; };
        switch (what) {
        case Unpredicted::commit_outside_window: return "the commit of " + ability_name(event);
        case Unpredicted::cue_outside_window:
            return "the cue " + definitions.tags[TagId{event.subject}].name;
        case Unpredicted::periodic_effect: return "the periodic effect " + effect();
        case Unpredicted::removal: return "the removal of " + effect();
        case Unpredicted::execution: return "the execution of " + effect();
        default: return "the effect " + effect();
        }
    }
};

} // namespace

std::unique_ptr<Check> make_script_mistake_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<ScriptMistakeCheck>(scenario, findings);
}

} // namespace laglab::sim
