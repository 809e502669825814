#include "core/views/tag_counts.hpp"

#include <utility>

namespace laglab::core {
namespace {

// Requirements that chase each other in a circle are left as they stand after this many rounds.
constexpr int inhibition_rounds_max = 10;

} // namespace

const std::vector<TagCounter::Switch>& TagCounter::count(Actor& actor, View& view) {
    const std::size_t tag_count = machine_.definitions.tags.size();
    view.granted_tags.assign(tag_count, 0);
    view.tags.assign(tag_count, 0);
    for (std::size_t index = 0; index < tag_count; ++index) {
        const TagState replicated = actor.state().tags[index];
        view.granted_tags[index] = replicated.granted;
        add(view, static_cast<TagId>(index),
            replicated.granted + replicated.loose +
                (machine_.is_server() ? 0 : replicated.owned_on_server + replicated.owned_on_both) +
                actor.loose_tags[index] + actor.owned_tags[index]);
    }

    undecided_.clear();
    switches_.clear();
    for (const HeldEffect& slot : actor.state().effects) {
        if (!actor.sees_effects) {
            slot.is_inhibited = slot.state.is_inhibited;
        } else if (!slot.is_empty()) {
            take(view, slot);
        }
    }
    std::ranges::sort(undecided_, {},
                      [](const Undecided& one) { return one.effect->state.serial; });
    for (HeldEffect& entry : actor.overlay) {
        take(view, entry);
    }
    settle(view);
    return switches_;
}

void TagCounter::take(View& view, const HeldEffect& effect) {
    if (effect.is_hidden) {
        return;
    }
    if (machine_.definitions.effects[effect.state.effect].ongoing.is_empty()) {
        add_granted(view, effect, 1);
    } else {
        undecided_.push_back({&effect});
    }
}

void TagCounter::settle(View& view) {
    bool has_changed = !undecided_.empty();
    for (int round = 0; has_changed && round < inhibition_rounds_max; ++round) {
        has_changed = false;
        for (Undecided& one : undecided_) {
            // An effect is judged without its own tags.
            add_granted(view, *one.effect, one.is_active ? -1 : 0);
            const bool is_active = Actor::counts_meet(
                view.tags, machine_.definitions.effects[one.effect->state.effect].ongoing);
            add_granted(view, *one.effect, is_active ? 1 : 0);
            has_changed |= std::exchange(one.is_active, is_active) != is_active;
        }
    }
    for (const Undecided& one : undecided_) {
        if (std::exchange(one.effect->is_inhibited, !one.is_active) == one.is_active) {
            switches_.push_back({one.effect, !one.is_active});
        }
    }
}

void TagCounter::add_granted(View& view, const HeldEffect& effect, int count) const {
    const EffectDefinition& definition = machine_.definitions.effects[effect.state.effect];
    if (definition.duration) {
        for (const TagId tag : definition.granted_tags) {
            view.granted_tags[index_of(tag)] += count;
            add(view, tag, count);
        }
    }
}

void TagCounter::add(View& view, TagId tag, int count) const {
    for (std::optional<TagId> step = tag; step && count != 0;
         step = machine_.definitions.tags[*step].parent) {
        view.tags[index_of(*step)] += count;
    }
}

} // namespace laglab::core
