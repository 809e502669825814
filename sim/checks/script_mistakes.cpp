#include "sim/checks/findings.hpp"

#include <fmt/core.h>

namespace laglab::sim {
namespace {

class OutsideWindowCheck final : public Check {
public:
    using Check::Check;

    void on_event(const Event& event) override {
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

std::unique_ptr<Check> make_outside_window_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<OutsideWindowCheck>(scenario, findings);
}

} // namespace laglab::sim
