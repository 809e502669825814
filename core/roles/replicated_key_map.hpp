#pragma once

#include "core/abilities/abilities.hpp"

namespace laglab::core {

// Keeps the state that tells each owner which of its keys the server has processed.
class ReplicatedKeyMap {
public:
    // Beyond this many running activations of one actor, the oldest count as over.
    static constexpr std::size_t runs_listed_max = 64;
    // Likewise for the keys whose windows have yet to open.
    static constexpr std::size_t keys_listed_max = 64;

    ReplicatedKeyMap(const Systems& systems, const Abilities& abilities)
        : systems_(systems), abilities_(abilities) {}

    void note_judged(const ActivationRef& ref) { last_judged_[ref.actor] = ref.id.number; }
    // Whether it is one of the owner's that has yet to arrive.
    [[nodiscard]] bool is_on_its_way(ActorId actor, ActivationId id) const;
    // Processed is not approved: the key of a rejected activation catches up too.
    void note_processed(const ActivationRef& ref, PredictionKey key);
    // Call before publishing.
    void end_frame();
    void forget(Actor& actor);

private:
    void list_unopened_keys(Actor& actor) const;
    void list_timer_progress(Actor& actor, std::uint32_t judged) const;

    const Systems& systems_;
    const Abilities& abilities_;
    std::map<ActorId, std::uint32_t> last_judged_; // The number of its owner's latest activation.
};

} // namespace laglab::core
