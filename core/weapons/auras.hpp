#pragma once

#include "core/arena/space.hpp"
#include "core/effects/server_effects.hpp"

#include <map>

namespace laglab::core {

// On the server: keeps each aura's effect on those who stand in it. Where auras of one effect
// overlap, an actor has it once.
class Auras {
public:
    Auras(const Machine& machine, Actors& actors, const Space& space, ServerEffects& effects);

    void end_frame();
    [[nodiscard]] bool are_active() const { return are_active_; }

private:
    // From a target and an effect to the holder of the aura.
    using Coverage = std::map<std::pair<ActorId, EffectId>, ActorId>;

    Coverage survey();
    [[nodiscard]] std::vector<Serial> instances_of(const Coverage::value_type& entry) const;

    const Machine& machine_;
    Actors& actors_;
    const Space& space_;
    ServerEffects& effects_;
    bool are_defined_;
    bool are_active_ = false;
    Coverage kept_;
};

} // namespace laglab::core
