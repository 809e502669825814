#include "sim/checks/findings.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

class ScriptMistakeCheck final : public Check {
public:
    using Check::Check;

    void on_event(const Event& event) override {
        if (event.kind == EventKind::magnitude_missing) {
            findings.add(FindingKind::missing_magnitude, event, event.subject, [&] {
                return fmt::format("{} was applied without a value for {}, so that modifier is 0; "
                                   "pass one under set_by_caller",
                                   definitions.effects[EffectId{event.subject}].name,
                                   definitions.tags[static_cast<TagId>(event.related)].name);
            });
        }
        if (event.kind == EventKind::cheat_started) {
            findings.excuse(event.machine);
        }
        if (event.kind == EventKind::binding_stale) {
            findings.add(FindingKind::stale_binding, event, event.subject, [&] {
                return fmt::format("a listener for {} is still bound to the avatar that died, and "
                                   "will hear no more; bind it again when the avatar changes",
                                   definitions.attributes[AttributeId{event.subject}].name);
            });
        }
        if (event.kind != EventKind::not_predicted ||
            static_cast<Unpredicted>(event.reason) > Unpredicted::cue_outside_window) {
            return;
        }
        const std::uint32_t cause = (std::uint32_t{event.reason} << 16U) | event.subject;
        findings.add(FindingKind::outside_window, event, cause, [&] {
            return fmt::format("{} is outside a prediction window, so it is left to the server; to "
                               "predict it, await(net_sync()) first",
                               what_happened(event));
        });
    }

private:
    [[nodiscard]] std::string what_happened(const Event& event) const {
        switch (static_cast<Unpredicted>(event.reason)) {
        case Unpredicted::commit_outside_window:
            return "the commit of " + definitions.abilities[AbilityId{event.subject}].name;
        case Unpredicted::effect_outside_window:
            return "the effect " + definitions.effects[EffectId{event.subject}].name;
        default: return "the cue " + definitions.tags[TagId{event.subject}].name;
        }
    }
};

} // namespace

std::unique_ptr<Check> make_script_mistake_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<ScriptMistakeCheck>(scenario, findings);
}

} // namespace laglab::sim
