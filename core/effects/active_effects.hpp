#pragma once

#include "core/effects/executor.hpp"

#include <list>
#include <set>

namespace laglab::core {

// FActiveGameplayEffectsContainer, on the server: lasting effects, their slots, stacks, timers and
// granted abilities. Almost any call can lead to others, so instances are named by serial, and one
// that has gone is ignored.
class ActiveEffects final : public Bus::Subscriber {
public:
    // Live magnitudes that feed each other stop following beyond this depth, as in GAS.
    static constexpr int live_depth_max = 10;

    struct Instance {
        Actor* holder = nullptr;
        std::size_t slot = 0;
        EffectSpec spec{};
        Duration duration = forever; // Of one stack.
        Time expiry = forever;
        Time next_tick = forever;
        Timer timer{};
        std::list<Timer> first_ticks{}; // One for each start of its period.

        [[nodiscard]] const ActiveEffect& held() const { return holder->state().effects[slot]; }
        [[nodiscard]] ActiveEffect& edit() const {
            return holder->state(Authority()).effects.edit(slot);
        }
    };

    ActiveEffects(Machine& machine, Actors& actors, Views& views, Executor& executor)
        : machine_(machine), actors_(actors), magnitudes_(machine, actors), views_(views),
          executor_(executor) {}

    // The stack that the application would join.
    [[nodiscard]] const Instance* stack_for(const Actor& target, const EffectSpec& spec) const;
    // Adds a settled spec to that stack, or makes a new instance. Throws RuleError beyond
    // effect_slots_max or Stacking::stacks_max.
    EffectHandle add(const EffectSpec& spec, Actor& target, const Origin& origin);
    // Puts back a saved effect, with what was left of it. It does not tick for being applied.
    // If its stack is there already, it adds its stacks to that, and the later expiry holds.
    void restore(const SavedEffect& saved, Duration remaining, Actor& target);
    void extend(Serial serial, Duration extension, const Origin& origin);
    void remove(std::span<const Serial> serials, const Origin& origin);
    // From each. Those that keep some keep their time too.
    void remove_stacks(std::span<const Serial> serials, std::uint16_t stacks, const Origin& origin);

    [[nodiscard]] const Magnitudes& magnitudes() const { return magnitudes_; }
    [[nodiscard]] const Instance* find(Serial serial) const;
    // The actor's instances that pass a test of their state, oldest first.
    template <class Test>
    [[nodiscard]] std::vector<Serial> select(const Actor& actor, Test test) const {
        std::vector<Serial> serials;
        for (const ActiveEffect& slot : actor.state().effects) {
            if (!slot.is_empty() && test(slot.state)) {
                serials.push_back(slot.state.serial);
            }
        }
        std::ranges::sort(serials);
        return serials;
    }

    void on_notification(ActorId actor, const Notification& notification,
                         const Origin& origin) override;

private:
    Instance& create(const EffectSpec& spec, Actor& target, const Origin& origin);
    void restack(Instance& instance, const EffectSpec& spec, const Origin& origin);
    void take_values(Instance& instance, const EffectSpec& spec, const Origin& origin);
    void show_change(Actor& holder, EffectId effect, int change, const Origin& origin) const;
    void set_timer(Instance& instance);
    void on_timer(Serial serial);
    void expire(Instance& instance, const Origin& origin);
    void tick_in_next_pass(Instance& instance);
    void tick(Serial serial);
    void resume(Serial serial);
    void follow_attributes(const Origin& origin);

    Machine& machine_;
    Actors& actors_;
    Magnitudes magnitudes_;
    Views& views_;
    Executor& executor_;
    std::map<Serial, Instance> instances_;
    std::map<ActorId, std::set<std::size_t>> free_slots_;
    std::vector<Serial> live_; // Those with a magnitude that follows an attribute.
    int live_depth_ = 0;
};

} // namespace laglab::core
