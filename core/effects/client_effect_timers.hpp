#pragma once

#include "core/effects/application.hpp"
#include "core/views/views.hpp"

namespace laglab::core {

// Runs an effect that a client has predicted on the client's own clock, which is ahead of the
// server's updates by a round trip. In stock GAS the prediction just runs out. Under a fix, its
// ticks and its expiry become predicted changes, which hold for the server's copy too.
class ClientEffectTimers {
public:
    ClientEffectTimers(Machine& machine, Actors& actors, Views& views, Cues& cues)
        : machine_(machine), actors_(actors), views_(views), cues_(cues) {}

    // Call with the `own_expiry` of each new prediction.
    void expire_predictions_at(Time due);
    // Under a fix: for the newest prediction of that effect under the origin's key, if there is
    // one.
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
        Timer first_tick{};
    };
    using Id = std::uint64_t;

    [[nodiscard]] Time end_of(const ActiveEffect& entry) const;
    void expire_predictions();
    void set_timer(Id id);
    void on_timer(Id id);
    void tick(Running& effect);

    Machine& machine_;
    Actors& actors_;
    Views& views_;
    Cues& cues_;
    std::map<Id, Running> running_;
    Id started_ = 0;
    Time next_expiry_ = forever;
    Timer expiry_timer_;
};

} // namespace laglab::core
