#include "sim/drivers/station.hpp"

#include "sim/scenario/ending.hpp"
#include "sim/text/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace laglab::sim {

Station::Station(const Scenario& scenario, const Behaviours& behaviours, MachineId machine,
                 net::Protocol protocol, net::FateSource& fates, EventSink& events)
    : scenario_(scenario), machine_(machine), protocol_(protocol), fates_(fates), events_(events),
      clock_(scenario.clock_of(machine)), node_(scenario.definitions, behaviours, machine, events),
      steps_(scenario, machine) {}

void Station::connect(MachineId peer, net::Token token) {
    node_.connect(peer, token, protocol_);
    const net::DirectionSettings& settings = machine_ == MachineId::server
                                                 ? scenario_.client(peer).link.down
                                                 : scenario_.client(machine_).link.up;
    outgoing_.emplace(peer, Outgoing{{settings, protocol_, fates_}, {machine_, peer, UINT64_MAX}});
}

void Station::deliver(MachineId from, Time arrival, net::ByteView packet) {
    inbox_.emplace(std::pair(arrival, from), net::Bytes(packet.begin(), packet.end()));
}

Time Station::next_busy_frame() const {
    const Time due =
        inbox_.empty() ? own_deadline_ : std::min(own_deadline_, inbox_.begin()->first.first);
    if (due > scenario_.duration + drain_max) {
        return Time::max();
    }
    return clock_.time_of(std::max(frame_, clock_.frame_for(due)));
}

void Station::run_frame(Time now, const Carrier& carrier) {
    try {
        play_frame(now, carrier);
    } catch (const RuleError& error) {
        throw InputError(fmt::format("{}: {} (on {} at {})", scenario_.file(), error.what(),
                                     scenario_.name_of(machine_), format_time(now)));
    }
}

void Station::play_frame(Time now, const Carrier& carrier) {
    frame_ = clock_.frame_for(now);
    if (now > scenario_.duration && !is_draining_) {
        stop_gameplay();
    }
    node_.begin_frame(now);
    while (!inbox_.empty() && inbox_.begin()->first.first <= now) {
        const auto packet = inbox_.extract(inbox_.begin());
        node_.handle_packet(packet.key().second, packet.mapped());
    }
    if (!is_draining_) {
        steps_.play_due(now, node_.runtime());
    }
    node_.end_frame([&](MachineId to, net::ByteView packet) { send(to, packet, now, carrier); });

    ++frame_;
    own_deadline_ = node_.next_deadline().value_or(Time::max());
    if (!is_draining_) {
        own_deadline_ = std::min(own_deadline_, steps_.next_due().value_or(Time::max()));
    }
}

void Station::stop_gameplay() {
    is_draining_ = true;
    node_.runtime().stop_timers();
    for (auto& [peer, outgoing] : outgoing_) {
        outgoing.link.heal();
    }
}

void Station::send(MachineId to, net::ByteView packet, Time now, const Carrier& carrier) {
    auto& [link, name] = outgoing_.at(to);
    const auto frame = static_cast<std::uint64_t>(frame_);
    name.index_in_frame = std::exchange(name.frame, frame) == frame ? name.index_in_frame + 1 : 0;
    const std::optional<Time> arrival = link.arrival_of(name, now);
    const std::int64_t delay = (arrival.value_or(now) - now).count();
    events_.on_event(
        {.time = now,
         .machine = machine_,
         .kind = arrival ? EventKind::packet_sent : EventKind::packet_lost,
         .subject = index_of(to),
         .related = static_cast<std::uint32_t>(std::min<std::int64_t>(delay, UINT32_MAX)),
         .value = static_cast<float>(packet.size())});
    if (arrival) {
        carrier(to, *arrival, packet);
    }
}

} // namespace laglab::sim
