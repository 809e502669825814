// Changes to an actor that are made directly, and not through an effect. None is ever predicted.
// A client leaves all of them to the server, but for a local tag and a property.
#pragma once

#include "core/tasks/systems.hpp"

namespace laglab::core {

void change_tag(const Systems& systems, Actor& actor, TagId tag, int count, TagScope scope,
                const Origin& origin);
// Those of this machine alone.
void clear_loose_tags(const Systems& systems, Actor& actor);
// Revoking leaves the ability with an actor for as long as an effect grants it too.
void set_granted(const Systems& systems, Actor& actor, AbilityId ability, bool granted,
                 const Origin& origin, std::optional<float> level = std::nullopt);
void set_has_set(const Systems& systems, Actor& actor, AttributeSetId set, bool present,
                 const Origin& origin);
// It is clamped, but no hook runs.
void set_base(const Systems& systems, Actor& actor, AttributeId attribute, float value,
              const Origin& origin);
void flush_dormancy(const Systems& systems, Actor& actor, const Origin& origin);
void set_property(const Machine& machine, Actor& actor, PropertyId property, float value,
                  const Origin& origin);

} // namespace laglab::core
