#pragma once

#include "core/actors/actor.hpp"
#include "core/views/counts.hpp"

namespace laglab::core {

// FGameplayTagCountContainer. Works out which of an actor's effects are inhibited, and so which
// tags it has. The two depend on each other. The result depends on the state alone, not on the
// order in which it came about, so machines that hold the same state agree: of two effects that
// inhibit each other, the older wins.
class TagCounter {
public:
    TagCounter(const Machine& machine, Actor& actor)
        : machine_(machine), actor_(actor), tags_(actor.view.tags),
          granted_(actor.view.granted_tags) {}

    // Updates the view's tags and each effect's `is_inhibited`, from the slots as they were
    // `shown`. Returns the effects for which that changed, valid until the next call.
    const std::vector<const ActiveEffect*>& count(std::span<const ActiveEffect> shown);
    [[nodiscard]] const std::vector<Counts::Amount>& before() const { return tags_.before(); }

private:
    struct Undecided {
        const ActiveEffect* effect;
        std::optional<std::size_t> slot{};
        bool is_active = false;
    };
    // What a tag has from other sources than the effects that this machine sees.
    struct Direct {
        int granted = 0;
        int all = 0;
    };

    void count_direct(std::size_t tag);
    void add(std::size_t tag, int granted, int all, bool is_for_now);
    void add_granted(const ActiveEffect& effect, int count, bool is_for_now);
    [[nodiscard]] const TagRequirements& ongoing(const ActiveEffect& effect) const {
        return machine_.definitions.effects[effect.state.effect].ongoing;
    }
    void settle();

    const Machine& machine_;
    Actor& actor_;
    Counts tags_;
    Counts granted_;
    std::map<std::size_t, Direct> direct_;
    SmallSet<std::size_t> conditional_; // The slots whose effects can be inhibited.
    std::vector<Undecided> undecided_;
    std::vector<const ActiveEffect*> switched_;
};

} // namespace laglab::core
