#include "sim/search/schedules.hpp"

namespace laglab::sim {

FaultRule aim_at(const SentPacket& packet, FaultRule::Action action, Duration by) {
    // Frames are at least a millisecond apart.
    FaultRule rule{.action = action,
                   .from = packet.from,
                   .to = packet.to,
                   .after = std::chrono::floor<std::chrono::milliseconds>(packet.sent),
                   .nth = packet.ordinal + 1,
                   .by = by};
    if (packet.ordinal == 0) {
        rule.kinds.set(index_of(packet.kind));
        rule.kinds_name = net::message_kind_names.at(index_of(packet.kind));
        rule.ability = packet.ability;
    } else {
        rule.kinds.set();
        rule.kinds_name = "any";
    }
    return rule;
}

void Schedules::offer_faults(const SentPacket& packet, bool is_alone, const Offer& offer) const {
    if (!packet.arrival) {
        return;
    }
    const Time arrival = *packet.arrival;
    const FrameClock clock = scenario_.clock_of(packet.to);
    for (std::int64_t frame = clock.frame_for(arrival); clock.time_of(frame) - arrival < delay_max_;
         ++frame) {
        offer(FaultRule::Action::delay, std::min(clock.time_of(frame + 1) - arrival, delay_max_));
    }
    offer(FaultRule::Action::drop, {});
    if (is_alone &&
        scenario_.client(std::max(packet.from, packet.to)).link.protocol == net::Protocol::udp) {
        offer(FaultRule::Action::duplicate, {});
    }
}

std::vector<Schedules::Choice> Schedules::first_faults(const TrialResult& without_faults) const {
    std::vector<Choice> choices;
    for (std::size_t index = 0; index < without_faults.packets.size(); ++index) {
        const SentPacket& packet = without_faults.packets[index];
        offer_faults(packet, true, [&](FaultRule::Action action, Duration by) {
            choices.push_back({aim_at(packet, action, by), index});
        });
    }
    return choices;
}

void Schedules::walk(TrialRunner& trial_runner, const Choice& first, std::size_t size,
                     const Visit& visit) const {
    if (size == 1 || first.fault.action != FaultRule::Action::duplicate) {
        Trial trial{scenario_.seed, {first.fault}};
        extend(trial_runner, trial, first.packet, size, visit);
    }
}

bool Schedules::extend(TrialRunner& trial_runner, Trial& trial, std::size_t last_packet,
                       std::size_t size, const Visit& visit) const {
    const TrialResult tried = trial_runner.run(trial);
    const FaultRule::Action last = trial.faults.back().action;
    const bool is_whole = trial.faults.size() == size;
    std::uint64_t extensions = 0;
    bool goes_on = true;
    for (std::size_t index = last_packet + 1; index < tried.packets.size() && goes_on; ++index) {
        offer_faults(tried.packets[index], false, [&](FaultRule::Action action, Duration by) {
            ++extensions;
            if (!is_whole && goes_on) {
                trial.faults.push_back(aim_at(tried.packets[index], action, by));
                goes_on = extend(trial_runner, trial, index, size, visit);
                trial.faults.pop_back();
            }
        });
    }
    return is_whole ? visit(trial, tried, last == FaultRule::Action::duplicate ? 0 : extensions)
                    : goes_on;
}

} // namespace laglab::sim
