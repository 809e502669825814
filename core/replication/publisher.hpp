#pragma once

#include "core/replication/snapshot.hpp"

namespace laglab::core {

// FObjectReplicator. Sends each client what has changed of the server's state, at each actor's own
// rate. A value that changes and changes back between two updates is never seen.
class Publisher {
public:
    // Clients know the initial state from the definitions, so it counts as published.
    Publisher(const Machine& machine, Actors& actors);

    // Sends the updates that are due. Call at the end of every frame.
    void publish();
    // Sends a client that has just logged in all that has been published.
    void catch_up(MachineId client) const;
    void forget_keys(ActorId actor);
    [[nodiscard]] std::optional<Time> next_due() const;

private:
    void publish(Actor& actor);
    template <class State>
    void send_change(const Actor& actor, std::size_t index, const State& before,
                     const State& after);

    const Machine& machine_;
    Actors& actors_;
    const Acknowledgement& acknowledgement_ = Acknowledgement::chosen_by(machine_.fixes());
    std::vector<Snapshot> published_;
    std::map<ActorId, Time> waiting_; // For an actor's next update.
    std::vector<MachineId> outsiders_;
};

} // namespace laglab::core
