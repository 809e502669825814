#pragma once

#include "core/effects/application.hpp"
#include "core/views/views.hpp"

namespace laglab::core {

// Runs an effect that a client has predicted on the client's own clock, which is ahead of the
// server's updates by a round trip. Its ticks and its expiry become predicted changes.
class ClientEffectTimers {
public:
    ClientEffectTimers(Machine& machine, Views& views, Cues& cues)
        : machine_(machine), views_(views), cues_(cues) {}

    // For the newest prediction of that effect under the origin's key, if there is one.
    void start(Actor& holder, const EffectSpec& spec, const Origin& origin);
    // Call before a frame's inputs, so that a press finds a cooldown over on the dot.
    void expire_due();

private:
    struct Running {
        Actor* holder = nullptr;
        EffectHandle handle{};
        Origin origin{};
        Time expiry = forever;
        Duration period = forever;
        Time next_tick = forever;
        std::uint32_t ticks = 0;
        Timer timer{};
    };
    using Id = std::uint64_t;

    void set_timer(Id id);
    void on_timer(Id id);
    void tick(Running& effect);

    Machine& machine_;
    Views& views_;
    Cues& cues_;
    std::map<Id, Running> running_;
    Id started_ = 0;
};

} // namespace laglab::core
