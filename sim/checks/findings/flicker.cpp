// The server's value and the catch-up of its key cancel out. In two frames, each is seen.
#include "embedded/check_list.hpp"
#include "sim/base/text/units.hpp"

#include <fmt/format.h>

#include <ranges>

namespace laglab::sim {
namespace {

constexpr FindingKind flicker{19};

// The two halves of one confirmation are no further apart than this.
constexpr Duration flicker_span = std::chrono::seconds(2);

class FlickerCheck final : public Check {
public:
    using Check::Check;

    void connect(EventDispatcher& /*dispatcher*/, AttributeSampler& sampler) override {
        sampler.add_watcher([this](const auto& change) { on_change(change); });
    }

    void on_event(const Event& event) override {
        // A key can catch up before its rejection arrives.
        if (!event.activation) {
            return;
        }
        for (Half& half : std::views::join(halves_.on(event.machine))) {
            if (half && half->event.activation == event.activation) {
                half.reset();
            }
        }
    }

    void on_change(const AttributeSampler::Change& change) {
        const Event& event = change.event;
        const bool is_replicated = !AttributeSampler::is_zero(change.by_replication);
        const bool is_catch_up =
            event.cause == Cause::catch_up && !AttributeSampler::is_zero(change.by_deletion);
        if (is_replicated == is_catch_up) {
            return;
        }
        const Half earlier = std::exchange(halves_[event], change);
        if (!earlier) {
            return;
        }
        const AttributeSampler::Change& first = *earlier;
        const AttributeSampler::Change& deletion = is_replicated ? first : change;
        const float replicated = is_replicated ? change.by_replication : first.by_replication;
        if (AttributeSampler::is_zero(deletion.by_deletion) ||
            event.time > first.event.time + flicker_span ||
            !AttributeSampler::is_zero(deletion.by_deletion + replicated)) {
            return;
        }
        halves_[event].reset();
        findings.add(flicker, deletion.event, event.subject, [&] {
            return fmt::format(
                "{} of {} jumped from {} to {} for {}, because the server's value came {} its key",
                subject_name(event), definitions.actors[event.actor].name,
                format_number(first.before), format_number(first.after),
                format_time(event.time - first.event.time), is_replicated ? "after" : "before");
        });
    }

private:
    // The latest replicated value, or catch-up, that came alone.
    using Half = std::optional<AttributeSampler::Change>;

    AttributeGrid<Half> halves_;
};

} // namespace

CheckEntry checks::describe_flicker(std::vector<FindingKindInfo>& kinds) {
    kinds.push_back(
        {.kind = flicker,
         .name = "flicker",
         .severity = Severity::warning,
         .seen_on = SeenOn::any_client,
         .meaning = "A prediction that the server confirmed still made a value jump on screen, "
                    "because its state and its key arrived apart.",
         .cure =
             "smooth the bar, or predict only what the server does to the owner as the key arrives",
         .in_unreal = "Interpolate the widget, or switch off PredictTargetGameplayEffects.",
         .fixes = {Fix::atomic_reconcile},
         .needs = {.events = {{{attribute_changed}, EventDetail::catch_up}}}});
    return {make_check<FlickerCheck>, {ability_rejected}};
}

} // namespace laglab::sim
