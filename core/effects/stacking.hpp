#pragma once

#include <laglab/core/definitions.hpp>
#include <laglab/core/protocol.hpp>

namespace laglab::core {

// Whether two applications add to one stack, instead of being separate instances.
inline bool share_stack(const Definitions& definitions, const EffectState& first,
                        const EffectState& second) {
    const std::optional<Stacking>& stacking = definitions.effects[first.effect].stacking;
    return first.effect == second.effect && stacking &&
           (stacking->by == Stacking::By::target || first.source == second.source);
}

} // namespace laglab::core
