// The code that goes with a set of definitions. Every machine of a match needs the same.
// An exception from any of it passes through the runtime, which may then only be destroyed.
#pragma once

#include <laglab/core/ability.hpp>
#include <laglab/core/physics.hpp>

#include <functional>

namespace laglab {

// Any of these may be empty.
struct AttributeHooks {
    // Both give the value to use instead. The second is part of working out the current value, on
    // every machine that does so, and should depend on nothing but the actor's state.
    std::function<float(const World&, float value)> before_base_change{};
    std::function<float(const World&, float value)> before_change{};
    // On the server, around each modifier of an instant effect or a tick. The first gives the
    // magnitude to use instead, or nothing to skip the modifier.
    std::function<std::optional<float>(Execution&, float magnitude)> before_execute{};
    std::function<void(Execution&, float magnitude)> after_execute{};
};

using BodyFactory = std::function<std::unique_ptr<AbilityBody>(Ability&)>;

struct Behaviours {
    // An ability without an entry commits, plays its montage if it has one, and ends. With a
    // weapon, it fires one shot and waits out the weapon's interval.
    std::map<AbilityId, BodyFactory> abilities;
    // A last check before an ability may start.
    std::map<AbilityId, std::function<bool(const World&)>> can_activate;
    std::map<AttributeId, AttributeHooks> attributes;
    // By effect and position of the modifier, for each CustomCalculation.
    std::map<std::pair<EffectId, std::size_t>, std::function<float(const EffectContext&)>>
        magnitudes;
    // Runs on the server, after the effect's modifiers, each time that it is executed.
    std::map<EffectId, std::function<void(Execution&)>> executions;
    // Gets the call's number.
    std::map<RpcId, std::function<void(Actions&, float value)>> rpcs;
    // An OnRep function, on a client. It gets the value from before.
    std::map<PropertyId, std::function<void(Actions&, float before)>> notifies;

    std::shared_ptr<const Physics> physics; // Null for the boxes of the definitions.
    std::uint64_t seed = 0; // Of weapon spread, and of the times and order of updates.
};

} // namespace laglab
