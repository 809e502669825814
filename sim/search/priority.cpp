#include "sim/search/priority.hpp"

#include "core/base/random.hpp"

#include <algorithm>
#include <numeric>

namespace laglab::sim {
namespace {

// A packet's place among those of its kind of traffic.
struct Turn {
    std::uint64_t position = 0;
    std::uint64_t of = 0;
};

std::vector<Turn> turns_of(const Scenario& scenario, std::span<const SentPacket> packets) {
    // Bots are alike, so their links count as one.
    std::vector<MachineId> links;
    while (links.size() < scenario.machine_count()) {
        const auto machine = static_cast<MachineId>(links.size());
        links.push_back(scenario.has_bot(machine) ? MachineId::server : machine);
    }
    std::map<std::tuple<Topic, bool, MachineId>, std::vector<std::size_t>> kinds;
    for (std::size_t index = 0; index < packets.size(); ++index) {
        const SentPacket& packet = packets[index];
        kinds[{packet.topic, packet.to == MachineId::server,
               links[index_of(std::max(packet.from, packet.to))]}]
            .push_back(index);
    }
    std::vector<Turn> turns(packets.size());
    for (auto& [kind, members] : kinds) {
        std::ranges::sort(members, {}, [](std::size_t index) {
            return std::pair(Random({index}).next(), index);
        });
        for (std::size_t position = 0; position < members.size(); ++position) {
            turns[members[position]] = {position, members.size()};
        }
    }
    return turns;
}

} // namespace

std::vector<std::uint64_t> by_priority(const Scenario& scenario,
                                       std::span<const SentPacket> packets,
                                       std::span<const Schedules::Choice> choices) {
    const std::vector<Turn> turns = turns_of(scenario, packets);
    // A packet's choices stand together, and its longest delay is the last of its delays.
    std::vector<std::uint64_t> rounds(choices.size());
    std::uint64_t later = 0;
    for (std::size_t index = choices.size(); index-- > 0;) {
        const Schedules::Choice& choice = choices[index];
        later =
            index + 1 < choices.size() && choices[index + 1].packet == choice.packet ? later : 0;
        const std::uint64_t pass = choice.fault.action == FaultRule::Action::drop ? 0 : ++later;
        rounds[index] = (pass * turns[choice.packet].of) + turns[choice.packet].position;
    }
    std::vector<std::uint64_t> order(choices.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint64_t index) {
        const std::size_t packet = choices[index].packet;
        const Topic::Rank rank = packets[packet].topic.rank;
        return std::tuple(rank == Topic::Rank::movement, rounds[index], rank, turns[packet].of,
                          index);
    });
    return order;
}

} // namespace laglab::sim
