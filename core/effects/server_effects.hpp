#pragma once

#include "core/actors/views.hpp"
#include "core/cues/cues.hpp"
#include "core/effects/effects.hpp"

namespace laglab::core {

// Effects where they are real: executes them, stacks them, ticks them and lets them expire.
class ServerEffects final : public Effects {
public:
    // The slots of one actor. A field's index on the wire has 16 bits.
    static constexpr std::size_t instances_max = 16384;

    ServerEffects(Machine& machine, Views& views, Cues& cues)
        : machine_(machine), views_(views), cues_(cues) {}

    // Throws std::length_error beyond instances_max.
    void apply(EffectId effect, ActorId source, Actor& target, Origin origin) override;
    void remove(EffectId effect, Actor& target, const Origin& origin) override;

private:
    struct Schedule {
        Time expiry = forever;
        Time next_tick = forever;
        SourceLine line;
        Timer timer;
    };

    void execute(const EffectDefinition& effect, int stacks, Actor& target, const Origin& origin);
    std::size_t place(Actor& target, const EffectState& application);
    void set_timer(Actor& target, std::size_t slot);
    void on_timer(Actor& target, std::size_t slot);
    void vacate(EffectSlot& slot);

    Machine& machine_;
    Views& views_;
    Cues& cues_;
    std::map<Serial, Schedule> schedules_;
};

} // namespace laglab::core
