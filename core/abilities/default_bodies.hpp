#pragma once

#include <laglab/core/ability.hpp>
#include <laglab/core/definitions.hpp>

namespace laglab::core {

// What an ability does that has a weapon or a montage, and no code.
std::unique_ptr<AbilityBody> default_body(Ability& ability, const Definitions& definitions,
                                          const AbilityDefinition& definition);

} // namespace laglab::core
