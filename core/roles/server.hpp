#pragma once

#include "core/replication/publisher.hpp"
#include "core/roles/call_validator.hpp"
#include "core/roles/deferred_calls.hpp"
#include "core/roles/replicated_key_map.hpp"
#include "core/sessions/server_clock.hpp"
#include "core/sessions/sessions.hpp"
#include "core/sessions/spawning.hpp"

namespace laglab::core {

// Gives verdicts on what clients predicted, repeats it under their keys, and publishes the result.
class Server {
public:
    Server(const Systems& systems, Abilities& abilities, Sessions& sessions);

    // At the start of the first frame.
    void start();
    // False if the sender had no right to send it.
    bool receive(MachineId from, const Message& message);
    void disconnect(MachineId client);
    void after_timers();
    // When something that it is holding back must go out.
    [[nodiscard]] std::optional<Time> next_update() const;
    Publisher& publisher() { return publisher_; }

private:
    void refuse(MachineId from, const Message& message, Misconduct misconduct) const;
    void handle(MachineId from, const Message& message);
    void judge(MachineId from, const TryActivate& request);
    void pass_on(const ActivationSignal& signal);
    void run_moves(const Moves& moves) const;
    void run_call(const RemoteCall& call) const;
    void report(ActorId actor, Misconduct misconduct) const;
    void unpack(MachineId from, const BatchedActivation& batch);
    void set_online(MachineId client, bool online);

    const Systems& systems_;
    Abilities& abilities_;
    Sessions& sessions_;
    CallValidator validator_;
    Publisher publisher_;
    ReplicatedKeyMap key_map_;
    DeferredCalls deferred_calls_;
    ServerClock clock_{systems_.machine};
    Spawning spawning_{systems_.machine};
};

} // namespace laglab::core
