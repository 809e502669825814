#include "sim/drivers/real_time.hpp"

#include "sim/drivers/exchange.hpp"
#include "sim/drivers/station.hpp"
#include "sim/lua/vm.hpp"
#include "sim/scenario/ending.hpp"
#include "sim/state/saved_buffs.hpp"
#include "sim/text/units.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace laglab::sim {
namespace {

constexpr Duration idle_interval = std::chrono::milliseconds(20);

// Passes events on, logs those that an operator wants to know of, and notes what needs saving.
class ProcessSink final : public EventSink {
public:
    ProcessSink(const Scenario& scenario, EventSink& next) : scenario_(scenario), next_(next) {}

    void on_event(const Event& event) override {
        if (event.kind == EventKind::disconnected) {
            spdlog::error("the connection with {} closed at {}: {}",
                          scenario_.name_of(MachineId{event.subject}), format_time(event.time),
                          net::explain(static_cast<net::CloseReason>(event.reason)));
        } else if (event.kind == EventKind::packet_refused ||
                   event.kind == EventKind::message_refused) {
            spdlog::warn("refused what {} sent at {}", scenario_.name_of(MachineId{event.subject}),
                         format_time(event.time));
        }
        has_seen_buff_change |= SavedBuffs::are_changed_by(scenario_.definitions, event);
        next_.on_event(event);
    }

    bool has_seen_buff_change = false;

private:
    const Scenario& scenario_;
    EventSink& next_;
};

} // namespace

void run_in_real_time(const Scenario& scenario, const NodeOptions& options,
                      NodeObserver& observer) {
    LuaVm vm(scenario);
    std::optional<SavedBuffs> buffs;
    if (options.is_server && options.state_dir) {
        buffs.emplace(scenario, *options.state_dir);
    }
    Exchange exchange(scenario, options);
    const Exchange::Match match = exchange.shake_hands(observer);

    net::SeededFates fates(scenario.seed);
    ProcessSink events(scenario, observer);
    Station station(scenario, vm.begin_run(scenario.seed, options.printer), match.machine,
                    options.protocol, fates, events);
    for (const auto& [peer, token] : match.tokens) {
        station.connect(peer, token);
    }
    if (buffs) {
        buffs->give_to(station.runtime());
    }
    const auto save = [&] {
        if (buffs) {
            buffs->take_from(station.runtime());
            buffs->write();
        }
    };
    const Station::Carrier carrier = [&](MachineId to, Time arrival, net::ByteView packet) {
        exchange.send(to, arrival, packet);
    };

    std::optional<Time> end;
    while (!end && station.next_frame() <= scenario.duration + drain_max) {
        const Time now = station.next_frame();
        for (const Exchange::Arrival& arrival : exchange.receive_until(match.start + now)) {
            station.deliver(arrival.from, arrival.time, arrival.packet);
        }
        station.run_frame(now, carrier);
        // So that a server which is killed has lost no buff.
        if (std::exchange(events.has_seen_buff_change, false)) {
            save();
        }
        observer.on_frame(now, station.is_settled());
        end = observer.poll_end();
    }
    if (!end) {
        observer.on_frame(Time::max(), station.is_settled());
    }
    while (!end) {
        exchange.receive_until(Exchange::Clock::now() + idle_interval);
        observer.on_idle();
        end = observer.poll_end();
    }
    station.report_final_state(*end);
    save();
    spdlog::info("the run ended at {}", format_time(*end));
}

} // namespace laglab::sim
