#pragma once

#include "core/actors/actor.hpp"
#include "core/views/aggregator.hpp"

namespace laglab::core {

// Works out an actor's current values from its base values and its effects. Bounds and hooks may
// ask for other attributes, so each is worked out on demand, once.
class AttributeValues {
public:
    AttributeValues(const Machine& machine, const Actors& actors)
        : machine_(machine), actors_(actors) {}

    // Given the state to write, it stores them, and base values are also rescaled and clamped, as
    // their bounds have moved. The result is valid until the next call.
    const std::vector<float>& derive(const Actor& actor, ReplicatedState* written);
    [[nodiscard]] const std::vector<float>& values() const { return values_; }

private:
    class HookView;

    enum class Progress : std::uint8_t { waiting, working, done };

    void contribute(const HeldEffect& effect, std::uint64_t age_rank, bool is_predicted);
    void add_modifiers(const EffectState& state, std::uint64_t age_rank, bool is_predicted);
    [[nodiscard]] bool builds_on_final_value(AttributeId attribute) const;
    float current(AttributeId attribute);
    void settle_base(AttributeId attribute);
    float limit(const Bound& bound, float otherwise);
    float clamped(const AttributeDefinition& definition, float value);

    const Machine& machine_;
    const Actors& actors_;
    const Actor* actor_ = nullptr;
    ReplicatedState* written_ = nullptr;
    std::vector<Aggregator> aggregators_;
    std::vector<Progress> progress_;
    std::vector<float> values_;
};

} // namespace laglab::core
