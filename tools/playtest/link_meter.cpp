#include "tools/playtest/link_meter.hpp"

#include "sim/base/text/units.hpp"
#include "sim/load/links/profiles.hpp"
#include "sim/model/event_fields.hpp"

#include <utility>

namespace laglab::playtest {
namespace {

const net::DirectionSettings& settings_at(Time now, const net::DirectionSettings& initial,
                                          const std::vector<net::LinkPhase>& changes) {
    const auto next = std::ranges::upper_bound(changes, now, {}, &net::LinkPhase::from);
    return next == changes.begin() ? initial : std::prev(next)->settings;
}

} // namespace

void LinkMeter::on_event(const Event& event) {
    const bool is_sent = event.kind == EventKind::packet_sent;
    if (is_sent || event.kind == EventKind::packet_lost) {
        const bool is_down = event.machine == MachineId::server;
        // Over TCP a packet is both lost and, in the end, delivered.
        packets_[index_of(is_down ? sim::field::peer(event) : event.machine) - 1U].push_back(
            {event.time.count(), is_down, is_sent ? Json(sim::field::delay(event).count()) : Json(),
             !is_sent || event.cause == Cause::timer});
    }
}

Json LinkMeter::take(Time now) {
    Json links = Json::array();
    for (std::size_t index = 0; index < packets_.size(); ++index) {
        const net::LinkSettings& initial = scenario_.clients[index].link;
        const net::LinkChanges& changes = scenario_.network_plan.links[index];
        const net::DirectionSettings& up = settings_at(now, initial.up, changes.up);
        const net::DirectionSettings& down = settings_at(now, initial.down, changes.down);
        const auto* const profile = std::ranges::find(sim::profiles, up, &sim::Profile::each_way);
        links.push_back(
            {{"rtt", (up.delay + down.delay).count()},
             {"jitter", std::max(up.jitter, down.jitter).count()},
             {"loss", std::max(up.loss, down.loss)},
             {"profile", profile != sim::profiles.end() && up == down ? profile->name : ""},
             {"text", "Up: " + sim::describe(up) + "\nDown: " + sim::describe(down)},
             {"packets", std::exchange(packets_[index], Json::array())}});
    }
    return links;
}

} // namespace laglab::playtest
