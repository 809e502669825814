#pragma once

#include "net/connection/reliable_channel.hpp"

#include <laglab/core/definitions.hpp>
#include <laglab/core/protocol.hpp>

namespace laglab::net {

// Which reliable messages of a connection keep their order. Channel 0 has the client's own
// abilities, and each other is one of one actor's. A login or a logout keeps its place in all.
class Channels {
public:
    explicit Channels(const Definitions& definitions) : definitions_(definitions) {
        std::map<std::string_view, std::uint32_t> numbers{{RpcDefinition::abilities_channel, 0}};
        for (const RpcDefinition& rpc : definitions.rpcs) {
            const auto next = static_cast<std::uint32_t>(player_part_count + numbers.size());
            by_rpc_.push_back(numbers.try_emplace(rpc.channel, next).first->second);
        }
    }

    [[nodiscard]] Channel of(const Message& message, MachineId client) const {
        if (const auto* arrival = std::get_if<PartArrival>(&message)) {
            return of_actor(arrival->actor, 1U + index_of(arrival->part));
        }
        const auto* call = std::get_if<RemoteCall>(&message);
        if (call == nullptr) {
            return std::holds_alternative<Presence>(message) ? all_channels : Channel{};
        }
        const std::uint32_t number = by_rpc_[index_of(call->rpc)];
        return number == 0 && definitions_.actors[call->actor].owner == client
                   ? Channel{}
                   : of_actor(call->actor, number);
    }

private:
    static Channel of_actor(ActorId actor, std::uint32_t number) {
        return Channel{((std::uint64_t{index_of(actor)} + 1) << 32U) | number};
    }

    const Definitions& definitions_;
    std::vector<std::uint32_t> by_rpc_;
};

} // namespace laglab::net
