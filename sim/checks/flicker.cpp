// The server's value and the catch-up of its key cancel out. In two frames, each is seen.
#include "sim/base/text/units.hpp"
#include "sim/checks/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace laglab::sim {
namespace {

// The two halves of one confirmation are no further apart than this.
constexpr Duration flicker_span = std::chrono::seconds(2);

class FlickerCheck final : public Check, public AttributeSampler::Watcher {
public:
    using Check::Check;

    void connect(EventDispatcher& dispatcher, AttributeSampler& sampler) override {
        dispatcher.connect(*this, {EventKind::ability_rejected});
        sampler.add_watcher(*this);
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

    void on_change(const AttributeSampler::Change& change) override {
        const Event& event = change.event;
        const bool is_first_of = !AttributeSampler::is_nothing(change.by_replication);
        const bool is_catch_up =
            event.cause == Cause::catch_up && !AttributeSampler::is_nothing(change.by_deletion);
        if (is_first_of == is_catch_up) {
            return;
        }
        const Half earlier = std::exchange(halves_[event], change);
        if (!earlier) {
            return;
        }
        const AttributeSampler::Change& first = *earlier;
        const AttributeSampler::Change& deletion = is_first_of ? first : change;
        const float notification = is_first_of ? change.by_replication : first.by_replication;
        if (AttributeSampler::is_nothing(deletion.by_deletion) ||
            event.time > first.event.time + flicker_span ||
            !AttributeSampler::is_nothing(deletion.by_deletion + notification)) {
            return;
        }
        halves_[event].reset();
        findings.add(FindingKind::flicker, deletion.event, event.subject, [&] {
            return fmt::format(
                "{} of {} jumped from {} to {} for {}, because the server's value came {} its key",
                definitions.attributes[AttributeId{event.subject}].name,
                definitions.actors[event.actor].name, format_number(first.before),
                format_number(first.after), format_time(event.time - first.event.time),
                is_first_of ? "after" : "before");
        });
    }

private:
    using Half =
        std::optional<AttributeSampler::Change>; // The latest news, or catch-up, that came alone.

    AttributeGrid<Half> halves_;
};

} // namespace

std::unique_ptr<Check> make_flicker_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<FlickerCheck>(scenario, findings);
}

} // namespace laglab::sim
