#pragma once

namespace laglab::core {

// The right to write replicated state. Only the classes below can make one, so code that predicts
// cannot. Code that runs on both machines writes through Actor::on_server.
class Authority {
    explicit Authority() = default;

    // The server's own parts. Executor also sets up the state that all machines start from.
    friend class ActiveEffects;
    friend class Executor;
    friend class ReplicatedKeyMap;
    friend class Sessions;
    // Those that store what the server has sent.
    friend class Client;
    friend class Reconciler;
};

} // namespace laglab::core
