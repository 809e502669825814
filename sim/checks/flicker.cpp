// The server's value and the catch-up of its key cancel out. In two frames, each is seen.
#include "sim/checks/findings.hpp"
#include "sim/text/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace laglab::sim {
namespace {

// The two halves of one confirmation are no further apart than this.
constexpr Duration flicker_span = std::chrono::seconds(2);

class FlickerCheck final : public Check, public Screen::Watcher {
public:
    using Check::Check;

    void connect(Switchboard& board, Screen& screen) override {
        board.connect(*this, {EventKind::ability_rejected});
        screen.add_watcher(*this);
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

    void on_change(const Screen::Change& change) override {
        const Event& event = change.event;
        const bool is_news = !Screen::is_nothing(change.by_news);
        const bool is_catch_up =
            event.cause == Cause::catch_up && !Screen::is_nothing(change.by_deletion);
        if (is_news == is_catch_up) {
            return;
        }
        const Half earlier = std::exchange(halves_[event], change);
        if (!earlier) {
            return;
        }
        const Screen::Change& first = *earlier;
        const Screen::Change& deletion = is_news ? first : change;
        const float news = is_news ? change.by_news : first.by_news;
        if (Screen::is_nothing(deletion.by_deletion) ||
            event.time > first.event.time + flicker_span ||
            !Screen::is_nothing(deletion.by_deletion + news)) {
            return;
        }
        halves_[event].reset();
        findings.add(FindingKind::flicker, deletion.event, event.subject, [&] {
            return fmt::format(
                "{} of {} jumped from {} to {} for {}, because the server's value came {} its key",
                definitions.attributes[AttributeId{event.subject}].name,
                definitions.actors[event.actor].name, format_number(first.before),
                format_number(first.after), format_time(event.time - first.event.time),
                is_news ? "after" : "before");
        });
    }

private:
    using Half = std::optional<Screen::Change>; // The latest news, or catch-up, that came alone.

    AttributeGrid<Half> halves_;
};

} // namespace

std::unique_ptr<Check> make_flicker_check(const Scenario& scenario, Findings& findings) {
    return std::make_unique<FlickerCheck>(scenario, findings);
}

} // namespace laglab::sim
