// The server's value and the catch-up of its key cancel out. In two frames, each is seen.
#include "sim/checks/findings.hpp"
#include "sim/checks/screen.hpp"
#include "sim/text/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace laglab::sim {
namespace {

// The two halves of one confirmation are no further apart than this.
constexpr Duration flicker_span = std::chrono::seconds(2);

class FlickerCheck final : public Check {
public:
    using Check::Check;

    void on_event(const Event& event) override {
        screen_.on_event(event, [&](const Screen::Change& change) { on_change(change); });
        // A key can catch up before its rejection arrives.
        if (event.kind == EventKind::ability_rejected) {
            std::erase_if(halves_, [&](const auto& entry) {
                return entry.second.event.activation == event.activation;
            });
        }
    }

    void finish() override {
        screen_.flush([&](const Screen::Change& change) { on_change(change); });
    }

private:
    void on_change(const Screen::Change& change) {
        const Event& event = change.event;
        const bool is_news = !Screen::is_nothing(change.by_news);
        const bool is_catch_up =
            event.cause == Cause::catch_up && !Screen::is_nothing(change.by_deletion);
        const Subject subject{event.machine, event.actor, event.subject};
        const auto earlier = halves_.find(subject);
        if (is_news == is_catch_up) {
            return;
        }
        if (earlier == halves_.end()) {
            halves_.emplace(subject, change);
            return;
        }
        const Screen::Change first = std::exchange(earlier->second, change);
        const Screen::Change& deletion = is_news ? first : change;
        const float news = is_news ? change.by_news : first.by_news;
        if (Screen::is_nothing(deletion.by_deletion) ||
            event.time > first.event.time + flicker_span ||
            !Screen::is_nothing(deletion.by_deletion + news)) {
            return;
        }
        halves_.erase(earlier);
        findings.add(FindingKind::flicker, deletion.event, event.subject, [&] {
            return fmt::format(
                "{} of {} jumped from {} to {} for {}, because the server's value came {} its key",
                definitions.attributes[AttributeId{event.subject}].name,
                definitions.actors[event.actor].name, format_number(first.before),
                format_number(first.after), format_time(event.time - first.event.time),
                is_news ? "after" : "before");
        });
    }

    using Subject = std::tuple<MachineId, ActorId, std::uint16_t>;

    Screen screen_;
    std::map<Subject, Screen::Change> halves_; // The latest news, or catch-up, that came alone.
};

} // namespace

std::unique_ptr<Check> make_flicker_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<FlickerCheck>(scenario, findings);
}

} // namespace laglab::sim
