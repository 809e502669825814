#include "core/prediction/reconciler.hpp"

#include "core/base/overloaded.hpp"

#include <algorithm>

namespace laglab::core {

void Reconciler::apply(std::span<const Field> update) {
    touched_.clear();
    arrived_keys_.clear();
    for (const Field& field : update) {
        store(field);
    }
    std::ranges::sort(touched_);
    touched_.erase(std::ranges::unique(touched_).begin(), touched_.end());
    for (const ActorId actor : touched_) {
        views_.refresh(actors_[actor], {.cause = Cause::replicated});
    }
    // Keys come last, so that the server's copies are there to take over.
    for (const PredictionKey key : arrived_keys_) {
        redo(keys_.catch_up(key));
    }
    for (const PredictionKey key : arrived_keys_) {
        redo(keys_.sweep_behind(key));
    }
}

void Reconciler::store(const Field& field) {
    Actor& actor = actors_[field.actor];
    touched_.push_back(field.actor);
    std::visit(Overloaded{
                   [&](const AttributeState& state) { actor.attributes[field.index] = state; },
                   [&](const EffectState& state) { effects_.receive(actor, field.index, state); },
                   [&](const TagState& state) { actor.replicated_tags[field.index] = state; },
                   [&](const MontageState& state) { montages_.receive(actor, state); },
                   [&](const CaughtUpKey& state) {
                       if (std::exchange(actor.key_ring[field.index], state) != state) {
                           arrived_keys_.push_back(state.key);
                       }
                   },
               },
               field.value);
}

void Reconciler::undo(std::span<const PredictionKey> rejected) {
    for (const PredictionKey key : rejected) {
        for (Actor& actor : actors_) {
            effects_.discard(actor, key, Cause::rejection);
            montages_.undo(actor, key);
        }
    }
}

void Reconciler::redo(std::span<const PredictionKey> caught_up) {
    for (const PredictionKey key : caught_up) {
        for (Actor& actor : actors_) {
            effects_.discard(actor, key, Cause::catch_up);
            montages_.forget_key(actor, key);
        }
    }
}

} // namespace laglab::core
